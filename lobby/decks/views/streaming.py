from collections.abc import AsyncIterator, Generator
from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, StreamingHttpResponse

Chunks = Generator[bytes, None, None]


def stream(request: HttpRequest, chunks: Chunks, **options: Any) -> StreamingHttpResponse:
    """Sends each chunk as it is made. Under ASGI, Django would first collect a plain iterator."""
    content = one_by_one(chunks) if isinstance(request, ASGIRequest) else chunks
    response = StreamingHttpResponse(content, **options)
    response["X-Accel-Buffering"] = "no"  # and so would nginx
    return response


async def one_by_one(chunks: Chunks) -> AsyncIterator[bytes]:
    try:
        while chunk := await sync_to_async(lambda: next(chunks, b""))():
            yield chunk
    finally:
        await sync_to_async(chunks.close)()
