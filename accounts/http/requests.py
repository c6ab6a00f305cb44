"""What views have in common."""

from collections.abc import Callable
from http import HTTPStatus

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

from ..limits import TooMany
from ..models import User

View = Callable[..., HttpResponseBase]
page_with_form = require_http_methods(["GET", "HEAD", "POST"])


def keeps_own_keys(view: View) -> View:
    """Mark a view that knows a script's retry for itself, and needs no receipt for it."""
    vars(view).update(keeps_own_keys=True)
    return view


class Request(HttpRequest):
    htmx: HtmxDetails


class SignedInRequest(Request):
    user: User


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. An empty POST is still a submission."""
    return request.POST if request.method == "POST" else None


def status_of(error: ValidationError) -> HTTPStatus:
    too_many = isinstance(error, TooMany)
    return HTTPStatus.TOO_MANY_REQUESTS if too_many else HTTPStatus.UNPROCESSABLE_ENTITY
