"""The site's languages, their names, and switching to one outside its reader's request."""

from contextlib import AbstractContextManager, nullcontext

from django.conf import global_settings, settings
from django.http import HttpRequest, parse_cookie
from django.utils import translation


def in_language(code: str) -> AbstractContextManager[object]:
    """Like `translation.override`, but it does nothing if this language is already active."""
    return nullcontext() if translation.get_language() == code else translation.override(code)


def site_languages() -> list[str]:
    """The codes of the languages that the site is translated into."""
    return [code for code, _name in settings.LANGUAGES]


def on_site(code: str | None) -> str:
    """This language if the site has it, and otherwise the site's own."""
    return code if code in site_languages() else settings.LANGUAGE_CODE


def name_of(code: str) -> str:
    """A language's name in that language, so that those who speak it can find it."""
    name: str = translation.get_language_info(code)["name_local"]
    return name[0].upper() + name[1:]


def spoken_languages() -> list[tuple[str, str]]:
    """What a table's players can say that they speak, whether or not the site does."""
    codes = (code for code, _name in global_settings.LANGUAGES)
    general = (code for code in codes if "-" not in code or code.startswith("zh"))
    return sorted(((code, name_of(code)) for code in general), key=lambda choice: choice[1])


def of_browser(accepts: bytes, cookies: bytes) -> str:
    """The language in these two headers, for an answer that is given before Django's middleware."""
    request = HttpRequest()
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepts.decode("latin-1")
    request.COOKIES = parse_cookie(cookies.decode("latin-1"))
    return translation.get_language_from_request(request)


def said_in(language: str, words: object) -> str:
    """A lazily translated text, in this language if the site has it."""
    with in_language(on_site(language)):
        return str(words)
