"""Builds a viewer's regions from their view, and puts them in order."""

from lobby.games.regions import Recorder, Regions, SeatContext

from . import regions
from .rules.state import Reason, Side, Stage
from .rules.views import Reveal, TurnView, View

#: In these stages the last reveal is still news, and stands open.
AFTER_A_REVEAL = (Stage.VOLUNTEER, Stage.BALLOT)


def build(view: View, seat: SeatContext) -> Regions:
    found = reveal_regions(view, view.reveal, seat) if view.reveal else {}
    if view.outlook.winners is None:
        holder = view.title.teller if view.title else None
        found["goal"] = regions.Goal(seat.table, view.options, view.number, holder)
        found |= turn_regions(view, view.turn, seat) if view.turn else {}
        found |= hand_regions(view, seat) if view.hand else {}
    elif title := view.title:
        found["best"] = regions.BestStory(seat.table, title.teller, seat.texts.get(title.story))
    must_jump = view.reveal and view.stage in AFTER_A_REVEAL and view.outlook.wait
    found["stage"] = regions.StageLayout(
        seat.table,
        voided=view.voided,
        jump_to=("ballot" if view.turn else "hand") if must_jump else None,
        order=order(view),
    )
    return found


def order(view: View) -> tuple[str, ...]:
    if view.outlook.winners is not None:
        return ("best", "reveal")
    if view.stage is Stage.BALLOT:
        return ("reveal", "ballot", "actions", "goal")
    teams = () if teams_come_first(view) else ("teams",)
    return ("reveal", "turn", "guess", "actions", "ballot", *teams, "goal")


def teams_come_first(view: View) -> bool:
    """Whether the teams are listed above the cards.

    Once the teams have their jobs, their names must not stand between a story and the cards.
    """
    is_listening = view.stage is Stage.TELL and "tell" not in view.offers
    return not view.hand or is_listening or view.stage in (Stage.JUDGE, Stage.CHOOSE)


def did_win(view: View, reveal: Reveal) -> bool | None:
    """Whether this viewer's team won the turn. None for someone who was on neither team."""
    seat, cast = view.outlook.seat, reveal.cast
    if seat not in cast.storyteller_team + cast.judge_team:
        return None
    return any(award.seat == seat and award.reason is Reason.TEAM for award in reveal.awards)


def side_of(view: View, turn: TurnView) -> Side | None:
    teams = {Side.STORYTELLER: turn.cast.storyteller_team, Side.JUDGE: turn.cast.judge_team}
    return next((side for side, team in teams.items() if view.outlook.seat in team), None)


def reveal_regions(view: View, reveal: Reveal, seat: SeatContext) -> Regions:
    wait = view.outlook.wait
    return {
        "reveal": regions.RevealPanel(
            seat.table,
            number=reveal.number,
            fresh=view.stage in AFTER_A_REVEAL,
            folded_for=wait.what if wait else None,
        ),
        "chapter": regions.LastChapter(seat.table, reveal, did_win(view, reveal)),
    }


def turn_regions(view: View, turn: TurnView, seat: SeatContext) -> Regions:
    if view.stage is Stage.BALLOT:
        return {"ballot": ballot_panel(view, turn, seat)}
    is_told, is_guessing = view.stage is not Stage.TELL, view.stage is Stage.GUESS
    story = regions.Story(seat.table, turn.cast.storyteller, seat.texts.get(turn.story))
    return {
        "turn": regions.TurnPanel(
            seat.table,
            step=view.step,
            is_told=is_told,
            story_card=None if is_guessing else turn.story_card,
            with_teams=teams_come_first(view),
            move=next((kind for kind in ("judge", "choose") if kind in view.offers), None),
        ),
        "story": story if is_told else None,
        "teams": regions.Teams(seat.table, turn.cast, side_of(view, turn)),
        **(guess_regions(view, turn, seat) if is_guessing else {}),
        "ballot": ballot_panel(view, turn, seat) if "vote" in view.offers else None,
    }


def guess_regions(view: View, turn: TurnView, seat: SeatContext) -> Regions:
    can_guess, count = "guess" in view.offers, len(turn.table)
    found: Regions = {
        "guess": regions.Guessing(seat.table, step=view.step, count=count, can_guess=can_guess)
    }
    for place, card in enumerate(turn.table):
        voters = tuple(guess.seat for guess in turn.guesses if guess.card == card)
        found[f"laid-{place}"] = regions.LaidCard(
            seat.table,
            card=card,
            voters=voters,
            is_real=card == turn.story_card,
            is_mine=card == turn.my_added,
            can_guess=can_guess,
            is_my_guess=view.outlook.seat in voters,
        )
    return found


def ballot_panel(view: View, turn: TurnView, seat: SeatContext) -> regions.BallotPanel | None:
    if view.title is None:
        return None
    return regions.BallotPanel(
        seat.table,
        step=view.step,
        is_open=view.stage is Stage.BALLOT,
        can_vote="vote" in view.offers,
        my_ballot=turn.my_ballot,
        teller=turn.cast.storyteller,
        story=seat.texts.get(turn.story),
        holder=view.title.teller,
        reigning=seat.texts.get(view.title.story),
    )


def hand_regions(view: View, seat: SeatContext) -> Regions:
    uses: tuple[str, ...] = ("tell", "claim", "add")
    move = next((kind for kind in uses if kind in view.offers), None)
    if move == "add" and view.stage is not Stage.ADD:
        move = "aside"
    prepared, draft = view.prepared, seat.draft
    aside = view.turn.my_aside if view.turn else None
    ready_card = prepared.card if prepared else None
    found: Regions = {
        "actions": regions.Hand(seat.table, step=view.step, move=move, aside=aside),
        "cards": regions.HandCards(seat.table, hand=view.hand, aside=aside, ready_card=ready_card),
    }
    if move in ("claim", "tell"):
        found["prompts"] = regions.Prompts(seat.table, view.number)
    if seat.draft_slot:
        found["composer"] = regions.Composer(
            seat.table,
            telling=move == "tell",
            claiming=move == "claim",
            ready_card=ready_card,
            draft_slot=seat.draft_slot,
            is_writing=bool(draft and (draft.body or draft.recording)),
        )
        shown = draft or (seat.texts.get(prepared.story) if prepared else None)
        may_speak = seat.table.live and move == "tell"
        found["draft"] = regions.DraftFields(seat.table, seat.draft_slot, shown, may_speak)
        found["recorder"] = Recorder(seat.table, shown)
    return found
