"""Walks through a game's situations, and checks that each is one screen with nothing covered."""
# ruff: noqa: E501

from lobby.games.actions import host_seats, player, responses
from lobby.games.registry import GAMES

from .playing import STORY
from .tables import Party, person

PHONE, TABLET, DESKTOP = (360, 640), (768, 1024), (1280, 720)
WITH_KEYBOARD, ON_ITS_SIDE, TELEVISION = (360, 340), (640, 360), (1920, 1080)
LONG_STORY = f"{STORY} {'Llanfair' * 12} {STORY} {STORY}"

# What must be wholly in view, with nothing on top of it.
ESSENTIALS = """#clock, #headline, #players li > .portrait, #players .score, #podium li, .places li,
    :is(#play, #show) :is(.card, .large, .card-back, .story, textarea, input:not([type]), .actions > *, .primary, #suggestions > *)"""
FIND_FAULTS = """(essentials) => {
    const root = document.documentElement, faults = [];
    const overflows = (e) => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1;
    if (overflows(root)) faults.push("the page scrolls");
    for (const part of document.querySelectorAll("#play, #show")) {
        if (overflows(part)) faults.push(`#${part.id} scrolls: ${part.scrollWidth} by ${part.scrollHeight}`);
    }
    for (const element of document.querySelectorAll(essentials)) {
        // A strip, like a story, scrolls in its own panel.
        if (!element.checkVisibility({ visibilityProperty: true }) || element.closest(".strip, #invite")) continue;
        const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
        const name = element.outerHTML.replace(/\\s+/g, " ").slice(0, 70);
        if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) faults.push(`out of view: ${name}`);
        else if (Math.min(width, height) < 14) faults.push(`too small: ${name}`);
        else if (![0.25, 0.5, 0.75].every((y) => {
            const onTop = document.elementFromPoint(left + width / 2, top + height * y);
            return element.contains(onTop) || element.closest("#players li, figure")?.contains(onTop);
        })) faults.push(`covered: ${name}`);
    }
    return faults;
}"""


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def layout_faults(page):
    page.locator(".just-sent").wait_for(state="detached")  # until then, buttons take no tap
    return page.evaluate(FIND_FAULTS, ESSENTIALS)


def full_table(kind, **table):
    seats = GAMES[kind].rules.max_players
    names = [f"{n:02} Maximiliana Wolfeschlegelsteinhausen" for n in range(seats - 1)] + ["W" * 40]
    party = Party(
        kind,
        [person(name.ljust(40, "W")) for name in names],
        max_seats=seats,
        name="M" * 60,
        **table,
    )
    party.do(1, player.say, "x" * 500)
    return party


def role_of(view):
    """What sets one viewer's page apart from another's in the same stage."""
    if view.outlook.seat is None:
        return "screen"
    offers = set(view.offers) - {"vote", "prepare", "more_time"}
    marks = {
        "awaited": view.outlook.wait,
        "captain": getattr(getattr(view, "turn", None), "story_card", None),
        "proposals": getattr(view, "proposals", ()),
        "listed": getattr(view, "my_list", None),
    }
    return "-".join([*sorted(offers), *(name for name, has in marks.items() if has)]) or "idle"


def answer_the_story(party):
    table = party.table
    story = table.kind.summarise(table.view(None), table.names).story
    free = [n for n in range(len(party.users)) if not table.view(n).chat.silence]
    if story and not table.game.messages.filter(reply_to=story.text).exists():
        for seat, kind in zip(
            set(free) - {story.teller}, ["ha", "aww", "wow", "me_too", "aww"], strict=False
        ):
            party.do(seat, responses.react, story.text, kind)
        party.do(free[0], player.say, "Did you ever go back for more soup?", "", story.text)


def situations(party, story=LONG_STORY):
    """Play the game out. Gives a name and a seat for each stage and role, when the table is at it.

    The first turn is left out, since later ones have more to show. The screen's seat is None.
    """
    party.do(0, host_seats.set_screen, True)
    seen = set()
    while True:
        table = party.table
        for seat in (*range(len(party.users)), None):
            view = table.view(seat)
            name = f"{view.stage}-{role_of(view)}"
            if table.state.over:
                name = "over-screen" if seat is None else "over"
            if name not in seen and (view.number > 1 or table.state.over):
                seen.add(name)
                answer_the_story(party)
                yield name, seat
        if table.state.over:
            return
        seat = party.rng.choice(party.awaited)
        view = table.view(seat)
        # Left to chance, a story could come with its claim, and a tale could end at once.
        if "claim" in view.offers:
            party.move(seat, "claim", card=view.hand[0])
        elif "turn" in view.offers and view.number == 2:
            party.move(seat, "turn" if view.count < 9 else "end")
        else:
            move = table.rules.improvise(table.state, seat, 0, party.rng)
            party.play(seat, move, story if getattr(move, "text", None) is not None else None)


def look_as(visitors, page, party, seat):
    if seat is not None:
        visitors.sign_in(page, party.users[seat])
    page.goto(party.game.screen_path if seat is None else party.url)
