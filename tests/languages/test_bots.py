"""Bots tell and read in the table's language."""

from random import Random

import pytest

from factum.benchmarks.bots import fresh, measure_in
from factum.bot import files, meaning, reacting, telling
from lobby.games.models import Text
from storiez.bot import writing
from storiez.bot.hero import hero_of
from tests.lobby.games.actions.test_bots import play_beside_bots, with_bots
from tests.support.bots import Card, starter_rows
from tests.support.languages import TRANSLATED, translated_rows
from tests.support.tables import person

each_language = pytest.mark.parametrize("language", TRANSLATED)


@each_language
def test_every_factum_card_has_a_story_of_its_own(language):
    stories = [telling.own_stories(card, language) for card in files.starter_cards(language)]
    assert len({each[0] for each in stories}) == len(files.starter_cards())
    assert (
        telling.choices(Card("IMG_2041"), (), language)
        == files.table("stories", language)["general"]
    )


@each_language
def test_the_lexicon_has_every_idea_and_the_benchmark_every_story(language):
    for section, ideas in files.table("lexicon").items():
        assert files.table("lexicon", language)[section].keys() == ideas.keys()
    for style in ("plain", "oblique"):
        assert fresh(style, language).keys() == fresh(style).keys()


@pytest.mark.parametrize(
    ("language", "afraid", "denied", "funeral"),
    [
        (
            "de",
            "Wir hatten große Angst.",
            "Ich hatte keine Angst.",
            "Auf Omas Beerdigung fiel ich hin.",
        ),
        ("es", "Estábamos asustadas.", "Entré sin miedo.", "Me caí en el funeral de la abuela."),
        ("fr", "Nous étions effrayées.", "Je n’avais pas peur.", "Je suis tombé à l’enterrement."),
        ("ru", "Мы очень испугались.", "Мы не испугались.", "На похоронах я упал."),
    ],
)
def test_endings_and_denials_are_read_and_a_sad_story_gets_no_laugh(
    language, afraid, denied, funeral
):
    assert "fear" in meaning.ideas_in(afraid, language)
    assert "fear" not in meaning.ideas_in(denied, language)
    assert "grief" in meaning.ideas_in(funeral, language)
    assert {reacting.react(funeral, Random(seed), language) for seed in range(9)} == {"aww"}


@each_language
def test_a_deck_with_english_names_alone_still_gets_its_own_stories(language):
    card = files.starter_cards()[0]
    assert (
        telling.own_stories(card, language) == files.table("stories", language)["cards"][card.slug]
    )


@pytest.mark.slow
@each_language
def test_bots_read_it_about_as_well_as_english(language):
    english, own = (measure_in(code, tables=10) for code in ("en", language))
    for stories in ("bots_stories", "plain_stories"):
        found = [each[stories]["found_among_random_decoys"] for each in (english, own)]
        assert found[1] > found[0] - 0.12


@each_language
def test_every_storiez_card_has_lines_and_only_an_opening_has_a_hero(language):
    lines, rows = writing.lines(language), translated_rows("storiez", language)
    names = [row["name"] for row in rows.values()]
    for row in starter_rows("storiez"):
        own = writing.written_for(f"{row['kind']}s", Card(rows[row["file"]]["name"]), language)
        assert own, row["file"]
        assert hero_of(own, names, language) is None
    assert all(hero_of([opening], names, language) for opening in lines["openings"])
    for place in range(2, 20):
        passage = writing.passage(Card("Qwerty"), place, "story", Random(0), "Zed", language)
        assert "Qwerty" in passage
        assert "Zed" in passage


def texts_by_bots(kind, spoken, clock):
    party = with_bots(kind, [person(language="de")], language=spoken)
    told = Text.objects.filter(seat__is_bot=True)
    play_beside_bots(party, clock, until=lambda state: state.over or told.count() > 1)
    assert told.exists()
    return [text.body for text in told]


@pytest.mark.parametrize(("spoken", "told_in"), [("ru", "ru"), ("es", "es"), ("ka", "en")])
def test_at_a_table_bots_speak_its_language_and_not_its_hosts(decks, clock, spoken, told_in):
    bank = files.table("stories", told_in)["cards"]
    assert set(texts_by_bots("factum", spoken, clock)) <= {
        s for each in bank.values() for s in each
    }


def test_a_storiez_bot_uses_the_lines_of_the_cards_name_in_the_tables_language(decks, clock):
    lines = writing.lines("fr")
    own = [
        line for part in ("subjects", "themes") for each in lines[part].values() for line in each
    ]
    assert all(any(line in text for line in own) for text in texts_by_bots("storiez", "fr", clock))
