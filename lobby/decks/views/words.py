"""Adding a pasted list of words."""

from django.core.files.base import ContentFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from ..models import Deck
from ..owners import quotas
from ..refusal import Refusal, needing_room
from ..transfer.plan import make_plan
from ..transfer.sources import from_bytes
from . import transfer


@require_POST
def paste(request: HttpRequest, deck: Deck) -> HttpResponse:
    """For a page with no script, which would send the list as a file. A refused list comes back."""
    kind, typed = transfer.posted_kind(request, deck), request.POST.get("words", "")
    name, content = f"{_('Pasted list')}.txt", typed.encode("utf-8-sig", "replace")
    try:
        with needing_room():
            plan = make_plan([from_bytes(name, content)], deck.needs, kind)
            quotas.check_room(deck.owner_id, cards=len(plan.entries))
            transfer.queue_files(request, deck, [ContentFile(content, name)])
    except Refusal as refusal:
        context = {"deck": deck, "typed": typed, "kind": kind, "reasons": refusal.reasons}
        return render(request, "decks/own/words_refused.html", context, status=422)
    return redirect(deck)
