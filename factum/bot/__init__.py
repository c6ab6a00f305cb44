"""The mind of a Factum bot."""

from lobby.engine.bots import Bot

from . import moves, reacting, telling, timing

BOT = Bot(
    haste=timing.haste,
    plan=moves.plan,
    remember=telling.remember,
    react=reacting.react,
    react_in=reacting.react,
)
