import pytest
from playwright.sync_api import expect

from lobby.games.models import Game
from lobby.games.table import Table
from tests.support.browser import button, headline, press, snap, up_to_date
from tests.support.playing import factum_move, storiez_move
from tests.support.processes import Site, wait_until


@pytest.fixture
def site(browser, transactional_db):
    with Site(BOT_SLOWNESS="0") as running:
        yield running
        assert "Traceback" not in running.output


def my_turn_or_the_end():
    table = Table(Game.objects.get())
    bot_is_moving = any(key.startswith("bot") and "patient" not in key for key in table.timers)
    mine = table.view(0).outlook.wait and not bot_is_moving
    moved_while_reading = Game.objects.get().move_count != table.game.move_count
    return table if (table.game.is_finished or mine) and not moved_while_reading else None


@pytest.mark.parametrize(("game", "move"), [("Factum", factum_move), ("Storiez", storiez_move)])
def test_one_press_starts_a_practice_game_that_can_be_played_to_its_end(visitors, game, move):
    page = visitors.new(path="/")
    button(page, f"Practice {game}").click()
    if game == "Factum":
        expect(page.locator("#hand .card img")).to_have_count(5)
    expect(page.locator("#players")).to_contain_text("Bramble (bot)")
    snap(page, f"practice-{game}")

    while (table := wait_until(my_turn_or_the_end)).game.is_running:
        up_to_date([page], table.game)
        if game == "Factum" and table.state.stage == "volunteer" and table.state.history:
            snap(page, "practice-reveal")
            press(page, "Leave it to a bot")
        else:
            move(page, table, 0)
    expect(headline(page)).to_contain_text("win")
    assert table.state.winners
    page.get_by_role("link", name="Read the storybook").click()
    expect(page.locator(".leaf")).to_have_count(len(table.state.history))
    snap(page, f"book-{game}")
