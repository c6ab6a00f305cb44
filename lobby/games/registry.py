"""The games on this site. Each registers itself from its AppConfig; this package names none."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext, gettext_lazy

from lobby.decks import needs

if TYPE_CHECKING:
    from django.forms import Form
    from django_stubs_ext import StrOrPromise

    from lobby.decks.editions import Face
    from lobby.engine.bots import Bot
    from lobby.engine.contract import Rules
    from lobby.engine.log import Played
    from lobby.engine.values import Move

    from .forms.moves import MoveForm
    from .regions import Regions, SeatContext

    Words = Mapping[str, StrOrPromise]

CHAT_IS_HIDDEN = gettext_lazy("Some of the chat is hidden for now.")


class Guidance(NamedTuple):
    """What is going on, and what this viewer should do about it."""

    headline: str
    advice: str = ""
    hint: str = ""


class MovingOn(NamedTuple):
    """What it would do if the host moved on now, in a sentence or two."""

    effect: str
    #: The seat that may be telling something aloud, and what it would do to count that as told.
    teller: int | None = None
    effect_if_told: str = ""


class Honour(NamedTuple):
    """A title that some seats have earned by the end of a game, and the fact behind it."""

    title: str
    seats: tuple[int, ...]
    reason: str


class Team(NamedTuple):
    """Seats that play together in this turn, and their job in a word or two."""

    name: str
    seats: tuple[int, ...]
    job: str = ""


class Told(NamedTuple):
    """A story or passage: the id of its text, and its teller's seat."""

    text: int
    teller: int


class TurnSummary(NamedTuple):
    """What the site shows of a turn around the game's own stage. All of it is public."""

    title: str = ""  # such as "Turn 3"
    goal: str = ""
    #: The names of a turn's stages, and the place of the present one among them.
    stages: tuple[str, ...] = ()
    stage: int = 0
    teams: tuple[Team, ...] = ()
    #: By seat, such as "judge".
    roles: Mapping[int, str] = {}
    #: The seats that have made this stage's move.
    done: tuple[int, ...] = ()
    crowned: int | None = None
    #: The seat that everyone knows to be telling. No other's typing is ever shown.
    writer: int | None = None
    #: What players may react and reply to.
    story: Told | None = None


class OneDevice(NamedTuple):
    """How a game is played on one device."""

    #: Whether views hold secrets. If not, the device always shows the awaited seat's.
    has_secrets: bool
    #: In place of the game's `guide`. A view with no seat is what the whole room sees.
    guide: Callable[[Any, Sequence[str]], Guidance]
    #: The options that are fixed there.
    options: Mapping[str, Any] = {}
    #: Given an onlooker's view: whether the awaited seats make one move between them, in the open.
    is_joint: Callable[[Any], bool] = lambda view: False


class Answer(NamedTuple):
    """A card that a player was asked to name, and whether they did."""

    seat: int
    card: int
    is_right: bool


def stage_ends(view: Any, names: Sequence[str]) -> MovingOn:
    return MovingOn(gettext("Ends this stage now, for everyone."))


@dataclass(frozen=True)
class Length:
    """About how long a game takes, at each pace."""

    words: str  # such as "13 turns"
    live: timedelta
    slow: timedelta


