"""Plays the games through their pages. The stored state is read only to decide what to press."""

from django.utils import translation

from lobby.games.models import Game
from lobby.games.table import Table

from .browser import button, loaded, press, up_to_date
from .languages import say

STORY = (
    "When I was nine we moved house in the middle of winter. I got off the school bus a stop too "
    "early, and knocked on what I was sure was our new door.\nThe lady who opened it gave me soup."
)
PASSAGES = [
    "Nobody in the village had expected it, least of all on a Tuesday.",
    "It had been waiting behind the bakery all along, and it was hungry.",
    "So they traded it for something far worse, and ran.",
]


def language_of(page):
    return page.locator("html").get_attribute("lang")


def label(page, english):
    return say(language_of(page), english)


def choose(page, where, card):
    loaded(page.locator(f"#{where}-card-{card}")).get_by_role("radio").check()
    if page.locator("#enlarged").is_visible():  # where there is no room to show it large
        button(page.locator("#enlarged"), label(page, "Close")).click()


def factum_move(page, table, seat):
    state = table.state
    match state.stage:
        case "volunteer":
            choose(page, "hand", state.hands[seat][0])
            press(page, label(page, "Be the storyteller"))
        case "tell":
            page.get_by_label(label(page, "A true story")).fill(STORY)
            page.get_by_label(label(page, "A title")).fill("The wrong door")
            press(page, label(page, "Done"))
        case "judge":
            press(page, label(page, "Be the judge"))
        case "choose":
            press(
                page, label(page, "My team guesses" if state.attempt % 2 else "Their team guesses")
            )
        case "add":
            choose(page, "hand", state.hands[seat][0])
            press(page, label(page, "Add this card"))
        case "guess":
            decoy = state.turn.added[0].card
            choose(page, "table", decoy if state.attempt % 3 else state.turn.story_card)
            press(page, label(page, "Vote for this card"))
        case "ballot":
            press(page, page.locator("#vote-new"))


def storiez_move(page, table, seat):
    view, round = table.view(seat), table.state.round
    if "cover" in view.offers:
        press(page, label(page, "Next"))
    elif "announce" in view.offers or "write" in view.offers:
        page.locator("#passage").fill(PASSAGES[len(round.pile) % len(PASSAGES)])
        press(page, label(page, "Done"))
    elif "turn" in view.offers:
        press(page, label(page, "Turn a card" if len(round.pile) < 3 else "End the story"))
    elif "start" in view.offers:
        press(page, page.locator("#start-form button"))
    elif view.proposals:
        press(page, page.get_by_role("button", name=label(page, "Agree")))
    elif "name" in view.offers:
        place = len(view.my_list.cards if view.my_list else view.turned)
        forgotten = round.number == 2 and place == 1
        with translation.override(language_of(page)):
            name = table.cards[table.state.subjects[0] if forgotten else round.cards[place]].name
        page.locator("#name").fill(name[:4].lower())
        press(page, button(page.locator("#suggestions"), name))
    else:
        press(page, label(page, "Hand in my list"))


def play_to_the_end(pages, game_id, look=lambda page, name: None, until=lambda state: False):
    """`look` is called with a player's page and an onlooking one before each move."""
    while (table := Table(Game.objects.get(pk=game_id))).game.is_running:
        up_to_date(pages, table.game)
        if until(table.state):
            return table
        waiting = [wait.seat for wait in table.rules.waiting(table.state)]
        proposers = [pick.seat for pick in getattr(table.view(None), "proposals", ())]
        seat = next(seat for seat in waiting if seat not in proposers)
        view = table.view(seat)
        name = "-".join(
            [table.kind.slug, str(min(view.number, 2)), view.stage, *sorted(view.offers)]
        )
        look(pages[seat], name + ("-proposed" if proposers else ""))
        if idle := [page for other, page in enumerate(pages) if other not in waiting]:
            look(idle[0], f"{table.kind.slug}-idle-{view.stage}")
        (factum_move if table.kind.slug == "factum" else storiez_move)(pages[seat], table, seat)
    up_to_date(pages, table.game)
    look(pages[0], f"{table.kind.slug}-over")
    return table
