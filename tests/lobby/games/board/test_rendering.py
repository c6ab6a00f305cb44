import shutil
from datetime import UTC, datetime

import pytest
from django.core.management import call_command
from django.utils import translation
from jinja2 import TemplateAssertionError, UndefinedError

from lobby.games.actions import player
from lobby.games.board import rendering
from lobby.games.board.prompt import Advice
from lobby.games.regions import TableInfo
from tests.support.processes import ROOT
from tests.support.tables import Party

TEMPLATES = sorted([*ROOT.glob("templates/**/*.jinja"), *ROOT.glob("*/jinja2/**/*.jinja")])


def advice(names=("Ana",), zone="UTC", language="en", **fields):
    table = TableInfo("x", "/t/x/", names, None, True)
    with translation.override(language):
        return rendering.render_region(Advice(table, time_zone=zone, **fields), language)


def test_a_name_in_a_sentence_is_escaped_once():
    said = advice(("<b>&%s", "Ben"), awaited=(0, 1))
    assert "Waiting for <bdi>&lt;b&gt;&amp;%s</bdi> and <bdi>Ben</bdi>." in said


def test_a_region_is_cached_apart_for_each_zone_and_language():
    deadline = datetime(2030, 6, 3, 20, tzinfo=UTC)
    assert "Monday 3 June, 20:00 UTC" in advice(deadline=deadline)
    assert "Tuesday 4 June, 05:00 JST" in advice(zone="Asia/Tokyo", deadline=deadline)
    assert "Montag, 3. Juni" in advice(language="de", deadline=deadline)


@pytest.mark.django_db
def test_no_text_of_a_players_is_taken_for_a_slot(decks):
    party = Party()
    party.do(0, player.say, "<!--region:cards-->")
    page = party.get(1).text
    assert "&lt;!--region:cards--&gt;" in page
    assert page.count(f'id="hand-card-{party.state.hands[1][0]}"') == 1
    assert "<!--region" not in page


def test_a_translation_is_escaped(monkeypatch):
    monkeypatch.setattr(rendering.translation, "gettext", lambda message: '"><b>%(n)s')
    source = '{{ _("x")|format(n="<") }} {% trans n="<" %}{{ n }}{% endtrans %}'
    html = rendering.environment_for("games").from_string(source).render()
    assert html.split() == ["&#34;&gt;&lt;b&gt;&lt;"] * 2


def test_a_misspelt_name_is_an_error():
    with pytest.raises(UndefinedError, match="perod"):
        rendering.environment_for("games").from_string("{% if perod %}{% endif %}").render()


def test_a_games_filters_are_its_own():
    source = "{{ chapter|awards_by_player }}"
    rendering.environment_for("factum").from_string(source)
    for other in ("storiez", "games"):
        with pytest.raises(TemplateAssertionError, match="No filter named"):
            rendering.environment_for(other).from_string(source)


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_template_compiles(path):
    assert rendering.environment_for(path.relative_to(ROOT).parts[0]).from_string(path.read_text())


@pytest.mark.skipif(not shutil.which("xgettext"), reason="It needs GNU gettext.")
def test_makemessages_reads_jinja_and_django_templates(tmp_path, monkeypatch):
    shutil.copy(ROOT / "factum/jinja2/factum/results/result.jinja", tmp_path)
    shutil.copy(ROOT / "templates/games/rules.html", tmp_path)
    (tmp_path / "plural.jinja").write_text(
        "\n{% trans n %}A card{% pluralize %}{{ n }} cards{% endtrans %}"
    )
    (tmp_path / "locale").mkdir()
    monkeypatch.chdir(tmp_path)
    call_command("makemessages", locale=["de"], no_wrap=True, verbosity=0)
    catalogue = (tmp_path / "locale/de/LC_MESSAGES/django.po").read_text()
    assert 'msgid "The crown stays."' in catalogue
    assert 'msgid "Best-story votes: %(new)s for %(teller)s’s new story, %(reign' in catalogue
    assert 'msgid "Keeping to time"' in catalogue
    assert "#: plural.jinja\n" in catalogue
    assert 'msgid "A card"\nmsgid_plural "%(n)s cards"' in catalogue
