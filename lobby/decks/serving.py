"""Turns a picture's name into a response or a data URL. The caller has checked access."""

import mimetypes
import re
from base64 import b64encode
from typing import Any, cast

from csp.decorators import csp
from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page

from .models.pictures import is_private, path_of
from .pictures import is_whole
from .words.typesetting import typeset

#: A plain card's number, width and height. It is typeset when it is asked for.
PLAIN_NAME = r"plain-[0-9]{1,5}-[1-9][0-9]{2}x[1-9][0-9]{2}\.svg"
# A second guard, for a drawing that is opened as a page of its own.
INERT: Any = {
    "default-src": ["'none'"],
    "style-src": ["'unsafe-inline'"],
    "img-src": ["data:"],
    "sandbox": True,
}


def read(name: str) -> bytes:
    if re.fullmatch(PLAIN_NAME, name):
        number, width, height = re.findall("[0-9]+", name)
        return typeset(number, int(width), int(height), plain=True)
    with default_storage.open(path_of(name)) as file:
        return bytes(file.read())


def media_type(name: str) -> str | None:
    # Python 3.11 counts WebP among the types that are not standard.
    return mimetypes.guess_type(name, strict=False)[0]


def data_url(name: str) -> str:
    return f"data:{media_type(name)};base64,{b64encode(read(name)).decode()}"


def serve(request: HttpRequest, name: str) -> HttpResponse:
    guarded: Any = gzip_page(csp(INERT)(lambda request: response_for(name)))
    return cast(HttpResponse, guarded(request))


def response_for(name: str) -> HttpResponse:
    try:
        content = read(name)
    except FileNotFoundError:
        raise Http404 from None
    if is_private(name):
        # By the cookie, so that the next person at a shared tablet is not shown the browser's copy.
        headers = {"Cache-Control": "private, max-age=3600", "Vary": "Cookie"}
        headers["Cross-Origin-Resource-Policy"] = "same-origin"
    elif is_whole(name, content) or re.fullmatch(PLAIN_NAME, name):
        headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    else:  # a browser that kept a damaged copy would never see it mended
        headers = {"Cache-Control": "no-store"}
    return HttpResponse(content, media_type(name), headers=headers)
