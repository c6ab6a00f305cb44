from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from .models import Game


class PutOffFilter(admin.SimpleListFilter):
    title = _("sweep")
    parameter_name = "sweep"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return [("put-off", _("Put off after a fault"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.exclude(fault="") if self.value() else queryset


@admin.register(Game)
class GameAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    # Never the state, the seed or a link that would let the admin in.
    list_display = ["__str__", "kind_slug", "status", "pace", "created_at", "put_off_until"]
    fields = [
        "name",
        "kind_slug",
        "host",
        "status",
        "pace",
        "period",
        "paused",
        "asleep",
        "put_off_until",
        "fault",
    ]
    list_filter = [PutOffFilter, "status", "pace"]
    list_select_related = ["host"]
    actions = ["try_again"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_retry_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    @admin.action(description=_("Let the sweep try again now"), permissions=["retry"])
    def try_again(self, request: HttpRequest, queryset: QuerySet[Game]) -> None:
        queryset.update(put_off_until=None)
