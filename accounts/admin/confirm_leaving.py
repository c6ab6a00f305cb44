"""The admin's pages that say what a ban or a deletion would do, before it is done."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain
from typing import Any

from django.contrib.admin import ModelAdmin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from accounts.languages.lists import joined

from .. import hooks
from ..models import User


@dataclass(frozen=True)
class Leaver:
    """Someone who is to be banned or deleted, and what would happen at each of their tables."""

    user: User
    consequences: list[str]


def foresee(users: Iterable[User]) -> list[Leaver]:
    return [Leaver(user, list(chain(*hooks.foresee_leaving(user)))) for user in users]


def is_confirmed(request: HttpRequest) -> bool:
    return request.POST.get("post") == "yes"  # as on Django's own page for deleting


def ask_before_ban(
    request: HttpRequest,
    model_admin: "ModelAdmin[Any]",
    users: Iterable[User],
    fields: Iterable[str],
    also: str = "",
) -> HttpResponse:
    """A page whose button sends these fields of the request again, confirmed."""
    leavers = foresee(users)
    context = {
        **model_admin.admin_site.each_context(request),
        "title": _("Ban %(names)s?") % {"names": joined(each.user.name for each in leavers)},
        "opts": model_admin.opts,
        "leavers": leavers,
        "also": also,
        "sent": [(name, value) for name in fields for value in request.POST.getlist(name)],
    }
    return TemplateResponse(request, "admin/accounts/confirm_ban.html", context)
