"""The regions of Factum's board. `factum.board` fills them from a view."""

from lobby.games.regions import Region, Words

from .rules.state import Choice, Options, Side, Void
from .rules.views import Cast, Reveal


class StageLayout(Region, frozen=True, kw_only=True):
    template = "factum/stage.jinja"
    voided: Void | None
    #: The id of the form that a fresh reveal has pushed down the page.
    jump_to: str | None
    #: The names of the regions that follow.
    order: tuple[str, ...]


class RevealPanel(Region, frozen=True, kw_only=True):
    template = "factum/reveal.jinja"
    number: int
    fresh: bool
    folded_for: str | None


class LastChapter(Region, frozen=True):
    template = "factum/chapter.jinja"
    chapter: Reveal
    won: bool | None


class TurnPanel(Region, frozen=True, kw_only=True):
    template = "factum/turn.jinja"
    step: str
    is_told: bool
    story_card: int | None
    with_teams: bool
    move: str | None


class Story(Region, frozen=True):
    template = "factum/story.jinja"
    teller: int
    text: Words | None


class BestStory(Story, frozen=True):
    template = "factum/best_story.jinja"


class Teams(Region, frozen=True):
    template = "factum/teams.jinja"
    cast: Cast
    my_side: Side | None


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
    can_guess: bool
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
    aside: int | None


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


class Prompts(Region, frozen=True):
    template = "factum/prompts.jinja"
    number: int


class Goal(Region, frozen=True):
    template = "factum/goal.jinja"
    options: Options
    number: int
    holder: int | None
