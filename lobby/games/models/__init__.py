from .game import Game, Seat, new_seed, new_slug, new_token
from .progress import LastSweep, Move, Timer
from .reactions import Reaction
from .words import Draft, Message, Recording, Text, recordings_storage

__all__ = [
    "Draft",
    "Game",
    "LastSweep",
    "Message",
    "Move",
    "Reaction",
    "Recording",
    "Seat",
    "Text",
    "Timer",
    "new_seed",
    "new_slug",
    "new_token",
    "recordings_storage",
]
