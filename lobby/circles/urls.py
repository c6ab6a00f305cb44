from django.urls import include, path

from .views import book, circle, joining, managing

in_circle = [
    path("", circle.page, name="circle"),
    path("next/", circle.play_next, name="circle_next_game"),
    path("usual-game/", circle.usual_game, name="circle_usual_game"),
    path("settings/", managing.page, name="circle_settings"),
    path("manage/", managing.manage, name="manage_circle"),
    path("leave/", managing.leave, name="leave_circle"),
    path("chat-app/", managing.chat_app, name="circle_chat_app"),
    path("seat/", joining.way_back, name="circle_way_back"),
    path("seat/<slug:token>/", joining.way_back),
    path("let-in/", joining.answer_claim, name="answer_circle_claim"),
    path("book/", book.page, name="circle_book"),
    path("book/recordings/<slug:key>.mp3", book.listen),
    path("book/<int:text_id>/", book.decide, name="open_story"),
    path("storybook.html", book.download, name="download_circle_book"),
]

urlpatterns = [
    path("circles/new/", circle.new, name="new_circle"),
    path("circles/join/<slug:token>/", joining.invitation, name="join_circle"),
    path("circles/<slug:slug>/", include(in_circle)),
    path("t/<slug:slug>/circle/", circle.from_table, name="make_circle"),
]
