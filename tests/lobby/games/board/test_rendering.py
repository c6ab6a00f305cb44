import re
from datetime import UTC, datetime

import pytest
from django.utils.translation import templatize

from lobby.games.board import rendering
from lobby.games.board.regions import Facts
from lobby.games.registry import Guidance
from tests.support.processes import ROOT

TEMPLATES = sorted([*ROOT.glob("templates/**/*.jinja"), *ROOT.glob("*/jinja2/**/*.jinja")])


def advice(names=("Ana",), zone="UTC", **values):
    facts = Facts("/t/x/", names, None, True, "en", zone)
    return rendering.part(facts, "games/board/advice.jinja", guidance=Guidance(""), **values)


def test_a_name_in_a_sentence_is_escaped_once():
    said = advice(("<b>&%s", "Ben"), awaited=(0, 1))
    assert "Waiting for <bdi>&lt;b&gt;&amp;%s</bdi>, <bdi>Ben</bdi>." in said


def test_each_viewer_reads_a_time_in_their_own_zone():
    deadline = datetime(2030, 6, 3, 20, tzinfo=UTC)
    assert "Monday 3 June, 20:00 UTC" in advice(deadline=deadline)
    assert "Tuesday 4 June, 05:00 JST" in advice(zone="Asia/Tokyo", deadline=deadline)


def test_each_viewer_reads_their_own_language():
    # Django's own catalogue has this word.
    assert [rendering.translator(language)("Yes") for language in ("de", "en")] == ["Ja", "Yes"]


@pytest.mark.parametrize("path", TEMPLATES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_template_compiles_and_makemessages_finds_all_its_text(path):
    rendering.environment().from_string(path.read_text())
    source, message = path.read_text(), re.compile(r'\b_\("(.*?)"\)')
    assert set(message.findall(templatize(source))) == set(message.findall(source))
