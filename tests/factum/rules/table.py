from factum.rules import moves
from factum.rules.state import Choice, Side
from lobby.engine.simulator import numbered_deck
from lobby.engine.values import Setup
from tests.lobby.engine.driver import LIVE, Driver

NEW, REIGNING = Choice.NEW, Choice.REIGNING
STAGES = ("volunteer", "tell", "judge", "choose", "add", "guess", "ballot")


class Table(Driver):
    slug = "factum"

    def __init__(self, players=6, pace=LIVE, cards=100, seed=0, **options):
        super().__init__(Setup(players, pace, numbered_deck({"": cards}), options), seed)

    def hand(self, seat):
        return self.view(seat).hand

    def set_scores(self, *scores):
        self.state = self.state.but(scores=scores)

    def claim(self, seat, text=None):
        self.move(seat, moves.Claim, self.hand(seat)[0], text)

    def prepare(self, seat, text, place=0):
        self.move(seat, moves.Prepare, self.hand(seat)[place], text)

    def add(self, seat):
        self.move(seat, moves.Add, self.hand(seat)[0])

    def guess(self, seats, card):
        for seat in seats:
            self.move(seat, moves.Guess, card)

    def agree_on(self, card):
        self.guess(self.guessers[: len(self.guessers) // 2 + 1], card)

    def until(self, stage, teller=0, guessing=Side.JUDGE, right=True):
        """Play the turn on, up to a stage."""
        attempt = self.step
        while self.step == attempt and STAGES.index(self.stage) < STAGES.index(stage):
            seat = next(iter(self.waits))
            match self.stage:
                case "volunteer":
                    self.claim(teller)
                case "tell":
                    self.move(seat, moves.Tell, 100 + self.view().number)
                case "judge":
                    self.move(seat, moves.ClaimJudge)
                case "choose":
                    self.move(seat, moves.Choose, guessing)
                case "add":
                    self.add(seat)
                case "guess":
                    self.agree_on(self.story_card if right else self.decoys[0])
        return self

    def vote(self, *choices):
        """Close the ballot with these votes. The other voters abstain."""
        for seat, choice in zip(list(self.waits), choices, strict=False):
            self.move(seat, moves.Vote, choice)
        if self.stage == "ballot":
            self.move_on()

    def play_turn(self, teller, *ballots, **how):
        self.until("ballot", teller, **how)
        if self.stage == "ballot":
            self.vote(*ballots)
        return self

    def card_of(self, seat):
        return self.view(seat).turn.my_added

    @property
    def step(self):
        return self.view().step

    @property
    def cast(self):
        return self.view().turn.cast

    @property
    def story_card(self):
        return self.view(self.cast.storyteller).turn.story_card

    @property
    def decoys(self):
        return [card for card in self.view().turn.table if card != self.story_card]

    @property
    def guessers(self):
        cast = self.cast
        team = cast.judge_team if cast.guessing == "judge" else cast.storyteller_team
        captains = (cast.storyteller, cast.judge)
        return [s for s in team if s not in captains and self.presence[s] == "present"]

    @property
    def confusers(self):
        cast = self.cast
        return list(cast.storyteller_team if cast.guessing == "judge" else cast.judge_team)
