"""Decides who may open a circle's pages."""

from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.http.requests import Request, View
from lobby.games.views.page import go_to

from ..members import circles_of


def for_members(view: View) -> View:
    """Decorate a view of a circle. An outsider gets the same answer whether or not it exists."""

    @never_cache
    @wraps(view)
    def checked(request: Request, slug: str, **arguments: Any) -> HttpResponseBase:
        user = request.user
        if not (user.is_authenticated and (circle := circles_of(user).filter(slug=slug).first())):
            return go_to(request, reverse("circle_way_back", args=[slug]))
        try:
            return view(request, circle, **arguments)
        except ValidationError as refusal:
            messages.error(request, refusal.messages[0])
            return redirect(circle)

    return checked
