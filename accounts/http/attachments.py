"""Sends a download that is too large to hold in memory."""

from collections.abc import AsyncIterator, Iterable, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

from .connections import release_connection

CHUNK_SIZE = 64 * 1024


def attachment(
    request: HttpRequest, pieces: Iterable[str], content_type: str, filename: str
) -> HttpResponseBase:
    """A download that is made piece by piece.

    Makes each piece when it is wanted. That may read files, but must not use the database.
    """
    response: HttpResponseBase
    if isinstance(request, ASGIRequest):
        release_connection()
        # Django would collect a plain iterator before it sent any of it, and so would nginx.
        response = StreamingHttpResponse(off_the_loop(chunks_of(pieces)), content_type)
        response["X-Accel-Buffering"] = "no"
    else:
        response = HttpResponse(chunks_of(pieces), content_type)
    response["Content-Disposition"] = str(content_disposition_header(True, filename))
    return response


def chunks_of(pieces: Iterable[str]) -> Iterator[bytes]:
    chunk = bytearray()
    for piece in pieces:
        chunk += piece.encode()
        if len(chunk) >= CHUNK_SIZE:
            yield bytes(chunk)
            chunk.clear()
    yield bytes(chunk)


async def off_the_loop(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
    while chunk := await sync_to_async(lambda: next(chunks, b""))():
        yield chunk
