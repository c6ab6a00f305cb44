from django.urls import path

from .views import gathering, joining, lists, moderation

urlpatterns = [
    path("", lists.home, name="home"),
    path("tables/", lists.open_tables, name="open_tables"),
    path("new/<slug:game>/", gathering.create, name="create"),
    path("hosting/", lists.hosting, name="hosting"),
    path("practice/<slug:game>/", gathering.start_practice, name="practice"),
    path("join/", joining.by_code, name="join_by_code"),
    path("join/<slug:token>/", joining.invitation, name="invitation"),
    path("t/<slug:slug>/start/", gathering.start, name="start"),
    path("t/<slug:slug>/cancel/", gathering.cancel, name="cancel"),
    path("t/<slug:slug>/leave/", gathering.leave, name="leave"),
    path("t/<slug:slug>/invite/", gathering.invite, name="invite"),
    path("t/<slug:slug>/add-bot/", gathering.add_bot, name="add_bot"),
    path("t/<slug:slug>/lock/", gathering.lock, name="lock"),
    path("t/<slug:slug>/admit/", gathering.admit, name="admit"),
    path("t/<slug:slug>/replace/", gathering.replace, name="replace"),
    path("t/<slug:slug>/resign-for-a-bot/", gathering.resign_for_a_bot, name="resign_for_a_bot"),
    path("t/<slug:slug>/decks/", gathering.choose_deck, name="choose_deck"),
    path("t/<slug:slug>/deck/", gathering.change_deck, name="change_deck"),
    path("t/<slug:slug>/return-link/", gathering.new_return_link, name="new_return_link"),
    path("t/<slug:slug>/rematch/", gathering.play_again, name="rematch"),
    path("t/<slug:slug>/moderate/", moderation.page, name="moderate"),
    path("t/<slug:slug>/report/", moderation.report, name="report"),
    path("t/<slug:slug>/hide/", moderation.hide, name="hide"),
]
