import mimetypes
from typing import Any

from csp.decorators import csp
from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from .pictures import is_whole

mimetypes.add_type("image/webp", ".webp")

# A second guard, for a drawing that is opened as a page of its own.
INERT: Any = {
    "default-src": ["'none'"],
    "style-src": ["'unsafe-inline'"],
    "img-src": ["data:"],
    "sandbox": True,
}


@require_safe
@gzip_page
@csp(INERT)  # type: ignore[arg-type]
def picture(request: HttpRequest, name: str) -> HttpResponse:
    try:
        with default_storage.open(f"cards/{name}") as file:
            content = file.read()
    except FileNotFoundError:
        raise Http404 from None
    # A browser that kept a damaged copy would never see it mended.
    keeping = "public, max-age=31536000, immutable" if is_whole(name, content) else "no-store"
    headers = {"Cache-Control": keeping}
    return HttpResponse(content, mimetypes.guess_type(name)[0], headers=headers)
