"""The regions that answer the story on the table: its reactions, its replies, and a title."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from ..regions import Region, Regions, Words
from ..registry import Told
from ..stories.reactions import Reactions, reactions_to
from .chat import Line
from .context import BoardContext

LATEST_REPLIES = 3


class ReactionButtons(Region, frozen=True, kw_only=True):
    template = "games/board/talk/reactions.jinja"
    story: int
    reactions: Reactions
    mine: tuple[str, ...]
    may_react: bool
    may_reply: bool
    #: The screen has room to show who they are.
    on_screen: bool


class Replies(Region, frozen=True):
    template = "games/board/talk/replies.jinja"
    lines: tuple[Line, ...]


class ReplyChoice(Region, frozen=True):
    """The tick box that makes a chat message a reply."""

    template = "games/board/talk/reply_choice.jinja"
    story: Told


class TitleRequest(Region, frozen=True):
    template = "games/board/talk/title_request.jinja"
    story: int


@lru_cache(maxsize=1000)
def stored_reactions(slug: str, revision: int, text_id: int) -> Reactions:
    """Read a text's reactions, once for each revision of its table: each reaction raises it."""
    return reactions_to([text_id])[text_id]


def responses(
    context: BoardContext, story: Told | None, texts: Mapping[int, Words], lines: Sequence[Line]
) -> Regions:
    """A game places `reactions` and `replies` under its story."""
    text = texts.get(story.text) if story else None
    in_view = story and context.view and story.text in context.view.texts
    if not (story and text and in_view) or text.erased or text.hidden:
        return {}
    if context.game.one_device:  # they are in one room
        return {}
    game, info, me = context.game, context.info, context.viewer.number
    may_speak = not (context.on_screen or context.chat.silence)
    replies = [line for line in lines if line.reply_to == story.text and not context.on_screen]
    reactions = stored_reactions(game.slug, game.revision, story.text)
    found: Regions = {
        "reactions": ReactionButtons(
            info,
            story=story.text,
            reactions=reactions,
            mine=tuple(kind for kind, seats in reactions if me in seats),
            may_react=may_speak and me not in (None, story.teller),
            may_reply=may_speak and game.has_chat,
            on_screen=context.on_screen,
        ),
        "replies": Replies(info, tuple(replies[-LATEST_REPLIES:])) if replies else None,
        "reply-choice": ReplyChoice(info, story) if may_speak else None,
    }
    is_blank = not (text.title or text.body or text.recording)
    if is_blank and may_speak and me == story.teller and context.table.kind.true_stories:
        found["reactions"] = TitleRequest(info, story.text)
    return found
