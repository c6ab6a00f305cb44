"""Plays games by the rules alone, with bots in some seats and scripted people in the others."""

import csv
import json
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import pytest

from lobby.engine.bots import Haste, Sight
from lobby.engine.values import CardRef, Pace, Setup

ROOT = Path(__file__).parents[2]
LONGEST_GAME = 20_000


def slow(values):
    """Parameters for big tables, whose whole games take long to play."""
    return [pytest.param(value, marks=pytest.mark.slow) for value in values]


@dataclass(frozen=True)
class Card:
    name: str
    description: str = ""
    kind: str = ""


def starter_rows(game, folders=("cards", "second_deck")):
    sheets = ((ROOT / game / folder / "cards.csv").read_text("utf-8") for folder in folders)
    return [row for sheet in sheets for row in csv.DictReader(sheet.splitlines())]


def starter_deck(game):
    rows = enumerate(starter_rows(game), 1)
    return {n: Card(row["name"], row["description"], row["kind"]) for n, row in rows}


def wordless_deck(game):
    return {n: Card(f"IMG_{2000 + n}", kind=card.kind) for n, card in starter_deck(game).items()}


@dataclass(frozen=True)
class Made:
    """A bot's move, with the view that it answered."""

    seat: int
    view: Any
    haste: Haste
    move: Any
    text: str | None


class BotTable:
    """Keeps the platform's side of the bots' contract. No deadline ever passes."""

    def __init__(
        self, rules, bot, deck, players, people=(), pace=Pace.LIVE, seed=0, language="en", **options
    ):
        self.rules, self.bot, self.deck, self.language = rules, bot, deck, language
        self.rng = Random(seed)
        self.bots = frozenset(range(players)) - set(people)
        self.memories = {seat: {} for seat in self.bots}
        self.views, self.texts, self.made = {}, {}, []
        cards = tuple(CardRef(n, card.kind) for n, card in deck.items())
        self.become(rules.start(Setup(players, pace, cards, options), self.rng))

    def become(self, state):
        self.state = state
        for seat in sorted(self.bots):
            view = self.rules.view(state, seat)
            if view != self.views.get(seat):
                self.views[seat] = view
                memory = self.bot.remember(self.memories[seat], view, self.rng)
                if memory != self.memories[seat]:
                    self.memories[seat] = json.loads(json.dumps(memory))

    def play(self, seat, move, text=None):
        if text is not None:
            move = move.but(text=self.store(text))
        self.become(self.rules.apply(self.state, seat, move, self.rng))

    def store(self, text):
        self.texts[len(self.texts) + 1] = text
        return len(self.texts)

    def happen(self, event):
        self.become(self.rules.handle(self.state, event, self.rng))

    def hastes(self):
        """The bots that want to move, and how soon."""
        wishes = {seat: self.bot.haste(view, self.bots) for seat, view in self.views.items()}
        return {seat: haste for seat, haste in wishes.items() if haste}

    def plan(self, seat):
        view = self.views[seat]
        texts = {n: self.texts[n] for n in view.texts if n is not None}
        memory = self.memories[seat]
        sight = Sight(
            view=view,
            cards=self.deck,
            texts=texts,
            bots=self.bots,
            memory=memory,
            language=self.language,
        )
        return self.bot.plan(sight, self.rng)

    def move_bot(self, seat):
        plan = self.plan(seat)
        haste = self.bot.haste(self.views[seat], self.bots)
        self.made.append(Made(seat, self.views[seat], haste, plan.move, plan.text))
        self.play(seat, plan.move, plan.text)

    def move_person(self, seat):
        text = self.store("I was nervous on my first day, and got lost.")
        self.play(seat, self.rules.improvise(self.state, seat, text, self.rng))

    def step(self):
        """One move by a bot that wants to or a person who is waited for, in any order."""
        people = [w.seat for w in self.rules.waiting(self.state) if w.seat not in self.bots]
        movers = [*self.hastes(), *people]
        assert movers, f"Only a deadline would move this on: {self.state}"
        seat = self.rng.choice(movers)
        (self.move_bot if seat in self.bots else self.move_person)(seat)

    def run(self, until=lambda state: False):
        for _ in range(LONGEST_GAME):
            if self.state.over or until(self.state):
                return self
            self.step()
        raise AssertionError("The game goes round in circles.")

    def let_bots_move(self, until=lambda state: False):
        """The people do nothing."""
        for _ in range(LONGEST_GAME):
            if until(self.state) or not (hastes := self.hastes()):
                return self
            self.move_bot(self.rng.choice(list(hastes)))
        raise AssertionError("The bots go round in circles.")

    def moves(self, kind):
        return [made for made in self.made if made.move.kind == kind]
