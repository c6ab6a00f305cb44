"""The download of all that the site holds about a person."""

from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from . import personal_data
from .http.attachments import attachment
from .http.requests import SignedInRequest


@login_required
@require_safe
@never_cache
def download(request: SignedInRequest) -> HttpResponseBase:
    pieces = DjangoJSONEncoder(ensure_ascii=False, indent=2).iterencode(
        personal_data.export(request.user)
    )
    return attachment(request, pieces, "application/json", "my-storytable-data.json")
