from typing import Any

from django.conf import settings
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts import hooks
from accounts.models import User

from .models import Notice
from .transports import TRANSPORTS, mail
from .trouble import trouble_with


@admin.register(Notice)
class OutboxAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    # Never `data`: a letter's may hold a sign-in code.
    list_display = fields = ("created_at", "kind", "channel", "to", "status", "attempts", "reason")
    list_filter = ["status", "channel", "kind"]
    list_select_related = ["recipient", "webhook__owner"]
    search_fields = ["address", "recipient__email", "recipient__name"]
    actions = ["retry"]
    change_list_template = "notices/admin_outbox.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_send_permission(self, request: HttpRequest) -> bool:
        return super().has_change_permission(request)

    @admin.display(description=_("to"))
    def to(self, notice: Notice) -> str:
        user = notice.reader
        return f"{user.name} {user.email or ''}" if user else notice.address

    @admin.action(description=_("Try again now"), permissions=["send"])
    def retry(self, request: HttpRequest, queryset: QuerySet[Notice]) -> None:
        unsent = queryset.filter(
            status__in=[Notice.Status.FAILED, Notice.Status.PENDING], claim=None
        )
        refused = list(
            User.objects.filter(pk__in=unsent.values("recipient")).exclude(refused_email="")
        )
        User.objects.filter(pk__in=[user.pk for user in refused]).update(refused_email="")
        count = unsent.update(status=Notice.Status.PENDING, send_after=timezone.now(), attempts=0)
        for user in refused:
            hooks.preferences_changed(user)
        self.message_user(request, _("To be tried again: %(count)d.") % {"count": count})

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        troubles = [(each.label, trouble_with(each.channel)) for each in TRANSPORTS.values()]
        return super().changelist_view(request, {"troubles": troubles, **(extra_context or {})})

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self.send_test_mail))
        return [path("test/", view, name="notices_test_mail"), *super().get_urls()]

    def send_test_mail(self, request: HttpRequest) -> HttpResponse:
        if not self.has_send_permission(request):
            raise PermissionDenied
        address = getattr(request.user, "email", "")
        try:
            text = _("Storytable at %(url)s can send mail.") % {"url": settings.SITE_URL}
            mail.send(address, str(_("A test from Storytable")), text, "", {})
        except Exception as error:
            messages.error(request, _("The test mail failed: %(error)r") % {"error": error})
        else:
            if settings.HAS_SMTP:
                messages.success(request, _("A test mail went to %(to)s.") % {"to": address})
            else:
                messages.warning(request, _("EMAIL_URL is not set, so it went to the console."))
        return redirect("admin:notices_notice_changelist")
