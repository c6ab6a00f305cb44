"""The regions of Storiez's board. `storiez.board` fills them from a view."""

from lobby.decks.editions import Face
from lobby.engine.values import Pick
from lobby.games.regions import Region, Words

from .rules.state import Passage
from .rules.views import Tale


class StageLayout(Region, frozen=True, kw_only=True):
    template = "storiez/stage.jinja"
    number: int
    is_running: bool
    has_news: bool


class History(Region, frozen=True):
    template = "storiez/history.jinja"
    fresh: bool


class DrawPile(Region, frozen=True):
    template = "storiez/draw_pile.jinja"


class LastTale(Region, frozen=True):
    template = "storiez/last_tale.jinja"
    chapter: Tale
    #: The id and the words of each of its texts.
    passages: tuple[tuple[int | None, Words | None], ...]


class Theme(Region, frozen=True, kw_only=True):
    template = "storiez/theme.jinja"
    card: int
    fresh: bool
    is_announced: bool
    text: Words | None


class Pile(Region, frozen=True, kw_only=True):
    """The top card, and the latest passage."""

    template = "storiez/pile.jinja"
    card: int
    count: int
    teller: int | None
    text: Words | None


class CatchUp(Region, frozen=True, kw_only=True):
    """A card that was covered while this seat was not looking."""

    template = "storiez/catch_up.jinja"
    place: int
    count: int
    passage: Passage
    text: Words | None


class Places(Region, frozen=True):
    template = "storiez/places.jinja"
    #: Each place in the pile: its number, the card named for it, and whether it is answered.
    places: tuple[tuple[int, int | None, bool], ...]


class Cover(Region, frozen=True):
    template = "storiez/cover.jinja"
    step: str


class Composer(Region, frozen=True, kw_only=True):
    template = "storiez/composer.jinja"
    move: str
    step: str
    draft_slot: str
    draft: Words | None


class Turning(Region, frozen=True, kw_only=True):
    template = "storiez/turning.jinja"
    step: str
    can_turn: bool
    can_end: bool


class Naming(Region, frozen=True, kw_only=True):
    template = "storiez/naming.jinja"
    #: The kind and the step of each move that is open to this seat.
    offered: tuple[tuple[str, str], ...]
    is_listing: bool
    place: int
    count: int
    proposals: tuple[Pick, ...]
    my_proposal: int | None
    refused_name: str
    suggestions: tuple[Face, ...]
    suggests: bool = True


class Aloud(Region, frozen=True):
    """On one device: the end of a passage that is told aloud."""

    template = "storiez/aloud.jinja"
    move: str
    step: str


class SelfMarked(Region, frozen=True, kw_only=True):
    """One card of a self-marked recall, beside the sand timer."""

    template = "storiez/self_marked.jinja"
    place: int
    count: int
    card: int | None
    seconds: int
    is_running: bool


class Marking(Region, frozen=True):
    template = "storiez/marking.jinja"
    step: str
    is_flipped: bool
