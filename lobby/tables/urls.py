from django.urls import path

from .views import gathering, joining, lists

urlpatterns = [
    path("", lists.home, name="home"),
    path("tables/", lists.open_tables, name="open_tables"),
    path("new/<slug:game>/", gathering.create, name="create"),
    path("join/<slug:token>/", joining.invitation, name="invitation"),
    path("t/<slug:slug>/start/", gathering.start, name="start"),
    path("t/<slug:slug>/cancel/", gathering.cancel, name="cancel"),
    path("t/<slug:slug>/leave/", gathering.leave, name="leave"),
    path("t/<slug:slug>/invite/", gathering.invite, name="invite"),
]
