"""A person's part in their games, for the download of their data."""

from typing import Any

from accounts.models import User

from . import texts
from .book import embedded_sound
from .models import Draft, Game
from .people import games_of


def export(user: User) -> dict[str, Any]:
    games = Game.objects.filter(pk__in=games_of(user)).select_related("host").order_by("pk")
    return {"tables": [part_in(game, user) for game in games]}


def part_in(game: Game, user: User) -> dict[str, Any]:
    seat = game.seats.filter(user=user).first()
    messages = game.messages.filter(author=user, event="").order_by("pk")
    return {
        "name": game.title,
        "game": game.kind_slug,
        "status": game.status,
        "created_at": game.created_at,
        "won": bool(seat and seat.won),
        "stories": [
            {
                "title": text.title,
                "body": text.body,
                "recording": text.recording and embedded_sound(text.recording),
                "created_at": text.created_at,
            }
            for text in (texts.told_by(seat) if seat else ())
        ],
        "drafts": list(Draft.objects.filter(seat=seat).values("title", "body")),
        "messages": list(messages.values("body", "sent_at")),
    }
