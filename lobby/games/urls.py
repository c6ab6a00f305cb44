from django.urls import include, path

from .views import host, page, play, reading

at_table = [
    path("", page.table, name="table"),
    path("next/", page.next_table, name="next_table"),
    path("move/", play.move, name="move"),
    path("say/", play.say, name="say"),
    path("draft/", play.draft, name="draft"),
    path("suggest/", play.suggest, name="suggest"),
    path("away/", play.away, name="away"),
    path("back/", play.back, name="back"),
    path("resign/", play.resign, name="resign"),
    path("mute/", play.mute, name="mute"),
    path("options/", host.options, name="table_options"),
    path("pause/", host.pause, name="pause"),
    path("resume/", host.resume, name="resume"),
    path("extend/", host.extend, name="extend"),
    path("pace/", host.change_pace, name="change_pace"),
    path("hand-on/", host.hand_on, name="hand_on"),
    path("remove/", host.remove, name="remove"),
    path("stories/", reading.stories, name="stories"),
    path("chat/", reading.whole_chat, name="whole_chat"),
    path("record.json", reading.record, name="record"),
]

urlpatterns = [
    path("t/<slug:slug>/", include(at_table)),
    path("rules/<slug:game>/", reading.rules, name="rules"),
    path("rules/<slug:game>/<file>", reading.showcase, name="showcase"),
]
