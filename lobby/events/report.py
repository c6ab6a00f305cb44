"""What the host has afterwards: one book, and a report for each player."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from lobby.decks.transfer import cards_csv
from lobby.engine.log import Played
from lobby.games.models import Game, Text
from lobby.games.player_names import told_apart
from lobby.games.stories.anthology import Leaf
from lobby.games.stories.record import chapters_context
from lobby.games.table import Table

from .models import Event


def heading_of(event: Event, game: Game) -> str:
    if event.sitting == 1:
        return game.title
    return _("Game %(number)d: %(table)s") % {"number": game.in_event.sitting, "table": game.title}


def consented(event: Event) -> set[int]:
    return set(event.consents.filter(text__erased=False).values_list("text", flat=True))


def leaves_at(table: Table, agreed: set[int]) -> Iterator[Leaf]:
    """Every chapter that is over, but a true story only if its teller has agreed."""
    chapters = table.rules.chapters(table.state)
    if table.kind.true_stories:
        chapters = [chapter for chapter in chapters if agreed.issuperset(chapter.texts)]
    context = chapters_context(table, chapters) | {"kind": table.kind, "portraits": table.portraits}
    for chapter in chapters:
        yield Leaf(table.game, context | {"chapter": chapter})


def book(event: Event) -> list[tuple[str, Leaf]]:
    agreed = consented(event)
    return [
        (heading_of(event, game), leaf)
        for game in event.games.select_related("in_event")
        for leaf in leaves_at(Table(game), agreed)
    ]


@dataclass
class Report:
    """One player's part in all of an event's games."""

    name: str
    tables: list[str] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    named: list[str] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)

    @property
    def passages(self) -> list[str]:
        spoken = {True: _("Told in a recording."), False: _("Told aloud.")}
        return [text.words or spoken[bool(text.recording_id)] for text in self.texts]


def reports(event: Event) -> list[Report]:
    """By name. Like the book, they hold only what has been revealed."""
    found: dict[int, Report] = {}
    agreed = consented(event)
    for table in map(Table, event.games.select_related("in_event")):
        by_seat = {}
        for seat in table.seats:
            if seat.user:
                by_seat[seat.pk] = found.setdefault(seat.user.pk, Report(seat.name))
                by_seat[seat.pk].tables.append(heading_of(event, table.game))
        add_texts(table, by_seat, agreed)
        add_answers(table, by_seat)
    in_order = [found[pk] for pk in sorted(found)]
    for report, name in zip(in_order, told_apart(tuple(r.name for r in in_order)), strict=True):
        report.name = name
    return sorted(in_order, key=lambda report: report.name.casefold())


def add_texts(table: Table, by_seat: dict[int, Report], agreed: set[int]) -> None:
    for leaf in leaves_at(table, agreed):
        for text in map(leaf.context["texts"].get, leaf.context["chapter"].texts):
            if text and text.seat_id in by_seat and not (text.erased or text.hidden):
                by_seat[text.seat_id].texts.append(text)


def add_answers(table: Table, by_seat: dict[int, Report]) -> None:
    if table.kind.answers is None:
        return
    log = table.game.moves.values_list("entry", flat=True)
    moves = [Played(entry["seat"], entry["move"]) for entry in log if entry["kind"] == "played"]
    seats, cards = table.seats, table.cards
    for answer in table.kind.answers(table.rules.chapters(table.state), moves):
        if report := by_seat.get(seats[answer.seat].pk):
            (report.named if answer.is_right else report.missed).append(cards[answer.card].name)


def as_csv(event: Event) -> bytes:
    """A row for each player."""
    columns = [_("Name"), _("Table"), _("Stories") if event.kind.true_stories else _("Passages")]
    if event.kind.answers:
        columns += [_("Named"), _("Missed")]

    def cells(report: Report) -> list[str]:
        lists = ["; ".join(report.tables), "\n".join(report.passages)]
        return [report.name, *lists, "; ".join(report.named), "; ".join(report.missed)]

    rows = (dict(zip(columns, cells(report), strict=False)) for report in reports(event))
    return cards_csv.write(columns, rows)
