import re
import subprocess
import sys
from random import Random

import pytest

from factum.benchmarks.bots import measure
from factum.bot import choosing, files, meaning, telling, words
from tests.support.bots import ROOT, Card

STARTERS = {card.slug: card for card in files.starter_cards()}
BANK = files.table("stories")
STORIES = BANK["general"] + [story for stories in BANK["cards"].values() for story in stories]


def test_every_starter_card_has_two_stories_and_known_labels():
    labels = files.table("cards")
    assert set(BANK["cards"]) == set(labels) == set(STARTERS)
    assert all(len(telling.own_stories(card)) >= 2 for card in STARTERS.values())
    assert set(" ".join(labels.values()).split()) <= set(meaning.idea_weights())


def test_stories_are_distinct_short_and_in_the_first_person():
    assert len(set(STORIES)) == len(STORIES)
    for story in STORIES:
        assert 2 <= len(re.findall(r"[.?!]'?(?= [A-Z]|$)", story)) <= 4, story
        assert {"i", "my", "me", "we", "our", "us"} & set(words.split(story)), story


@pytest.mark.parametrize(
    "forms",
    ["scare scared scares", "cry cried crying", "trip tripped", "brave bravely", "dog's dog"],
)
def test_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(words.stem, forms.split()))) == 1


@pytest.mark.parametrize("pair", ["scared scar", "stared star", "caring car", "quite quit"])
def test_words_that_only_look_alike_do_not(pair):
    assert len(set(map(words.stem, pair.split()))) == 2


def test_a_denied_feeling_does_not_count():
    assert "fear" in meaning.ideas_in("I was AFRAID.")
    assert "fear" not in meaning.ideas_in("I wasn’t afraid.")


@pytest.mark.parametrize("text", ["", "?!", "🙂 12345", "雨の日でした", "'" * 50])
def test_text_with_no_english_in_it_fits_nothing(text):
    assert meaning.fit(text, STARTERS["thaw"]) == 0
    assert meaning.fit("I waited all night.", Card(text)) == 0


def test_a_starter_card_is_known_by_its_name_or_by_its_description():
    thaw = STARTERS["thaw"]
    for copy in (Card("Dégel", thaw.description), Card("THAW"), Card("Thaw", "Some ice.")):
        assert telling.choices(copy, told=()) == BANK["cards"]["thaw"]
        assert meaning.fit("I forgave him.", copy) > 0.3


def test_an_unknown_card_gets_a_story_that_suits_its_words_or_a_general_one():
    suited = telling.choices(Card("Funeral", "A widow mourns at a grave."), told=())
    assert all("grief" in meaning.ideas_in(story) for story in suited)
    assert telling.choices(Card("IMG_2041"), told=()) == BANK["general"]


def test_a_story_is_repeated_only_when_all_have_been_told():
    assert telling.choices(Card("IMG_2041"), told=set(STORIES[:-1])) == STORIES[-1:]
    assert telling.choices(Card("IMG_2041"), told=set(STORIES))


def test_uploaded_cards_are_matched_by_feeling_with_no_word_in_common():
    deck = dict(enumerate([Card("Wedding cake"), Card("Nightmare"), Card("Lottery"), Card("x")]))
    for story, card in [("I was terrified.", 1), ("What a fluke!", 2)]:
        assert choosing.best_fit(story, list(deck), deck, Random(0)) == card


def test_choosing_a_card_never_opens_the_story_bank(monkeypatch):
    opened, table = set(), files.table
    monkeypatch.setattr(files, "table", lambda name, *rest: opened.add(name) or table(name, *rest))
    for value in vars(meaning).values():
        getattr(value, "cache_clear", lambda: None)()
    deck = dict(enumerate(STARTERS.values()))
    choosing.best_fit(STORIES[20], list(deck), deck, Random(0))
    choosing.worth_guessing(STORIES[20], 0, [1, 2], deck, Random(0))
    assert opened == {"lexicon", "cards"}


def test_the_bots_load_without_django():
    code = "import sys, factum.bot, storiez.bot; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


@pytest.mark.slow
def test_bots_beat_chance_and_their_decoys_beat_random_ones():
    result = measure(tables=6)
    assert result == measure(tables=6)
    for name, times_chance in [("bots_stories", 3), ("plain_stories", 1.5)]:
        figures = result[name]
        assert figures["found_among_bots_decoys"] > times_chance * result["chance"]
        assert figures["found_among_random_decoys"] > figures["found_among_bots_decoys"]
        assert figures["votes_for_each_bots_decoy"] > 2 * figures["votes_for_each_random_decoy"]
