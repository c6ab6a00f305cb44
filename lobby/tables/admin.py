from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.admin import confirm_leaving
from accounts.models import User
from lobby.decks.serving import serve
from lobby.games.stories import recordings

from .actions import moderation
from .models import Report


@admin.register(Report)
class ReportAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """The only page of the admin that shows a story, or a player's own card."""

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
        if report.card_name and not report.picture:
            return format_html("{}: {}", _("A card that has since been deleted"), report.card_name)
        if report.picture:
            source = reverse("admin:tables_report_picture", args=[report.pk])
            card = '{}: {}<br><img src="{}" alt="" width="240">'
            return format_html(card, _("Card"), report.card_name, source)
        if report.message:
            return format_html("{}: {}", _("Message"), report.message.body)
        if not (text := report.text):
            seat = report.game.seats.filter(user=report.author).first()
            return format_html("{}: {}", _("Name"), seat or report.author)
        story = format_html("{}: <b>{}</b> {}", _("Story"), text.title, text.body)
        if text.recording:
            source = reverse("admin:tables_report_sound", args=[report.pk])
            return format_html(
                '{}<br><audio controls preload="none" src="{}"></audio>', story, source
            )
        return story

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["may_handle"] = self.has_handle_permission(request)
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.action(description=_("Hide what was reported, for good"), permissions=["handle"])
    def hide(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        for report in list(queryset):
            name = str(report.author)
            moderation.hide_reported(report)
            if report.card_name:
                done = _("The card is hidden in every game, and will not be dealt again.")
            elif report.text:
                done = _("The story by %(name)s is hidden from everyone at its table.")
            elif report.message:
                done = _("The message by %(name)s is hidden from everyone at its table.")
            else:
                done = _("%(name)s is now called %(new)s.")
            Report.objects.filter(pk=report.pk).update(handled=True)
            messages.success(request, done % {"name": name, "new": report.author})

    @admin.action(description=_("Hide it, and ban its author"), permissions=["handle"])
    def ban(self, request: HttpRequest, queryset: QuerySet[Report]) -> HttpResponse | None:
        authors = list(User.objects.filter(pk__in=queryset.values("author")).order_by("pk"))
        if any(author.is_superuser for author in authors):
            messages.error(request, _("An admin cannot be banned from here. Nothing was done."))
            return None
        authors = [author for author in authors if author.is_active]
        if authors and not confirm_leaving.is_confirmed(request):
            fields = ["action", "select_across", ACTION_CHECKBOX_NAME]
            also = _("What was reported is hidden, which cannot be undone.")
            return confirm_leaving.ask_before_ban(request, self, authors, fields, str(also))
        self.hide(request, queryset)  # first, or the tables would be told a name that was reported
        for author in authors:
            author.refresh_from_db()
            messages.success(request, moderation.ban(author))
        return None

    @admin.action(description=_("Mark as handled"), permissions=["handle"])
    def dismiss(self, request: HttpRequest, queryset: QuerySet[Report]) -> None:
        count = queryset.update(handled=True)
        done = ngettext(
            "%(count)d report is marked as handled. Nothing was hidden, and no one banned.",
            "%(count)d reports are marked as handled. Nothing was hidden, and no one banned.",
            count,
        )
        messages.success(request, done % {"count": count})

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.listen)
        return [
            path("<int:pk>.mp3", view, name="tables_report_sound"),
            path(
                "<int:pk>/picture",
                self.admin_site.admin_view(self.look),
                name="tables_report_picture",
            ),
            *super().get_urls(),
        ]

    def look(self, request: HttpRequest, pk: int) -> HttpResponse:
        picture = get_object_or_404(Report, pk=pk).picture
        if not (self.has_view_permission(request) and picture):
            raise Http404
        return serve(request, picture.name)

    def listen(self, request: HttpRequest, pk: int) -> HttpResponse:
        text = get_object_or_404(Report, pk=pk).text
        if not (self.has_view_permission(request) and text and text.recording):
            raise Http404
        return recordings.serve(request, text.recording)
