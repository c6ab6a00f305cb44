"""The words for what can happen at any table."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from lobby.engine.values import IllegalMove

from .models import Game
from .registry import GameKind

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

REFUSALS: dict[str, "StrOrPromise"] = {
    "arriving": _("You come in at the next turn."),
    "no_cards_for_more": _("This game’s deck is too small for another player."),
    "away_already": _("%(name)s is away already."),
    "no_vacancy": _("No seat is waiting to be filled."),
    "asleep": _("The table is asleep until enough players are back."),
    "cannot_host": _("Only a player who is present can be the host."),
    "cancelled": _("This table has been cancelled."),
    "deck_gone": _(
        "This table’s deck is no longer on offer. Choose another under “Decks and options”."
    ),
    "deck_too_small": "%(numbers)s",
    "full": _("Every seat at this table is taken."),
    "gone": _("You have left this game for good."),
    "locked": _("The host has locked this table."),
    "no_bot_waits": _("No bot is waiting for you just now."),
    "no_recording": _("That recording is no longer there. Please record it again."),
    "not_shown": _("That is no longer shown at this table."),
    "not_for_stand_in": _("You are standing in for the host, who alone can do that."),
    "not_over": _("The game is not over yet."),
    "no_claim": _("That request has been answered, or has run out."),
    "not_for_you": _("You cannot join this table."),
    "too_many_missed": _("This table is for players who have kept %(share)d%% of their deadlines."),
    "not_a_guest": _("Only a guest has a return link. Others sign in by their address."),
    "only_bots": _("At least one player must be a person."),
    "only_live": _("Only a live table can be moved on."),
    "no_chat": _("The chat is turned off at this table."),
    "recording_off": _("Recording is turned off at this table."),
    "one_device": _("That cannot be done in a game on one device."),
    "device_passed": _("The game had moved on, so nothing was done."),
    "in_event": _("That cannot be done at an event’s table."),
    "no_deadline": _("No deadline is running just now."),
    "no_seat": _("You have no seat in this game."),
    "no_such_player": _("That player is no longer at the table."),
    "not_here": _("You are no longer at this table."),
    "not_host": _("Only the host can do that."),
    "not_started": _("The game has not started yet."),
    "own_reaction": _("That story is your own."),
    "has_words": _("That story has its words already."),
    "over": _("The game is over."),
    "removed": _("The host has removed you from this table."),
    "repeated": _("That was already done, so nothing was done twice."),
    "same_pace": _("That is the table’s pace already."),
    "started": _("The game has already started."),
    "too_few": _("This game needs at least %(needed)d players, and the table has %(has)d."),
    "unforeseen": _("The table has changed. Please read again what this would do."),
    "unknown_move": _("That is not a move in this game."),
}
LATE = _("Time ran out before that arrived.")

ANNOUNCEMENTS = {
    "extended": _("%(name)s extended the deadline."),
    "admitted": _("%(name)s joins at the next turn, and can read the earlier stories and chat."),
    "away": _("%(name)s is away for now."),
    "bot_joined": _("%(name)s gave a seat to a bot."),
    "departed": _("A player has left this site, and so the table."),
    "finished": _("%(name)s finished the game."),
    "holiday": _("%(name)s is on holiday."),
    "host_back": _("%(name)s is back, and is the host again."),
    "last_turn": _("%(name)s called the last turn."),
    "moved_on": _("%(name)s moved the game on."),
    "reads_along": _("%(name)s hosts this event, and can read along at every table."),
    "host_message": _("%(name)s, to everyone: %(body)s"),
    "new_deck": _("%(name)s changed the decks."),
    "new_setup": _("%(name)s changed the table’s options."),
    "card_hidden": _("%(name)s hid a card. A plain one has taken its place."),
    "recovered": _("%(name)s was let back in on a new device."),
    "seat_offered": _("%(name)s offered an empty seat to anyone on this site."),
    "circle": _("%(name)s has made a circle of this table’s players. It is under My games."),
    "new_link": _("The host issued a new return link for %(name)s. The old one has ended."),
    "renamed": _("The host gave %(name)s this name."),
    "shared": _("%(name)s opened a share link to the storybook."),
    "unshared": _("%(name)s closed the share link."),
    "new_host": _("%(name)s is now the host."),
    "new_pace": _("%(name)s changed the pace, and the clock began again."),
    "paused": _("%(name)s paused the clocks."),
    "removed": _("%(name)s was removed by the host."),
    "rematch": _("%(name)s has set up a rematch."),
    "resigned": _("%(name)s resigned."),
    "resumed": _("%(name)s started the clocks again."),
    "skipped": _("%(name)s skipped the telling, and moved the game on."),
    "told_aloud": _("%(name)s said that the telling was over, and moved the game on."),
    "went_without": _("The host went on without %(name)s, who can come back at any time."),
    "stand_in": _("%(name)s stands in while the host is away."),
}
# Why a game ended with no winner: the announcement that came with its end, or its long sleep.
ENDINGS = {
    "departed": _("A player left this site, and too few were left to play."),
    "removed": _("The host removed a player, and too few were left to play."),
    "resigned": _("A player resigned, and too few were left to play."),
    "slept": _("The table slept for 30 days, and too few players came back."),
}


def why_it_ended(game: Game) -> str:
    """A sentence for a game with no winner, or "" if the reason was not recorded."""
    return str(ENDINGS.get(game.end_reason, ""))


def refusal_in_words(refusal: IllegalMove, kind: GameKind, names: Sequence[str]) -> str:
    params = dict(refusal.params)
    if refusal.code == "silenced":
        return str(kind.silences[str(params["silence"])])
    if "seat" in params:
        params["name"] = names[int(params["seat"])]
    words = str({**REFUSALS, **kind.refusals}[refusal.code]) % params
    return f"{LATE} {words}" if refusal.late else words
