"""What each browser is sent, through whole games. The rules' own views are checked elsewhere."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from lobby.games.actions import host_seats, player
from lobby.games.models import Text
from lobby.games.urls import at_table
from tests.support.tables import Party, client_of, person, words

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("decks")]

PAGES = ("", "options/", "stories/", "chat/", "moderate/", "storybook.html", "draft/")


def pictures_in(html, party):
    by_file = {card.picture: card.id for card in party.table.cards.values()}
    return {by_file[name] for name in re.findall(r"/cards/(\w+\.\w+)", html)}


def watch(party, pushes, check):
    """Play on, and check every push, and now and then every page, against the state."""
    party.do(0, host_seats.set_screen, True)
    seats = {user.pk: seat for seat, user in enumerate(party.users)} | {None: None}
    seen = 0
    while not party.state.over:
        pushes.clear()
        party.step()
        state, game = party.state, party.game
        sent = [(seats[user], "".join(message["regions"].values())) for user, message in pushes]
        if game.move_count % 7 == 0:
            seat = game.move_count % len(party.users)
            sent += [(seat, party.get(seat, page).text) for page in PAGES]
            sent.append((None, Client().get(game.screen_path).text))
        for seat, html in sent:
            assert game.seed not in html
            check(state, seat, html)
        seen += len(sent)
    assert seen > 100


@pytest.mark.slow
def test_factum_sends_no_card_that_a_viewer_may_not_see(pushes):
    party = Party(players=5, options={"target": 6}, seed="a-secret-seed")

    def check(state, seat, html):
        turns = [*state.history, *filter(None, [state.current])]
        allowed = {laid.card for turn in turns for laid in turn.table}
        if seat is not None:
            allowed |= set(state.hands[seat])
        if state.current and seat in state.turn.captains:
            allowed.add(state.turn.story_card)
        assert pictures_in(html, party) <= allowed

    watch(party, pushes, check)


@pytest.mark.parametrize("slow", [False, True])
@pytest.mark.slow
def test_storiez_sends_no_covered_subject_or_earlier_passage(pushes, slow):
    party = Party("storiez", 3, slow=slow, seed="a-secret-seed")

    def check(state, seat, html):
        round = state.round
        telling = round.challenger is None
        written = [passage for passage in round.pile if passage.text]
        may_see = list(round.pile[-1:] if telling else round.pile[: len(round.named)])
        may_read = written[-1:] if telling else []
        if slow and seat is not None:
            may_see += round.pile[round.seen[seat] :][:1]
            may_read += round.pile[round.seen[seat] :][:1]
        told_before = {card for past in state.history for card in past.cards}
        listed = set(mine.cards) if (mine := round.list_of(seat)) else set()
        covered = set(round.cards) - {passage.card for passage in may_see} - told_before - listed
        assert not covered & pictures_in(html, party)
        unread = [passage.text for passage in written if passage not in may_read]
        assert not [text for text in Text.objects.filter(pk__in=unread) if text.body in html]

    watch(party, pushes, check)


def without_clock(html):
    return re.sub(r'data-now="[\d.]+"|name="csrfmiddlewaretoken" value="\w+"', "", html)


@pytest.mark.slow
def test_a_secret_move_changes_nothing_that_others_are_sent(pushes):
    party = Party(players=6).play_until(lambda state: state.history and state.stage == "judge")
    party.do(0, host_seats.set_screen, True)
    mover = next(seat for seat in range(1, 6) if "vote" in party.view(seat).offers)
    hand = party.state.hands[mover]

    def everyone_else():
        pages = [party.get(seat) for seat in range(6) if seat != mover]
        return [without_clock(page.text) for page in [*pages, Client().get(party.game.screen_path)]]

    before = everyone_else()
    pushes.clear()
    assert party.move(mover, "add", card=hand[0]).status_code == 302
    assert party.move(mover, "vote", choice="new").status_code == 302
    assert party.move(mover, "prepare", card=hand[1], text="Not yet").status_code == 302
    assert [user for user, _ in pushes] == [party.users[mover].pk] * 3
    assert everyone_else() == before


def test_no_seat_is_marked_as_done_or_awaited_in_a_ballot():
    party = Party(players=6).play_to("ballot")
    party.move(party.awaited[0], "vote", choice="new")
    for seat in range(6):
        rows = [
            html for name, html in party.board(seat).regions.items() if name.startswith("seat-")
        ]
        assert len(rows) == 6
        assert not re.search("done|awaited|to move", "".join(rows))


def test_a_reaction_or_a_reply_cannot_find_out_a_prepared_story(pushes):
    party = Party().play_to("judge")
    party.move(1, "prepare", card=party.state.hands[1][0], text="Not yet")
    secret, revision = party.view(1).prepared.story, party.game.revision
    pushes.clear()
    for seat in (1, 2):
        answers = [
            words(party.post(seat, form, story=text, reply_to=text, give="ha", message="Hm"))
            for form in ("react", "say")
            for text in (secret, secret + 100)
        ]
        assert answers[0::2] == answers[1::2]
        assert all("no longer shown" in answer for answer in answers)
    assert (pushes, party.game.revision) == ([], revision)


def test_a_reply_is_hidden_with_its_rounds_chat_even_in_the_book():
    party = Party("storiez", 2, options={"themes": False}).play_until(lambda state: state.history)
    party.play_until(lambda state: state.round.pile)
    earlier = party.state.history[0].pile[0].text
    party.post(0, "say", message="Notes for the recall", reply_to=earlier)
    assert "Notes for the recall" in party.get(1, "stories/").text
    party.play_to("recall")
    assert not [page for page in PAGES if "Notes for the recall" in party.get(1, page).text]


def test_the_laid_out_cards_differ_only_in_their_pictures_and_hold_their_order():
    party = Party().play_to("guess")
    guesser = party.awaited[0]
    places = re.findall(r'id="table-card-(\d+)"(.*?)</div>', party.get(guesser).text, re.S)
    assert [int(card) for card, _ in places] == [laid.card for laid in party.state.turn.table]
    shapes = {re.sub(r'(href|src|alt|value)="[^"]*"', "", html) for _, html in places}
    assert len(shapes) == 1
    assert re.findall(r'table-card-(\d+)"', party.get(guesser).text) == [card for card, _ in places]


@pytest.mark.parametrize("start", [False, True])
@pytest.mark.slow
def test_an_outsider_cannot_tell_a_table_from_no_table(start):
    party = Party(start=start, listed=start, name="Family secrets")
    outsider, before = client_of(person(is_staff=True, is_superuser=True)), party.game.revision
    routes = [route.name for route in at_table if not route.pattern.converters]
    for route in routes:
        here, nowhere = (reverse(route, args=[slug]) for slug in (party.game.slug, "nothing"))
        for ask in (outsider.get, outsider.post):
            answer = ask(here)
            assert answer.status_code == ask(nowhere).status_code
            assert answer.status_code in (404, 405)
            assert "Family secrets" not in answer.text
    assert party.game.revision == before
    assert "Family secrets" in words(party.get(1))


def test_no_admin_page_of_a_game_shows_its_secrets():
    party = Party(seed="a-secret-seed").play_to("add")
    party.do(0, player.say, "Private chat")
    admin = client_of(person(is_staff=True, is_superuser=True))
    page = admin.get(reverse("admin:games_game_change", args=[party.id]))
    assert page.status_code == 200
    for secret in ("a-secret-seed", "hands", "Tale-", "Private chat", party.game.invitation):
        assert secret not in page.text
