"""Builds a viewer's regions from their view, and puts them in order."""

from lobby.games.regions import Recorder, Regions, SeatContext, card_pictures

from . import regions
from .rules.state import HAND_SIZE, Reason, Side, Stage
from .rules.views import Reveal, TurnView, View

#: In these stages the last reveal is still news, and is played to a page that has not shown it.
AFTER_A_REVEAL = (Stage.VOLUNTEER, Stage.BALLOT)
ORDER = ("best", "turn", "reactions", "replies", "spotlight", "guess", "ballot", "actions", "move")
TITLE_REASONS = (Reason.TITLE_WON, Reason.TITLE_KEPT, Reason.TITLE_LOST)


def build(view: View, seat: SeatContext) -> Regions:
    found = reveal_regions(view, view.reveal, seat) if view.reveal else {}
    if seat.one_device:  # moves that are made ahead of time would only hold the others up
        ahead = {"add": Stage.ADD, "vote": Stage.BALLOT}
        offers = {k: s for k, s in view.offers.items() if ahead.get(k, view.stage) is view.stage}
        view = view.but(offers=offers)
    if view.outlook.winners is None:
        found |= turn_regions(view, view.turn, seat) if view.turn else {}
        found |= hand_regions(view, seat) if view.hand else {}
        if not (view.turn or view.hand):
            found["spotlight"] = regions.Spotlight(seat.table, None, HAND_SIZE)
            found["move"] = regions.OpenCall(seat.table, view.number)
        if seat.one_device and view.outlook.seat is None:  # the cover needs their room
            found = {n: r for n, r in found.items() if n not in ("spotlight", "move", "ballot")}
    elif title := view.title:
        found["best"] = regions.BestStory(seat.table, title.teller, seat.texts.get(title.story))
    revealed = (laid.card for laid in view.reveal.table) if view.reveal else ()
    found |= card_pictures(
        seat.table, (*view.hand, *(view.turn.table if view.turn else ()), *revealed)
    )
    # The site's reactions go with a story that is on view.
    placed = {*found, *(("reactions", "replies") if "story" in found else ())}
    found["stage"] = regions.StageLayout(
        seat.table,
        voided=view.voided,
        has_news=view.reveal is not None and view.stage in AFTER_A_REVEAL,
        order=tuple(name for name in ORDER if name in placed),
    )
    return found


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
    """The last turn's two shows: the guess and, once its ballot has closed, the crown."""
    for_title = tuple(award for award in reveal.awards if award.reason in TITLE_REASONS)
    for_guess = tuple(award for award in reveal.awards if award not in for_title)
    was_found = reveal.chosen == reveal.story_card
    crown = regions.CrownShow(seat.table, reveal.but(awards=for_title))
    return {
        "history": regions.History(seat.table, fresh=view.stage in AFTER_A_REVEAL),
        "chapter": regions.Result(seat.table, reveal),
        "reveal": regions.RevealShow(seat.table, reveal.but(awards=for_guess, tally=None)),
        "outcome": regions.Outcome(
            seat.table,
            won=did_win(view, reveal),
            tellers_won=was_found == (reveal.cast.guessing is Side.STORYTELLER),
        ),
        "crown": None if view.stage is Stage.BALLOT else crown,
    }


def turn_regions(view: View, turn: TurnView, seat: SeatContext) -> Regions:
    teller = turn.cast.storyteller
    if view.stage is Stage.BALLOT:
        return {"ballot": ballot_panel(view, turn, seat)}
    if view.stage is Stage.TELL:
        return (
            {} if "tell" in view.offers else {"spotlight": regions.Spotlight(seat.table, teller, 1)}
        )
    move = next((kind for kind in ("judge", "choose") if kind in view.offers), None)
    is_guessing = view.stage is Stage.GUESS
    found: Regions = {
        "turn": regions.TurnPanel(
            seat.table,
            step=view.step,
            story_card=None if is_guessing else turn.story_card,
            is_judging=move == "choose",
        ),
        "story": regions.Story(seat.table, teller, seat.texts.get(turn.story)),
    }
    if is_guessing:
        found |= guess_regions(view, turn, seat)
    elif not view.hand:
        found["spotlight"] = regions.Spotlight(seat.table, None, 1 + len(turn.have_added))
    if move:
        found["move"] = regions.Judging(seat.table, view.step, move)
    if "vote" in view.offers:
        found["ballot"] = ballot_panel(view, turn, seat)
    return found


def guess_regions(view: View, turn: TurnView, seat: SeatContext) -> Regions:
    can_guess, count = "guess" in view.offers or seat.one_device, len(turn.table)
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


def hand_layout(view: View, move: str | None) -> str:
    if move == "tell":
        return "writing"
    if move == "add" or view.stage is Stage.VOLUNTEER:
        return "choosing"
    return "stowed" if view.stage in (Stage.GUESS, Stage.BALLOT) else "resting"


def hand_regions(view: View, seat: SeatContext) -> Regions:
    uses: tuple[str, ...] = ("tell", "claim", "add")
    move = next((kind for kind in uses if kind in view.offers), None)
    if move == "add" and view.stage is not Stage.ADD:
        move = "aside"
    prepared, draft = view.prepared, seat.draft
    aside = view.turn.my_aside if view.turn else None
    ready_card = prepared.card if prepared else None
    is_busy = view.outlook.wait is not None and move not in ("claim", "tell")
    found: Regions = {
        "actions": regions.Hand(
            seat.table,
            step=view.step,
            move=move,
            layout=hand_layout(view, move),
            is_busy=is_busy,
            story_card=view.turn.story_card if view.turn and move == "tell" else None,
            aside=aside,
            may_vote_ahead="vote" in view.offers and view.stage is not Stage.BALLOT,
        ),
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
            is_writing=bool(draft and (draft.body or draft.recording) and not is_busy),
        )
        shown = draft or (seat.texts.get(prepared.story) if prepared else None)
        may_speak = seat.table.live and move == "tell"
        found["draft"] = regions.DraftFields(
            seat.table,
            seat.draft_slot,
            shown,
            may_speak,
            is_for_later=move not in ("claim", "tell"),
        )
        found["recorder"] = Recorder(seat.table, shown)
    return found
