"""The mind of a Storiez bot."""

from lobby.engine.bots import Bot

from . import memory, moves, timing, writing

BOT = Bot(
    haste=timing.haste,
    plan=moves.plan,
    remember=memory.remember,
    rereads=memory.passages_read,
    react=writing.react,
)
