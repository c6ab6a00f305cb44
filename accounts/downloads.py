"""The download of all that the site holds about a person."""

from django.contrib.auth.decorators import login_required
from django.http import HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from . import data
from .http import SignedInRequest


@login_required
@require_safe
@never_cache
def download(request: SignedInRequest) -> HttpResponse:
    return JsonResponse(
        data.export(request.user),
        json_dumps_params={"ensure_ascii": False, "indent": 2},
        headers={"Content-Disposition": 'attachment; filename="my-storytable-data.json"'},
    )
