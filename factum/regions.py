"""The regions of Factum's board. `factum.board` fills them from a view."""

from lobby.games.regions import Region, Words

from .rules.state import Choice, Void
from .rules.views import Reveal


class StageLayout(Region, frozen=True, kw_only=True):
    template = "factum/stage.jinja"
    voided: Void | None
    has_news: bool
    #: The names of the regions that follow.
    order: tuple[str, ...]


class History(Region, frozen=True):
    template = "factum/results/history.jinja"
    fresh: bool


class Result(Region, frozen=True):
    """Who was fooled, and the reason for each point."""

    template = "factum/results/result.jinja"
    chapter: Reveal


class RevealShow(Result, frozen=True):
    template = "factum/results/reveal.jinja"


class CrownShow(Result, frozen=True):
    template = "factum/results/crown.jinja"


class Outcome(Region, frozen=True, kw_only=True):
    template = "factum/results/outcome.jinja"
    won: bool | None
    tellers_won: bool


class TurnPanel(Region, frozen=True, kw_only=True):
    template = "factum/turn.jinja"
    step: str
    story_card: int | None
    is_judging: bool


class Spotlight(Region, frozen=True):
    """The storyteller and the cards that lie face down, while there is little else to look at."""

    template = "factum/spotlight.jinja"
    teller: int | None
    face_down: int


class Judging(Region, frozen=True):
    template = "factum/judging.jinja"
    step: str
    move: str


class Story(Region, frozen=True):
    template = "factum/story.jinja"
    teller: int
    text: Words | None


class BestStory(Story, frozen=True):
    template = "factum/results/best_story.jinja"


class Guessing(Region, frozen=True, kw_only=True):
    template = "factum/guess.jinja"
    step: str
    count: int
    can_guess: bool


class LaidCard(Region, frozen=True, kw_only=True):
    """A card on the table. It is a region of its own, since a vote changes only one or two."""

    template = "factum/laid_card.jinja"
    card: int
    voters: tuple[int, ...]
    is_real: bool
    is_mine: bool
    is_my_guess: bool


class BallotPanel(Region, frozen=True, kw_only=True):
    template = "factum/ballot.jinja"
    step: str
    is_open: bool
    can_vote: bool
    my_ballot: Choice | None
    teller: int
    story: Words | None
    holder: int
    reigning: Words | None


class Hand(Region, frozen=True, kw_only=True):
    template = "factum/hand.jinja"
    step: str
    #: What the hand is for just now: "tell", "claim", "add", "aside", or nothing.
    move: str | None
    #: Its class: "choosing", "resting" below the story, "stowed" out of sight, or "writing".
    layout: str
    #: Whether this seat must move now, so that what can be done ahead would be in the way.
    is_busy: bool
    story_card: int | None
    aside: int | None
    may_vote_ahead: bool


class HandCards(Region, frozen=True, kw_only=True):
    template = "factum/hand_cards.jinja"
    hand: tuple[int, ...]
    aside: int | None
    ready_card: int | None


class Composer(Region, frozen=True, kw_only=True):
    template = "factum/composer.jinja"
    telling: bool
    claiming: bool
    ready_card: int | None
    draft_slot: str
    is_writing: bool


class DraftFields(Region, frozen=True):
    template = "factum/draft.jinja"
    draft_slot: str
    draft: Words | None
    may_speak: bool
    is_for_later: bool


class Prompts(Region, frozen=True):
    template = "factum/prompts.jinja"
    number: int


class OpenCall(Prompts, frozen=True):
    """The prompts, laid out for a whole room."""

    template = "factum/open_call.jinja"
