"""Players' records, and blocking. A record is shown to those who could meet its player."""

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.hooks import Hook
from accounts.http.requests import SignedInRequest, page_with_form
from accounts.models import SiteRules, User
from lobby.games.account_hooks.memberships import games_of
from lobby.games.models import Game
from lobby.games.views.access import Visit, at_table

from ..strangers import listing
from ..strangers.records import record_of

#: Whether two users are in one circle.
share_a_group: Hook[[User, User], bool] = Hook()


def may_see(viewer: User, player: User) -> bool:
    if viewer == player or viewer.blocks.filter(blocked=player).exists():
        return True
    within_reach = Q(pk__in=games_of(viewer))
    if SiteRules.current().public_list:
        within_reach |= Q(pk__in=listing.open_to(viewer.pk).values("pk"))
    theirs = Game.objects.filter(pk__in=games_of(player))
    return theirs.filter(within_reach).exists() or any(share_a_group(viewer, player))


@login_required
@never_cache
@page_with_form
def player(request: SignedInRequest, user_id: int) -> HttpResponse:
    me, shown = request.user, get_object_or_404(User, pk=user_id)
    if not may_see(me, shown):
        raise Http404
    if request.method == "POST":
        if request.POST.get("do") == "block" and shown != me:
            me.blocks.get_or_create(blocked=shown)
        elif request.POST.get("do") == "unblock":
            me.blocks.filter(blocked=shown).delete()
        return redirect("player", shown.pk if may_see(me, shown) else me.pk)
    blocked = [block.blocked for block in me.blocks.select_related("blocked").order_by("pk")]
    context = {"player": shown, "record": record_of(shown.pk), "blocked": blocked}
    return render(request, "tables/player.html", context)


@require_safe
@at_table
def at_this_table(request: SignedInRequest, visit: Visit) -> HttpResponse:
    table = visit.table
    players = zip(table.seats, table.names, table.portraits, strict=True)
    context = {"game": visit.game, "players": [each for each in players if each[0].user]}
    return render(request, "tables/players.html", context)
