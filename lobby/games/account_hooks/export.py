"""A person's part in their games, for the download of their data."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet
from django.utils.functional import lazy

from accounts.models import User

from ..models import Draft, Game, Message, Reaction, Seat, Text
from ..stories import access
from ..stories.book import embedded_sound
from .memberships import games_of

# Read only when the JSON encoder comes to it, so that one recording at a time is in memory.
lazy_sound = lazy(embedded_sound, str)


def export(user: User) -> dict[str, Any]:
    return {"tables": parts_in(Game.objects.filter(pk__in=games_of(user)), user)}


def part_in(game: Game, user: User) -> dict[str, Any]:
    return parts_in(Game.objects.filter(pk=game.pk), user)[0]


def parts_in(games: QuerySet[Game], user: User) -> list[dict[str, Any]]:
    """The user's part in each of their games, read with the same few queries for any number."""
    # The games come after their words, so that no word is newer than the state that may hide it.
    own = {"seat__user": user, "seat__game__in": games}
    stories, messages = defaultdict(list), defaultdict(list)
    for text in Text.objects.filter(**own, erased=False).select_related("recording").order_by("pk"):
        stories[text.seat_id].append(text)
    drafts = {d.seat_id: d for d in Draft.objects.filter(**own).select_related("recording")}
    # What was told on their device is theirs to keep, once the game is over.
    on_device = defaultdict(list)
    shared = games.filter(one_device=True, host=user, status=Game.Status.FINISHED)
    told_there = Text.objects.filter(seat__game__in=shared, erased=False).order_by("pk")
    for text in told_there.select_related("recording", "seat"):
        on_device[text.seat.game_id].append(text)
    said = Message.objects.filter(game__in=games, author=user, event__in=("", "host_message"))
    for message in said.order_by("pk"):
        messages[message.game_id].append(message)
    reactions = defaultdict(list)
    for game_id, kind in (
        Reaction.objects.filter(**own).order_by("pk").values_list("seat__game", "kind")
    ):
        reactions[game_id].append(kind)
    seats = {seat.game_id: seat for seat in user.seats.filter(game__in=games)}
    states = dict(games.filter(status=Game.Status.RUNNING).values_list("pk", "state"))

    parts = []
    for game in games.select_related("host").defer("state").order_by("pk"):
        seat = seats.get(game.pk)
        told, draft = (stories[seat.pk], drafts.get(seat.pk)) if seat else ([], None)
        told = on_device.get(game.pk, told)
        part = part_of(game, states.get(game.pk), seat, told, draft, messages[game.pk])
        parts.append(part | {"reactions": reactions[game.pk]})
    return parts


def part_of(
    game: Game,
    running_state: Any,
    seat: Seat | None,
    stories: list[Text],
    draft: Draft | None,
    messages: list[Message],
) -> dict[str, Any]:
    """One seat's part in its game.

    While a game tests memory, its covered texts, drafts and hidden chat are left out.
    """
    if running_state:
        rules = game.kind.rules
        state = rules.load(running_state)
        hidden_topic = rules.view(state, seat.number if seat else None).chat.hidden_topic
        messages = [message for message in messages if message.topic != hidden_topic]
        if access.tests_memory(game):
            revealed = {text for chapter in rules.chapters(state) for text in chapter.texts}
            stories, draft = [text for text in stories if text.pk in revealed], None
    return {
        "name": game.title,
        "game": game.kind_slug,
        "status": game.status,
        "created_at": game.created_at,
        "won": bool(seat and seat.won),
        "stories": [content_of(text) | {"created_at": text.created_at} for text in stories],
        "drafts": [content_of(draft)] if draft else [],
        "messages": [{"body": message.body, "sent_at": message.sent_at} for message in messages],
    }


def content_of(writing: Text | Draft) -> dict[str, Any]:
    content = {"title": writing.title, "body": writing.body}
    if writing.recording and writing.recording.is_missing:
        return content | {"recording": None, "recording_missing": True}
    return content | {"recording": lazy_sound(writing.recording) if writing.recording else None}
