from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from lobby.games import recordings

from . import moderation
from .models import Report


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """The only page of the admin that shows a story."""

    list_display = fields = ("made_at", "author", "reported", "reporter", "reason", "handled")
    list_filter = ["handled"]
    ordering = ["handled", "-made_at"]
    actions = ["hide", "ban", "dismiss"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_handle_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    @admin.display(description=_("what was reported"))
    def reported(self, report: Report) -> str:
        if report.message:
            return format_html("{}: {}", _("Message"), report.message.body)
        if not (text := report.text):
            seat = report.game.seats.filter(user=report.author).first()
            return format_html("{}: {}", _("Name"), seat.name if seat else report.author.name)
        story = format_html("{}: <b>{}</b> {}", _("Story"), text.title, text.body)
        if text.recording:
            source = reverse("admin:tables_report_sound", args=[report.pk])
            return format_html(
                '{}<br><audio controls preload="none" src="{}"></audio>', story, source
            )
        return story

    @admin.action(description=_("Hide what was reported"), permissions=["handle"])
    def hide(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        for report in queryset:
            moderation.hide_reported(report)
        self.dismiss(request, queryset)

    @admin.action(description=_("Hide it, and ban its author"), permissions=["handle"])
    def ban(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        for report in queryset:
            if report.author.is_superuser:
                messages.error(request, _("An admin cannot be banned from here."))
            else:
                moderation.ban(report.author)
        self.hide(request, queryset)

    @admin.action(description=_("Mark as handled"), permissions=["handle"])
    def dismiss(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        count = queryset.update(handled=True)
        self.message_user(request, _("Reports handled: %(count)d.") % {"count": count})

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.listen)
        return [path("<int:pk>.mp3", view, name="tables_report_sound"), *super().get_urls()]

    def listen(self, request: HttpRequest, pk: int) -> HttpResponse:
        text = get_object_or_404(Report, pk=pk).text
        if not (self.has_view_permission(request) and text and text.recording):
            raise Http404
        return recordings.serve(request, text.recording)
