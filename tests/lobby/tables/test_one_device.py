"""Games on one device."""

import re
from random import Random

import pytest
from django.test import Client

from accounts.models import SiteRules, User
from accounts.personal_data import delete_account, export
from lobby.engine.log import replay
from lobby.games.models import Draft, Game, Text
from lobby.games.transaction.submit import submit
from tests.support.events import Sofa, settings_for
from tests.support.tables import client_of, person, words

pytestmark = pytest.mark.usefixtures("decks")


def hands_in(sofa, html):
    """The seats of whose hands any card is in this page. The last reveal's cards are public."""
    state, cards = sofa.party.state, sofa.party.table.cards
    public = {laid.card for turn in state.history[-1:] for laid in turn.table}
    hands = [set(hand) - public for hand in state.hands]
    if (
        state.stage in ("tell", "judge", "choose", "add")
        and cards[state.turn.story_card].url in html
    ):
        assert sofa.party.game.holder in state.turn.captains
    return {n for n, hand in enumerate(hands) if any(cards[card].url in html for card in hand)}


def factum_step(sofa, rng):
    party = sofa.party
    state, holder = party.state, party.game.holder
    if state.stage == "guess":
        return sofa.move("guess", card=rng.choice(state.turn.table).card)
    if holder is None:
        return sofa.hand_to(rng.choice(party.awaited))
    move, fields = {
        "volunteer": ("claim", {"card": state.hands[holder][0]}),
        "tell": ("tell", {"title": f"Title {len(state.history)}"}),
        "judge": ("judge", {}),
        "choose": ("choose", {"guessing": rng.choice(["judge", "storyteller"])}),
        "add": ("add", {"card": state.hands[holder][0]}),
        "ballot": ("vote", {"choice": "new"}),
    }[state.stage]
    return sofa.move(move, **fields)


def to_the_end(sofa):
    rng = Random(1)
    while not sofa.party.state.over:
        assert factum_step(sofa, rng).status_code == 302
    return sofa


@pytest.mark.parametrize("players", [4, 7])
def test_only_the_holders_hand_is_ever_in_the_page_and_the_log_replays(players):
    sofa, rng, versions = Sofa(players=players, target=5), Random(players), []
    while not sofa.party.state.over:
        page, holder = sofa.page, sofa.party.game.holder
        assert hands_in(sofa, page) == (
            {holder} - {None} if sofa.party.state.stage != "tell" else set()
        )
        assert ('id="handover"' in page) == (holder is None and sofa.party.state.stage != "guess")
        versions.append(int(re.search(r'data-version="(\d+)"', page)[1]))
        assert factum_step(sofa, rng).status_code == 302
        assert None in (holder, sofa.party.game.holder) or holder == sofa.party.game.holder
    assert versions == sorted(set(versions))
    assert 'id="podium"' in sofa.page
    assert "Title 0" in sofa.client.get(f"{sofa.url}stories/").text
    game = sofa.party.game
    assert (
        replay(game.kind.rules, game.moves.values_list("entry", flat=True), game.seed)
        == sofa.party.state
    )


def test_a_late_or_repeated_form_opens_no_hand_and_moves_for_no_one_else():
    sofa = Sofa()
    take, take_other = sofa.form(seat=0), sofa.form(seat=1)
    assert [sofa.send("device", f).status_code for f in (take, take_other)] == [302, 409]
    assert sofa.hand_to(1).status_code == 409  # never straight from one hand to another
    claim = sofa.form(move="claim", card=sofa.party.state.hands[1][0])
    sofa.hand_to("")
    assert hands_in(sofa, sofa.send("device", take).text) == set()
    sofa.hand_to(1)
    assert sofa.send("move", claim).status_code == 409
    assert sofa.party.state.stage == "volunteer"


def test_a_tellers_draft_is_theirs_alone():
    sofa = Sofa()
    sofa.hand_to(2)
    assert "data-draft" not in sofa.page
    sofa.move("claim", card=sofa.party.state.hands[2][0])
    assert sofa.send("draft", {"slot": "story-0-2", "text": "Mine"}).status_code == 204
    assert ("Mine" in sofa.page, sofa.hand_to("").status_code) == (True, 409)
    sofa.move("tell", title="Told")
    sofa.hand_to(sofa.party.awaited[0])
    assert sofa.send("draft", {"slot": "story-0-2", "text": "Late"}).status_code == 409
    assert not Draft.objects.exists()


