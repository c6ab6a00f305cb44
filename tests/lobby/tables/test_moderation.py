import pytest

from lobby.games import actions
from lobby.games.models import Game, Text
from lobby.tables.models import Report
from tests.support.tables import Party, client_of, person, words


@pytest.fixture
def party():
    party = Party(players=5).play_to("judge")
    party.do(2, actions.say, "A rude remark")
    return party


@pytest.fixture
def admin():
    return client_of(person(is_staff=True, is_superuser=True))


def item(party, what):
    """The fields that name it, and its words."""
    found = {"text": Text.objects.get, "message": party.game.messages.get}.get(what)
    row = found() if found else party.seat(2)
    return {"what": what, "id": row.pk}, getattr(row, "body", "Cleo")


def handle(admin, action):
    fields = {"action": action, "_selected_action": Report.objects.get().pk}
    admin.post("/admin/tables/report/", fields)


@pytest.mark.parametrize("what", ["text", "message"])
def test_what_the_host_hides_is_gone_for_everyone(party, what):
    fields, said = item(party, what)
    assert said in party.get(1).text
    party.post(0, "hide", **fields)
    for path in ("", "moderate/", "chat/", "stories/"):
        assert said not in party.get(1, path).text


@pytest.mark.parametrize("what", ["text", "message", "name"])
def test_the_admin_sees_what_is_reported_and_can_hide_it(party, admin, what):
    fields, said = item(party, what)
    assert said not in admin.get("/admin/tables/report/").text
    party.post(1, "report", reason="<i>Unkind</i>", **fields)
    party.post(1, "report", reason="<i>Unkind</i>", **fields)
    listed = admin.get("/admin/tables/report/").text
    assert said in listed
    assert "&lt;i&gt;Unkind" in listed
    handle(admin, "hide")
    assert said not in party.get(1).text
    assert Report.objects.get().handled


def test_a_banned_author_is_signed_out_and_the_game_goes_on(party, admin):
    assert party.get(2).status_code == 200
    party.post(1, "report", **item(party, "message")[0])
    handle(admin, "ban")
    assert party.get(2).url.startswith("/accounts/login/")
    assert party.seat(2).is_gone
    assert party.game.is_running


def test_a_banned_host_with_no_seat_is_replaced(party, admin):
    Game.objects.update(host=(teacher := person()))
    client_of(teacher).post(party.url + "say/", {"message": "Worse"})
    party.post(1, "report", what="message", id=party.game.messages.get(body="Worse").pk)
    handle(admin, "ban")
    assert party.game.host == party.users[0]


@pytest.mark.parametrize("what", ["text", "message", "name"])
@pytest.mark.parametrize("action", ["hide", "report"])
def test_nothing_at_another_table_can_be_hidden_or_reported(party, action, what):
    fields, _said = item(party, what)
    assert "no longer shown" in words(Party().post(0, action, **fields))


def test_reports_are_closed_to_players_and_to_other_staff(party):
    assert party.client(0).get("/admin/tables/report/").status_code == 302
    assert client_of(person(is_staff=True)).get("/admin/tables/report/").status_code == 403
