"""A page acts only for the user that it was made for, though its tabs share their cookies."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _


class PageUserMiddleware(MiddlewareMixin):
    """Refuses a script's request if its page was made for another user.

    Scripts name the page's user. A plain form is stopped by its CSRF token, which has ended.
    """

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        made_for = request.headers.get("X-Page-User")
        if not made_for or made_for == str(request.user.pk):
            return None
        words = _("This page was made for someone who is no longer signed in here.")
        return HttpResponse(words, "text/plain; charset=utf-8", status=HTTPStatus.UNAUTHORIZED)
