"""The page on which anyone changes their language."""

from django import forms
from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from .. import hooks
from ..http.requests import Request, page_with_form, posted
from ..signin.destinations import next_url
from . import name_of, site_languages


def choices() -> list[tuple[str, str]]:
    return [(code, name_of(code)) for code in site_languages()]


class LanguageForm(forms.Form):
    language = forms.ChoiceField(choices=choices)


@page_with_form
def page(request: Request) -> HttpResponse:
    """Keep the choice in a cookie, and with the account or guest for their mail and boards."""
    form, back = LanguageForm(posted(request)), next_url(request) or reverse("home")
    if not form.is_valid():
        context = {"form": form, "back": back, "languages": choices()}
        return render(request, "accounts/language.html", context)
    language = form.cleaned_data["language"]
    if request.user.is_authenticated:
        request.user.set_language(language)
        hooks.preferences_changed(request.user)
    response = redirect(back)
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
