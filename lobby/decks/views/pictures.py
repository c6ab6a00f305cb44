"""Who may open a picture. A game's pages serve its private ones themselves."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from ..models import Picture
from ..models.pictures import is_private
from ..serving import serve


@require_safe
def picture(request: HttpRequest, name: str) -> HttpResponse:
    """A picture of one of the site's own decks, or a plain card, for anyone."""
    if is_private(name):
        raise Http404
    return serve(request, name)


@require_safe
def own_picture(request: HttpRequest, name: str) -> HttpResponse:
    if not (request.user.pk and Picture.objects.filter(name=name, owner=request.user.pk).exists()):
        raise Http404
    return serve(request, name)
