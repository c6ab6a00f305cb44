"""Builds a viewer's regions from their view."""

from lobby.games.regions import Recorder, Region, Regions, SeatContext

from . import naming, regions
from .filters import answered, places
from .rules.state import Stage
from .rules.views import View


def build(view: View, seat: SeatContext) -> Regions:
    tale, is_running = view.tale, view.outlook.winners is None
    is_fresh = not (is_running and view.count)
    found: Regions = {
        "stage": regions.StageLayout(
            seat.table, number=view.number, is_running=is_running, has_news=bool(tale) and is_fresh
        )
    }
    if tale:
        found["history"] = regions.History(seat.table, is_fresh)
        passages = tuple((text, seat.texts.get(text)) for text in tale.texts)
        found["chapter"] = regions.LastTale(seat.table, tale, passages)
    if is_running:
        found["theme"] = theme(view, seat)
        found["cards"] = cards(view, seat)
        found["actions"] = actions(view, seat)
        found["recorder"] = Recorder(seat.table, seat.draft) if seat.draft_slot else None
    return found


def theme(view: View, seat: SeatContext) -> regions.Theme | None:
    if view.theme_card is None:
        return None
    return regions.Theme(
        seat.table,
        card=view.theme_card,
        fresh=view.stage is Stage.THEME,
        is_announced=view.theme is not None and not seat.one_device,
        text=seat.texts.get(view.theme),
    )


def cards(view: View, seat: SeatContext) -> Region | None:
    if view.catch_up:
        passage = view.catch_up.passage
        return regions.CatchUp(
            seat.table,
            place=view.catch_up.place,
            count=view.count,
            passage=passage,
            text=seat.texts.get(passage.text),
        )
    if view.challenger is not None and view.options.self_marked:
        return regions.SelfMarked(
            seat.table,
            place=len(view.turned) + 1,
            count=view.count,
            card=view.flipped,
            seconds=view.options.seconds,
            is_running=view.stage is Stage.RECALL,
        )
    if view.challenger is not None:
        return regions.Places(seat.table, tuple(places(view)))
    if view.top is None:
        return None if view.stage is Stage.THEME else regions.DrawPile(seat.table)
    latest = None if seat.one_device else view.latest  # everyone has heard it
    return regions.Pile(
        seat.table,
        card=view.top,
        count=view.count,
        teller=latest.seat if latest else None,
        text=seat.texts.get(latest.text) if latest else None,
    )


def actions(view: View, seat: SeatContext) -> Region | None:
    offers = view.offers
    if view.catch_up:
        return regions.Cover(seat.table, offers["cover"]) if "cover" in offers else None
    if step := offers.get("flip") or offers.get("mark"):
        return regions.Marking(seat.table, step, "mark" in offers)
    if view.challenger is not None:
        return recall(view, seat)
    if seat.draft_slot:
        move = "write" if "write" in offers else "announce"
        if seat.one_device:
            return regions.Aloud(seat.table, move, offers[move])
        return regions.Composer(
            seat.table, move=move, step=offers[move], draft_slot=seat.draft_slot, draft=seat.draft
        )
    if step := offers.get("turn") or offers.get("end"):
        return regions.Turning(
            seat.table, step=step, can_turn="turn" in offers, can_end="end" in offers
        )
    return None


def recall(view: View, seat: SeatContext) -> regions.Naming:
    refused = seat.refused.get("name", "")[:100]
    suggests = not view.options.whole_names
    suggestions = naming.suggest(seat.table.cards, refused) if refused and suggests else ()
    return regions.Naming(
        seat.table,
        offered=tuple(view.offers.items()),
        is_listing=view.stage is Stage.LISTS,
        place=answered(view) + 1,
        count=view.count,
        proposals=view.proposals,
        my_proposal=next((p.card for p in view.proposals if p.seat == view.outlook.seat), None),
        refused_name=refused,
        suggestions=tuple(suggestions),
        suggests=suggests,
    )
