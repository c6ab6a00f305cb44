"""Static files, under a folder that is named by all their contents.

Scripts import each other by relative path, so they must change address together. Browsers can then
keep them for good, and an upgrade needs no collectstatic.
"""

import gzip
import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware  # type: ignore[import-untyped]

VERSIONED = re.compile(r"/static/(?:v([0-9a-f]{12})/)?(.+)")
TEXT_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


@cache
def sources() -> dict[str, Path]:
    found: dict[str, Path] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list(None):
            found.setdefault(Path(name).as_posix(), Path(storage.path(name)))
    return found


@cache
def version() -> str:
    digest = hashlib.sha256()
    for name, path in sorted(sources().items()):
        digest.update(name.encode() + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]


@cache
def compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), mtime=0)


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(name if settings.DEBUG else f"v{version()}/{name}")


class VersionedFiles(ServeStaticMiddleware):  # type: ignore[misc]
    async def __call__(self, request: HttpRequest) -> HttpResponseBase:
        asked = VERSIONED.fullmatch(request.path_info)
        if settings.DEBUG or not asked or not (file := self.files.get(f"/static/{asked[2]}")):
            response: HttpResponseBase = await super().__call__(request)
            return response

        # A page from before an upgrade is given today's file, but not to keep.
        is_current, path = asked[1] == version(), sources()[asked[2]]
        takes_gzip = "gzip" in re.split(r"[, ]+", request.headers.get("Accept-Encoding", ""))
        if is_current and takes_gzip and request.method == "GET" and path.suffix in TEXT_TYPES:
            body = await sync_to_async(compressed, thread_sensitive=False)(path)
            headers = {"Content-Encoding": "gzip", "Content-Length": len(body)}
            kind = f"{TEXT_TYPES[path.suffix]}; charset=utf-8"
            response = HttpResponse(body, kind, headers=headers)
        else:
            response = await self.aserve(file, request)
        response["Vary"] = "Accept-Encoding"
        response["Cache-Control"] = (
            "public, max-age=31536000, immutable" if is_current else "no-cache"
        )
        return response


class StaticFilesMiddleware:
    """Serves static files.

    ServeStatic is asynchronous, so only requests for files go back to the event loop for it.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response
        self.files = VersionedFiles(sync_to_async(get_response))

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.path_info.startswith("/static/"):
            return async_to_sync(self.files)(request)
        return self.get_response(request)
