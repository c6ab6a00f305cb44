"""A person's part in their games, for the download of their data."""

from typing import Any

from accounts.models import User

from . import texts
from .book import embedded_sound
from .models import Draft, Game, Text
from .people import games_of
from .table import Table


def export(user: User) -> dict[str, Any]:
    games = Game.objects.filter(pk__in=games_of(user)).select_related("host").order_by("pk")
    return {"tables": [part_in(game, user) for game in games]}


def part_in(game: Game, user: User) -> dict[str, Any]:
    """What would help in a recall is left out for now: passages, their drafts and hidden chat."""
    seat = game.seats.filter(user=user).first()
    stories = texts.told_by(seat).select_related("recording") if seat else ()
    drafts = Draft.objects.filter(seat=seat) if seat and not texts.tests_memory(game) else ()
    messages = game.messages.filter(author=user, event="").order_by("pk")
    if game.is_running:
        hidden_topic = Table(game).view(seat.number if seat else None).chat.hidden_topic
        messages = messages if hidden_topic is None else messages.exclude(topic=hidden_topic)
    return {
        "name": game.title,
        "game": game.kind_slug,
        "status": game.status,
        "created_at": game.created_at,
        "won": bool(seat and seat.won),
        "stories": [content_of(text) | {"created_at": text.created_at} for text in stories],
        "drafts": [content_of(draft) for draft in drafts],
        "messages": list(messages.values("body", "sent_at")),
    }


def content_of(writing: Text | Draft) -> dict[str, Any]:
    recording = embedded_sound(writing.recording) if writing.recording else None
    return {"title": writing.title, "body": writing.body, "recording": recording}
