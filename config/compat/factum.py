"""Released functions of `factum.board`, which gave a template and its values for each part."""

from collections.abc import Hashable, Iterator, Mapping

from factum.board import did_win, side_of
from factum.rules.state import Stage
from factum.rules.views import TurnView, View
from lobby.games.regions import Words

Part = tuple[str, dict[str, Hashable]]
Texts = Mapping[int | None, Words]


def arrange(
    view: View, texts: Texts, draft_slot: str | None, draft: Words | None
) -> Iterator[Part]:
    turn, stage = view.turn, view.stage
    # Once the teams have their jobs, a list of names must not stand between a story and the cards.
    teams_first = not view.hand or stage in (Stage.JUDGE, Stage.CHOOSE)
    teams_first |= stage is Stage.TELL and "tell" not in view.offers
    if view.voided:
        yield "factum/voided.jinja", {"why": view.voided}
    if view.reveal:
        fresh = stage in (Stage.VOLUNTEER, Stage.BALLOT)
        if fresh and view.outlook.wait:
            yield "factum/jump.jinja", {"target": "ballot" if turn else "hand"}
        yield (
            "factum/reveal.jinja",
            {
                "chapter": view.reveal,
                "fresh": fresh,
                "won": did_win(view, view.reveal),
                "folded_for": view.outlook.wait and view.outlook.wait.what,
            },
        )
    if view.outlook.winners is not None:
        return
    if turn and stage is Stage.BALLOT:
        yield ballot(view, turn, texts)
    elif turn:
        yield telling(view, turn, texts, teams_first)
    if turn and stage is Stage.GUESS:
        yield guessing(view, turn)
    if view.hand:
        yield hand(view, texts, draft_slot, draft)
    if turn and stage is not Stage.BALLOT and "vote" in view.offers:
        yield ballot(view, turn, texts)
    if turn and not teams_first and stage is not Stage.BALLOT:
        yield "factum/teams.jinja", {"cast": turn.cast, "my_side": side_of(view, turn)}
    holder = view.title.teller if view.title else None
    yield "factum/goal.jinja", {"options": view.options, "number": view.number, "holder": holder}


def telling(view: View, turn: TurnView, texts: Texts, with_teams: bool) -> Part:
    return "factum/turn.jinja", {
        "step": view.step,
        "cast": turn.cast,
        "is_told": view.stage is not Stage.TELL,
        "text": texts.get(turn.story),
        "story_card": None if view.stage is Stage.GUESS else turn.story_card,
        "with_teams": with_teams,
        "my_side": side_of(view, turn) if with_teams else None,
        "move": next((kind for kind in ("judge", "choose") if kind in view.offers), None),
    }


def guessing(view: View, turn: TurnView) -> Part:
    can_guess = "guess" in view.offers
    return "factum/guess.jinja", {
        "step": view.step,
        "table": turn.table,
        "guesses": turn.guesses,
        "story_card": turn.story_card,
        "my_added": turn.my_added,
        "can_guess": can_guess,
        "my_guess": next((g.card for g in turn.guesses if g.seat == view.outlook.seat), None),
    }


def ballot(view: View, turn: TurnView, texts: Texts) -> Part:
    title = view.title
    return "factum/ballot.jinja", {
        "step": view.step,
        "is_open": view.stage is Stage.BALLOT,
        "can_vote": "vote" in view.offers,
        "my_ballot": turn.my_ballot,
        "teller": turn.cast.storyteller,
        "story": texts.get(turn.story),
        "holder": title and title.teller,
        "reigning": title and texts.get(title.story),
    }


def hand(view: View, texts: Texts, draft_slot: str | None, draft: Words | None) -> Part:
    offers, prepared = view.offers, view.prepared
    move = next((kind for kind in ("tell", "claim", "add") if kind in offers), None)
    return "factum/hand.jinja", {
        "step": view.step,
        "hand": view.hand,
        "move": "aside" if move == "add" and view.stage is not Stage.ADD else move,
        "aside": view.turn and view.turn.my_aside,
        "ready_card": prepared and prepared.card,
        "draft_slot": draft_slot,
        "draft": draft or (prepared and texts.get(prepared.story)),
        "is_writing": bool(draft and (draft.body or draft.recording)),
    }
