from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from . import data, hooks
from .fields import LineField
from .links import sign_in_link
from .models import SiteRules, User


class UserForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        field_classes = {"name": LineField}


@admin.register(User)
class UserAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = UserForm
    list_display = ["name", "email", "date_joined", "is_active", "is_staff"]
    list_filter = ["is_active", "is_staff", "groups"]
    search_fields = ["name", "email"]
    fields = ["name", "email", "is_active", "is_staff", "is_superuser", "groups"]
    readonly_fields = ["email"]  # its owner changes it, and confirms the change
    filter_horizontal = ["groups"]
    actions = ["issue_sign_in_link"]

    def has_sign_in_link_permission(self, request: HttpRequest) -> bool:
        return not settings.HAS_SMTP and getattr(request.user, "is_superuser", False)

    @admin.action(description=_("Issue a one-time sign-in link"), permissions=["sign_in_link"])
    def issue_sign_in_link(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.log_change(request, user, "Issued a sign-in link.")
            words = _("For %(name)s, once, within 3 days: %(link)s")
            self.message_user(request, words % {"name": user.name, "link": sign_in_link(user)})

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        hooks.access_changed(obj)
        hooks.preferences_changed(obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # The rows that go with a user are closed to the admin, and must not block the deletion.
        return [str(user) for user in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        data.delete_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            data.delete_account(user)


@admin.register(SiteRules)
class SiteRulesAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        rules, _new = SiteRules.objects.get_or_create(pk=1)
        return redirect("admin:accounts_siterules_change", rules.pk)

    def response_post_save_change(self, request: HttpRequest, obj: Any) -> Any:
        return redirect("admin:index")
