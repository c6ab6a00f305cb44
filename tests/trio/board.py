from lobby.games.regions import Region

from .rules import Round


class Stage(Region, frozen=True):
    template = "trio/stage.jinja"
    has_last_round: bool


class LastRound(Region, frozen=True):
    template = "trio/chapter.jinja"
    chapter: Round


class Picking(Region, frozen=True):
    template = "trio/picking.jinja"
    step: str | None
    laid: tuple[int, ...]
    mine: tuple[int, ...]


def build(view, seat):
    picking = Picking(seat.table, view.offers.get("pick"), view.laid, view.mine)
    return {
        "stage": Stage(seat.table, has_last_round=view.last is not None),
        "chapter": LastRound(seat.table, view.last) if view.last else None,
        "actions": picking if view.laid else None,
    }


def card_names(ids, cards):
    return ", ".join(cards[card].name for card in ids)
