from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path
from django.utils.translation import gettext_lazy as _

from . import metrics, overview, views

admin.site.site_header = admin.site.site_title = _("Storytable admin")
admin.site.index_template = "admin/overview.html"
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

handler500 = views.server_error

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("metrics", metrics.page, name="metrics"),
    path("admin/", admin.site.admin_view(overview.page)),
    path("admin/", admin.site.urls),
    path("accounts/", include("accounts.urls")),
    path("", include("lobby.decks.urls")),
    path("", include("lobby.notices.urls")),
    path("", include("lobby.games.urls")),
    path("", include("lobby.tables.urls")),
    path("", include("lobby.circles.urls")),
    path("events/", include("lobby.events.urls")),
]
