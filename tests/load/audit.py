"""What must hold after any fault, read from the database and the mailbox."""

from collections import Counter
from urllib.parse import urlencode

from django.db import transaction
from django.http import QueryDict
from django.utils import timezone

from lobby.engine.log import replay
from lobby.games.forms.submitted import one_time_key
from lobby.games.models import Game, Move, Seat
from lobby.games.table import Table
from lobby.games.transaction.submit import locked_game
from lobby.notices.models import Notice
from tests.support.smtp import text_of


def lost_or_doubled_moves(sent):
    """A move that was acknowledged is logged once, and one that was refused is not logged."""
    statuses = {}
    for form in sent:
        key = one_time_key(form.user_id, QueryDict(urlencode(form.fields)))
        statuses.setdefault((form.table, key), []).extend(form.statuses)
    played = Move.objects.filter(entry__has_key="move").values_list("game__slug", "key")
    logged = Counter((f"/t/{slug}/", key) for slug, key in played)
    for move in logged.keys() - statuses.keys():
        yield f"No one sent {move}."
    for move, answers in statuses.items():
        may_be_in = not {200, 503, None}.isdisjoint(answers)
        if not answers.count(200) <= logged[move] <= may_be_in:
            yield f"{move} was answered {answers}, and is logged {logged[move]} times."


def deadlines_acted_on(games):
    return Move.objects.filter(game__in=games, entry__has_key="timer")


def deadlines_not_acted_on_once(witnesses):
    """Each witness table had exactly one deadline pass, and nothing else happen."""
    acted = Counter(deadlines_acted_on(witnesses).values_list("game", flat=True))
    for game in witnesses:
        if acted[game] != 1:
            yield f"The deadline of game {game} acted {acted[game]} times."
    entries = deadlines_acted_on(Game.objects.all()).values_list("game", "entry")
    for (game, key), times in Counter((game, entry["timer"]) for game, entry in entries).items():
        if times > 1:
            yield f"The timer {key} of game {game} ran out {times} times."


def turns_to_be_told():
    """The notice of each player whose turn it is, but those whose own move has just made it so."""
    slow = Seat.objects.filter(game__pace="correspondence", game__status="running")
    seats = slow.filter(game__asleep=False).exclude(wanted="").select_related("user", "game")
    notices = {s: Notice.objects.get(kind="turn", key=f"{s.pk}:{s.wait_key}") for s in seats}
    return {seat: n for seat, n in notices.items() if n.ready_at <= timezone.now()}


def missing_mails(arrivals, notices):
    """A player whose turn it still is has been told so, since it became their turn."""
    for seat, notice in notices.items():
        if not any(
            at >= notice.created_at
            and mail["To"] == seat.user.email
            and tells_of_a_turn(mail, seat)
            for at, mail in arrivals
        ):
            yield f"Seat {seat.pk} was not told: its notice is {notice.status} ({notice.reason})."


def tells_of_a_turn(mail, seat):
    text = " ".join(text_of(mail).split())
    return seat.game.slug in text and str(seat.game.kind.wants[seat.wanted]) in text


def logs_that_do_not_replay():
    for pk in Game.objects.values_list("pk", flat=True):
        with transaction.atomic():  # under its lock, since deadlines go on passing meanwhile
            game = locked_game(pk)
            table, entries = Table(game), list(game.moves.values_list("entry", flat=True))
        if len(entries) != game.move_count:
            yield f"The log of game {game.pk} has {len(entries)} of {game.move_count} entries."
        elif replay(table.rules, entries, game.seed) != table.state:
            yield f"The log of game {game.pk} does not replay to its snapshot."


def pages_behind(pages):
    seats = Seat.objects.filter(user__in=[page.user_id for page in pages]).select_related("game")
    versions = {seat.user_id: seat.game.version_for(seat.number) for seat in seats}
    return [p for p in pages if p.version != versions[p.user_id] or not p.is_connected]
