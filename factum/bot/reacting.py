"""A bot's reaction to a person's story. The story is true, so a bot is slow to laugh."""

from random import Random

from . import files, meaning

SAD = {"grief", "gloom", "loneliness", "farewell"}
FUNNY = {"absurdity", "blunder", "chaos"}


def react(story: str, rng: Random, language: str = "en") -> str:
    """A story that it cannot read, such as a recorded one, gets sympathy as a sad one does."""
    ideas = meaning.ideas_in(story, files.spoken(language)).keys()
    if not ideas or ideas & SAD:
        return "aww"
    return rng.choice(["ha", "wow"] if ideas & FUNNY else ["aww", "wow"])