@dataclass(frozen=True, kw_only=True)
class GameKind:
    """A game as the site needs it. Its templates are in the folder named by `slug`."""

    slug: str
    name: str
    tagline: StrOrPromise
    rules: Rules[Any, Any]
    bot: Bot
    options_form: type[Form]
    #: The options that differ in a short game, and in practice, and how many play in practice.
    short_options: Mapping[str, Any]
    practice_options: Mapping[str, Any]
    practice_players: int
    #: About how long a game takes, given its options and its number of players.
    length: Callable[[Mapping[str, Any], int], Length]
    #: True stories are their tellers': each is shared only if its teller agrees.
    true_stories: bool
    move_forms: Mapping[str, type[MoveForm]]
    #: Given a view and the players' names.
    guide: Callable[[Any, Sequence[str]], Guidance]
    #: Builds a viewer's "stage", and the regions in its slots, from their view. Without this,
    #: `board.legacy` renders the game's `stage.jinja`.
    regions: Callable[[Any, SeatContext], Regions] | None = None
    #: Given an onlooker's view and the players' names.
    summarise: Callable[[Any, Sequence[str]], TurnSummary] = lambda view, names: TurnSummary()
    #: What has happened lately, for a turn mail, given the same. It holds no story or card.
    recap: Callable[[Any, Sequence[str]], str] = lambda view, names: ""
    #: The seconds that a live table needs to watch a reveal, given an onlooker's views before and
    #: after a move. The next clock and the bots allow for them.
    time_to_watch: Callable[[Any, Any], int] = lambda before, after: 0
    #: Whether the game has the template `example.html`, an example turn.
    has_example: bool = False
    #: Jinja filters, for the templates in this game's folder alone.
    filters: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    #: The words for the codes in the rules' waits, refusals and silences.
    wants: Words
    refusals: Words
    silences: Words
    #: Stands under the chat while a view hides a topic.
    hidden_chat_note: StrOrPromise = CHAT_IS_HIDDEN
    #: Names the text that this view's seat could be typing. A new name begins an empty draft.
    draft_slot: Callable[[Any], str | None]
    #: The cards to offer for what a player has typed.
    suggest: Callable[[Mapping[int, Face], str], Sequence[Face]] = lambda cards, typed: ()
    #: Whether a table with these options offers any.
    suggests: Callable[[Mapping[str, Any]], bool] = lambda options: True
    #: The cards that a view or a chapter shows, which a player can therefore report.
    cards_in: Callable[[Any], Iterable[int | None]] = lambda shown: ()
    #: The move that takes back a text, if this view's seat has left it to be played later.
    take_back: Callable[[Any, int], Move | None] = lambda view, text_id: None
    #: Given any view and the players' names. None if moving on would change nothing.
    moving_on: Callable[[Any, Sequence[str]], MovingOn | None] = stage_ends
    #: What players should be warned of, given an onlooker's views before and after an event, and
    #: the players' names. The site itself says if the game ends or the table falls asleep.
    foresee: Callable[[Any, Any, Sequence[str]], Sequence[str]] = lambda before, after, names: ()
    #: Given all the chapters, and the seats that have stayed to the end.
    honours: Callable[[Any, Collection[int]], Iterable[Honour]] = lambda chapters, seats: ()
    #: Without this, the game is not offered on one device.
    one_device: OneDevice | None = None
    #: For an event's report, given all the chapters and the log's moves in their order.
    answers: Callable[[Any, Sequence[Played]], Iterable[Answer]] | None = None
    #: Asked of the host at the start, if it matters who goes first.
    first_player_question: StrOrPromise | None = None
    card_kinds: Words
    named_kind: str | None = None
    #: The width and height of a kind's word cards, if not those of a playing card.
    card_shapes: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    starter_folder: Path
    #: Further decks that come with the game. New tables mix them with its first.
    more_starters: Sequence[needs.StarterDeck] = ()
    #: A folder with the starter cards' texts in other languages, each as CODE/cards.csv.
    starter_translations: Path | None = None
    #: Files in `starter_folder` to show visitors. Never a deck's cards, which may be private.
    showcase: Sequence[str]
    #: A static PNG or JPEG of 1200 by 630, for a chat app's preview of a link.
    preview: str = ""
    #: Static files. The stylesheets follow the site's own on every page that is about this game.
    stylesheets: Sequence[str] = ()
    #: Static JavaScript modules for the table and the shared screen, run before the site's own.
    scripts: Sequence[str] = ()

    def template(self, name: str) -> str:
        return f"{self.slug}/{name}.html"

    def piece(self, name: str) -> str:
        return f"{self.slug}/{name}.jinja"


GAMES: dict[str, GameKind] = {}


def register(kind: GameKind) -> None:
    """Add a game to the site. Call this from its `AppConfig.ready()`."""
    GAMES[kind.slug] = kind
    needs.register(
        needs.DeckNeeds(
            game=kind.slug,
            game_name=kind.name,
            kinds=kind.card_kinds,
            named_kind=kind.named_kind,
            shapes=kind.card_shapes,
            min_players=kind.rules.min_players,
            max_players=kind.rules.max_players,
            cards_needed=kind.rules.cards_needed,
            starter_folder=kind.starter_folder,
            more_starters=kind.more_starters,
            starter_translations=kind.starter_translations,
        )
    )
