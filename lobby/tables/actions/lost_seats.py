"""Letting a guest back to their seat from a browser that does not know them."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts import guests, hooks
from accounts.models import Claim, User
from accounts.signin import claims
from lobby.engine.values import IllegalMove
from lobby.games.account_hooks import memberships
from lobby.games.board.claims import place_of, seats_for
from lobby.games.models import Game
from lobby.games.notifications.compose import table_item
from lobby.games.table import Table
from lobby.games.transaction.locked_table import LockedTable
from lobby.games.transaction.submit import submit
from lobby.notices.kinds import Item
from lobby.notices.models import Notice, Webhook
from lobby.notices.queue import notice_for, queue

from ..strangers import blocks
from .moderation import hand_over_reports

KIND = "claim"


def note_claim(table: LockedTable, claim: Claim) -> None:
    """Show a claim to those who can answer it, and at a slow table tell them."""
    game = table.game
    game.claims_until = table.now + claims.LASTS
    table.mark_changed()
    if not (game.is_live and game.is_running):
        hour = f"{game.pk}:{table.now:%Y%m%d%H}"  # so that a stranger cannot fill a mailbox
        asked = (v.user_id for v in table.viewers() if seats_for(table, v, claim))
        queue([notice_for(pk, KIND, hour, table.now, game=game.pk) for pk in asked if pk])


def compose(notice: Notice) -> Item | None:
    game = Game.objects.filter(pk=notice.data["game"]).first()
    table = Table(game) if game else None
    if not (table and (viewer := table.viewer(notice.recipient_id))):
        return None
    if not any(seats_for(table, viewer, c) for c in claims.waiting_at(place_of(table.game.slug))):
        return None
    text = _("Someone on a new device asks for their seat back. You can let them in.")
    told = table_item(
        table.game, f"{KIND}:{table.game.pk}", _("Someone asks to get back to %(table)s"), text
    )
    return replace(told, skips_digest=True)


def answer(table: LockedTable, user: User, claim_id: int, seat_id: int | None) -> None:
    """Let a claimant in to this seat or, with none, decline."""
    viewer, waiting = table.require_viewer(user), claims.waiting_at(place_of(table.game.slug))
    claim = waiting.filter(pk=claim_id).first()
    seats = {seat.pk: seat for seat, _name in seats_for(table, viewer, claim)} if claim else {}
    if not (claim and seats) or (seat_id and seat_id not in seats):
        raise IllegalMove("no_claim")
    claim.approved = bool(seat_id)
    if seat_id:
        old = seats[seat_id].user
        assert old
        claim.guest = guest_for(claim, old, user, at=[table.game.pk])
        give_back(table, old, claim.guest)
    claim.save()
    if not waiting.exists():
        table.game.claims_until = None
    table.mark_changed()


def give_back(table: LockedTable, old: User, new: User) -> None:
    if new != old:
        if second := table.seat_of(new.pk):  # taken or asked for while they were lost
            table.all_seats.remove(second)
            second.delete()
        memberships.hand_over(table, old, new)
        hand_over_reports(old, new, game=table.game)
        table.game.webhooks.filter(owner=old, purpose=Webhook.Purpose.TABLE).update(owner=new)
    table.announce("recovered", new)


def let_back_in(claim: Claim, old: User, voucher: User, games: QuerySet[Game]) -> User:
    """Approve a claim on a group, and on the guest's seats at its tables that the voucher sees."""
    theirs = games.filter(seats__user=old, seats__removed=False, status__in=memberships.UNFINISHED)
    at = list(theirs.filter(is_seen_by(voucher)).values_list("pk", flat=True))
    new = guest_for(claim, old, voucher, at)
    for game_id in at:
        submit(game_id, partial(give_back, old=old, new=new))
    return new


def guest_for(claim: Claim, old: User, voucher: User, at: Collection[int]) -> User:
    """Whom a claimant becomes, once approved for the tables with these ids.

    Whoever vouches could be the claimant, and so must gain no other table that they could not see.
    If the guest has none, both browsers are the same guest. Otherwise a new guest gets what the two
    share, and the old one keeps the rest.
    """
    if claim.guest and claim.guest.seats.filter(game__in=at).exclude(number=None).exists():
        claim.guest = None  # one guest cannot hold two seats
    others = Game.objects.filter(pk__in=memberships.games_of(old)).exclude(pk__in=at)
    others = others.filter(Q(practice=False) | Q(one_device=True))
    shared = over_and_seen_by(others, voucher)
    has_more = others.exclude(pk__in=shared).exists() or any(hooks.has_more_than(old, voucher))
    if not (claim.guest or has_more):
        return old
    new = claim.guest or guests.new_guest(old.name, old.time_zone, language=old.language)
    new.chosen_portrait = new.chosen_portrait or old.portrait
    new.save(update_fields=["chosen_portrait"])
    for game_id in list(shared.values_list("pk", flat=True)):
        submit(game_id, partial(memberships.hand_over, old=old, new=new))
    blocks.merge_guest(old, new)
    hooks.move_what_is_shared(old, new, voucher)
    return new


def is_seen_by(user: User) -> Q:
    return Q(pk__in=user.seats.filter(removed=False, asking=False).values("game")) | Q(host=user)


def over_and_seen_by(games: QuerySet[Game], user: User) -> QuerySet[Game]:
    seen = is_seen_by(user) | Q(status=Game.Status.CANCELLED)
    return games.filter(seen).exclude(status__in=memberships.UNFINISHED)