def ready_to_recall():
    sofa = Sofa("storiez", 3, themes="")
    for move in ("turn", "write", "turn", "write", "end", "start"):
        assert sofa.move(move).status_code == 302
    return sofa


@pytest.mark.parametrize(("last", "scores"), [("yes", (1, 1, 0)), ("no", (0, 0, 2))])
def test_storiez_turns_one_card_at_a_time_and_the_group_marks_itself(last, scores):
    sofa = ready_to_recall()
    urls = [sofa.party.table.cards[card].url for card in sofa.party.state.round.cards]
    assert sofa.move("mark", right="yes").status_code == 409
    assert sofa.move("name", card=sofa.party.state.round.cards[0]).status_code == 409
    for place, mark in enumerate(["yes", last]):
        assert not any(url in sofa.page for url in urls)
        sofa.move("flip")
        assert [url in sofa.page for url in urls] == [place == 0, place == 1]
        sofa.move("mark", right=mark)
    assert sofa.party.state.scores == scores


@pytest.mark.parametrize(("presses", "rounds"), [(1, 1), (3, 0)])
def test_the_sand_runs_until_the_last_card_is_turned(clock, presses, rounds):
    sofa = ready_to_recall()
    for move in ["flip", "mark", "flip"][:presses]:
        sofa.move(move, right="yes")
    clock.jump(seconds=91)
    submit(sofa.party.id)
    assert len(sofa.party.state.history) == rounds


def test_too_few_names_are_kept_and_make_no_guest_and_namesakes_are_numbered(client):
    page = client.post("/one-device/factum/", settings_for("factum", player1="Ana", player7="Gus"))
    assert ("at least 4 names" in page.text, 'value="Gus"' in page.text) == (True, True)
    assert not User.objects.exists()
    assert Sofa("storiez", 2, player2="ana").party.table.names == ["Ana", "ana (2)"]
    SiteRules.objects.create(pk=1, guests=False)
    assert "login" in Client().get("/one-device/factum/").url


def test_no_one_else_gets_in_and_nothing_makes_it_unplayable():
    sofa = Sofa()
    stranger, game = client_of(person()), sofa.party.game
    assert [stranger.get(path).status_code for path in (sofa.url, game.invitation_url)] == [404] * 2
    slow = {"pace": "correspondence", "minutes": 5, "hours": 24}
    assert sofa.send("pace", slow).status_code == 409
    assert sofa.send("replace", {"seat": game.seats.first().pk}).status_code == 409
    assert (sofa.party.game.is_live, game.seats.count(), game.code) == (True, 4, None)


def test_the_game_goes_on_without_someone_who_has_left_the_room():
    sofa = Sofa(players=5, target=5)
    sofa.hand_to(4)
    sofa.send("remove", {"seat": sofa.party.game.seats.last().pk})
    assert sofa.party.game.holder is None
    assert to_the_end(sofa).party.state.winners


def test_it_is_played_again_listed_exported_and_erased():
    sofa = to_the_end(Sofa(target=5))
    assert "Ana, Ben, Cleo and Dev" in words(sofa.client.get("/"))
    again = sofa.client.get(sofa.send("rematch", {}).url)
    assert "I am Dev" in words(again)
    host = sofa.party.game.host
    assert export(host)["tables"][0]["stories"][0]["title"] == "Title 0"
    story = Text.objects.get(title="Title 0")
    assert (
        client_of(person()).post(f"/stories/{story.pk}/", {"decision": "erase"}).status_code == 404
    )
    sofa.client.post(f"/stories/{story.pk}/", {"decision": "erase"})
    assert "Title 0" not in sofa.client.get(f"{sofa.url}stories/").text
    sofa.send("erase", {})
    assert (Game.objects.count(), Text.objects.count()) == (1, 0)
    delete_account(host)
    assert not Game.objects.exists()


def test_the_page_for_hiding_has_no_hand_and_names_each_teller():
    sofa, rng = Sofa(), Random(1)
    while not sofa.party.state.history or sofa.party.game.holder is None:
        factum_step(sofa, rng)
    page = sofa.client.get(f"{sofa.url}moderate/")
    assert hands_in(sofa, page.text) == set()
    assert f"{Text.objects.get().seat.name}: Title 0" in words(page)
