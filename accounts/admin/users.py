from copy import copy
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from .. import bans, hooks, personal_data
from ..fields import LineField
from ..models import SiteRules, User
from ..signin import first_admin
from ..signin.links import sign_in_link
from . import confirm_leaving
from .one_row import OneRowAdmin

ONLY_ADMIN = _("That would leave the site with no admin. Make someone else an admin first.")


class UserForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        field_classes = {"name": LineField}
        labels = {"is_superuser": _("Is an admin"), "groups": _("Roles")}
        help_texts = {
            "is_active": _("Untick this to ban them. The next page says what that would do."),
            "is_staff": _("This follows the two above by itself."),
            "is_superuser": _("An admin can do everything here, and can read what is reported."),
            "groups": _("A deck editor can make and change decks, and sees nothing else here."),
        }

    def clean(self) -> dict[str, Any]:
        super().clean()
        fields = self.cleaned_data
        if "is_staff" not in self.changed_data and {"is_superuser", "groups"} & {
            *self.changed_data
        }:
            has_role = fields.get("is_superuser") or fields.get("groups")
            fields["is_staff"] = bool(has_role or self.instance.user_permissions.exists())
        stays_admin = all(fields.get(name) for name in ("is_active", "is_staff", "is_superuser"))
        if not stays_admin and first_admin.is_only_admin(self.instance):
            raise forms.ValidationError(ONLY_ADMIN)
        return fields


@admin.register(User)
class UserAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = UserForm
    list_display = ["name", "email", "date_joined", "is_active", "is_staff"]
    list_filter = ["is_active", "is_staff", "groups"]
    search_fields = ["name", "email"]
    fields = ["name", "email", "is_active", "groups", "is_superuser", "is_staff"]
    readonly_fields = ["email"]  # its owner changes it, and confirms the change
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

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "groups":
            roles = db_field.formfield(**kwargs | {"widget": forms.CheckboxSelectMultiple})
            roles.label_from_instance = lambda group: _(group.name)  # the site's own is translated
            return roles
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        before = self.get_object(request, object_id)
        if not (before and request.method == "POST" and self.has_change_permission(request)):
            return super().change_view(request, object_id, *args, **kwargs)
        form = self.get_form(request, before, change=True)(request.POST, instance=copy(before))
        if not form.is_valid():
            return super().change_view(request, object_id, *args, **kwargs)
        if (
            before.is_active
            and not form.instance.is_active
            and not confirm_leaving.is_confirmed(request)
        ):
            return confirm_leaving.ask_before_ban(
                request, self, [before], [*form.fields, "_continue"]
            )
        response = super().change_view(request, object_id, *args, **kwargs)
        after = User.objects.get(pk=before.pk)
        self.follow_change(request, before, after)
        if after == request.user and not (after.is_active and after.is_staff):
            return redirect("home")
        if after == request.user and before.is_superuser and not after.is_superuser:
            return redirect("admin:index")
        return response

    def follow_change(self, request: HttpRequest, before: User, after: User) -> None:
        """Tell sockets and tables of a change to a user, after the admin's transaction."""
        if before.is_active and not after.is_active:
            messages.success(request, bans.ban(after))
            return
        if after.is_active and not before.is_active:
            words = _("The ban is lifted. %(name)s can sign in afresh, but has no seat back.")
            messages.success(request, words % {"name": after.name})
        hooks.access_changed(after)
        hooks.preferences_changed(after)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        # The rows that go with a user are closed to the admin, and must not block the deletion.
        protected = [ONLY_ADMIN] if first_admin.are_all_the_admins(objs) else []
        return confirm_leaving.foresee(objs), {}, set(), protected

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        personal_data.delete_account(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            personal_data.delete_account(user)


@admin.register(SiteRules)
class SiteRulesAdmin(OneRowAdmin):
    pass
