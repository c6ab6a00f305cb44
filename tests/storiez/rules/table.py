from lobby.engine.simulator import numbered_deck
from lobby.engine.values import Setup
from storiez.rules import moves
from tests.lobby.engine.driver import LIVE, Driver


class Table(Driver):
    slug = "storiez"

    def __init__(self, players=4, pace=LIVE, deck=(10, 50), first=0, seed=0, **options):
        cards = numbered_deck(dict(zip(("theme", "subject"), deck, strict=True)))
        super().__init__(Setup(players, pace, cards, options, first), seed)

    def give_rewards(self, *counts):
        subjects = iter(self.state.subjects)
        rewards = tuple(tuple(next(subjects) for _ in range(count)) for count in counts)
        self.state = self.state.but(rewards=rewards, subjects=tuple(subjects))

    def catch_up(self, seat):
        """Returns the cards that were shown."""
        shown = []
        while catch_up := self.view(seat).catch_up:
            shown.append(catch_up.passage.card)
            self.move(seat, moves.Cover)
        return shown

    def turn_card(self):
        if self.stage == "theme":
            self.move(self.active, moves.Announce, 100)
        self.catch_up(self.active)
        self.move(self.active, moves.TurnCard)
        return self

    def tell(self, cards):
        """The passage at each place, counted from 1, is text 100 and that number."""
        for _ in range(cards):
            self.turn_card().move(self.active, moves.Write, 100 + self.view().count)
        return self

    def end(self):
        self.catch_up(self.active)
        self.move(self.active, moves.EndStory)
        return self

    def recall(self, cards):
        """Tell a story and end it. At a live table, start the timer."""
        if self.tell(cards).end().stage == "ready":
            self.move(self.active, moves.StartTimer)
        return self

    def name(self, seats, card):
        for seat in seats:
            self.move(seat, moves.Name, card)

    def agree_on(self, *cards):
        for card in cards:
            namers = list(self.waits)
            self.name(namers[: len(namers) // 2 + 1], card)

    def start_list(self, seat, *cards):
        self.catch_up(seat)
        self.move(seat, moves.StartTimer)
        for card in cards:
            self.name([seat], card)

    def hand_in(self, seat, *cards):
        self.start_list(seat, *cards)
        self.move(seat, moves.HandIn)

    def answer(self, right):
        """All recallers give the same answer, at either pace."""
        cards = self.pile if right else [self.wrong]
        if self.stage == "recall":
            self.agree_on(*cards)
        else:
            for seat in self.waits:
                self.hand_in(seat, *cards)
        return self

    @property
    def active(self):
        return self.view().active

    @property
    def pile(self):
        return [passage.card for passage in self.state.round.pile]

    @property
    def wrong(self):
        return self.state.subjects[-1]

    @property
    def last_round(self):
        return self.record()["rounds"][-1]
