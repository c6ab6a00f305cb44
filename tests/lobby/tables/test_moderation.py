import re

import pytest
from django.contrib.auth.models import Permission

from accounts.models import User
from lobby.games.actions import player
from lobby.games.models import Game, Text
from lobby.tables.models import Report
from tests.support.entrance import submit
from tests.support.tables import Party, client_of, person, words


@pytest.fixture
def party():
    party = Party(players=5).play_to("judge")
    party.do(2, player.say, "A rude remark")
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
    page = admin.post("/admin/tables/report/", fields, follow=True)
    return submit(page) if action == "ban" else page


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


def test_a_ban_is_asked_about_first_and_then_says_what_was_done(party, admin):
    party.post(1, "report", **item(party, "message")[0])
    fields = {"action": "ban", "_selected_action": Report.objects.get().pk}
    question = admin.post("/admin/tables/report/", fields)
    assert "Ban Cleo?" in words(question)
    assert party.game.title in words(question)
    assert "A rude remark" in party.get(2).text
    assert not Report.objects.get().handled
    done = words(submit(question))
    assert "The message by Cleo is hidden" in done
    assert f"Cleo is banned, and signed out everywhere. They have left “{party.game}”." in done


def test_a_reported_admin_is_not_banned_and_the_report_still_waits(party, admin):
    User.objects.filter(pk=party.users[2].pk).update(is_superuser=True)
    party.post(1, "report", **item(party, "message")[0])
    fields = {"action": "ban", "_selected_action": Report.objects.get().pk, "post": "yes"}
    assert "Nothing was done" in words(admin.post("/admin/tables/report/", fields, follow=True))
    assert party.get(2).status_code == 200
    assert not Report.objects.get().handled


def test_a_reports_page_has_its_actions_for_those_who_may_act(party, admin):
    party.post(1, "report", **item(party, "message")[0])
    reader = person(is_staff=True)
    reader.user_permissions.add(Permission.objects.get(codename="view_report"))
    url = f"/admin/tables/report/{Report.objects.get().pk}/change/"
    offered = [
        re.findall(r'name="action" value="(\w+)"', each.get(url).text)
        for each in (admin, client_of(reader))
    ]
    assert offered == [["hide", "ban", "dismiss"], []]


@pytest.mark.slow
def test_a_hidden_name_goes_from_finished_games_too(party, admin):
    party.post(1, "report", **item(party, "name")[0])
    party.play_out()
    assert "Cleo is now called Player" in words(handle(admin, "hide"))
    assert party.seat(2).name.startswith("Player")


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
