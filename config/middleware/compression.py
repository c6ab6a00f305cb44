"""Compresses the pages that hold no secret. docs/performance.md says why the others are not."""

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware

# By the names of their routes. Each shows only what everyone who can write on it may know.
HOLD_NO_SECRET = {
    "rules",
    "showcase",
    "screen",
    "shared_book",
    "record",
}


class CompressionMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        match, kind = request.resolver_match, response.get("Content-Type", "")
        is_text = kind.startswith(("text/", "application/json", "image/svg+xml"))
        if match and match.url_name in HOLD_NO_SECRET and is_text and not response.streaming:
            return super().process_response(request, response)
        return response
