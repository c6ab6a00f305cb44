"""Stops a request that a sign-in has overtaken from undoing it with older cookies."""

import hashlib

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

# Longer than a request is under way. A browser that missed its new cookie is heard after this.
REPLACED_FOR_SECONDS = 60


def replaced_key(cookie: str) -> str:
    return f"replaced-cookie:{hashlib.sha256(cookie.encode()).hexdigest()}"


class OvertakenRequestMiddleware(MiddlewareMixin):
    """Goes above the session and CSRF middleware, and takes back the cookies that would harm."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        names = (settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME)
        sent = {name: request.COOKIES[name] for name in names if name in request.COOKIES}
        given = {name: response.cookies[name].value for name in names if name in response.cookies}
        if not given:
            return response
        if request.method == "POST" and request.session.modified:
            replaced = [old for name, old in sent.items() if given.get(name, old) != old]
            cache.set_many({replaced_key(old): True for old in replaced}, REPLACED_FOR_SECONDS)
            return response
        is_overtaken = cache.get_many([replaced_key(old) for old in sent.values()])
        is_renewal = getattr(request.session, "is_renewed", False)
        for name, value in given.items():
            # A deletion or an unchanged value does no good, and could arrive after a sign-in.
            if is_overtaken or not value or (value == sent.get(name) and not is_renewal):
                del response.cookies[name]
        return response
