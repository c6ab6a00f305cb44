"""From typed text to a Subject."""

import csv
from random import Random

import pytest

from lobby.decks.editions import Face
from lobby.decks.names import fold, split_names
from storiez.game import STORIEZ
from storiez.naming import card_named, card_named_in_full, suggest


def face(number, name, other_names="", kind="subject", **_):
    return Face(number, kind, name, split_names(other_names), "", "", "", 1, 1)


def deck_of(*names):
    return {number: face(number, name) for number, name in enumerate(names)}


with (STORIEZ.starter_folder / "cards.csv").open(encoding="utf-8") as file:
    STARTER = {number: face(number, **row) for number, row in enumerate(csv.DictReader(file))}
SUBJECTS = [card for card in STARTER.values() if card.kind == "subject"]


def named(typed, deck=STARTER):
    card = card_named(deck, typed)
    return card and card.name


def offered(typed, deck=STARTER):
    return [card.name for card in suggest(deck, typed)]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("guitars", "Guitar"),
        ("witches", "Witch"),
        ("babies", "Baby"),
        ("the cats", "Cat"),
        ("bikes", "Bicycle"),
        ("children", "Baby"),
        ("dargon", "Dragon"),
        ("dargons", "Dragon"),
        ("umbrela", "Umbrella"),
        ("hot air baloon", "Hot-air balloon"),
        ("elefant", "Elephant"),
        ("frgo", "Frog"),
        ("catt", "Cat"),
        ("guit", "Guitar"),
        ("vo", "Volcano"),
        ("A PÍRATE!", "Pirate"),
        ("\uff2b\uff25\uff39", "Key"),
    ],
)
def test_text_that_can_mean_only_one_card_names_it(typed, name):
    assert named(typed) == name
    assert offered(typed)[0] == name


@pytest.mark.slow
def test_every_name_of_every_starter_card_names_it():
    for card in SUBJECTS:
        for name in (card.name, *card.other_names):
            assert named(name) == card.name


@pytest.mark.slow
def test_a_slip_in_a_starter_cards_name_offers_it_and_names_no_other():
    rng = Random(1)
    every_name = {fold(name) for card in SUBJECTS for name in (card.name, *card.other_names)}
    for card in SUBJECTS:
        name = fold(card.name)
        at = rng.randrange(1, len(name) - 1)
        swapped = name[:at] + name[at + 1] + name[at] + name[at + 2 :]
        for typed in {swapped, name[:at] + name[at] + name[at:]} - every_name:
            assert card.name in offered(typed), typed
            assert named(typed) in (card.name, None), typed


@pytest.mark.parametrize(
    ("typed", "candidates"),
    [
        ("cown", {"Clown", "Crown"}),
        ("tr", {"Train", "Treasure chest"}),
        ("cam", {"Camera", "Tent"}),
    ],
)
def test_text_that_can_mean_several_cards_names_none_and_offers_them(typed, candidates):
    assert named(typed) is None
    assert candidates <= set(offered(typed))


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("pocket", "Rocket"),
        ("lake", "Cake"),
        ("bat", "Cat"),
        ("mouse", "Horse"),
        ("tree", "Frog"),
        ("ships", "Rocket"),
    ],
)
def test_what_may_well_be_another_word_is_only_offered(typed, name):
    assert named(typed) is None
    assert name in offered(typed)


@pytest.mark.parametrize(
    "typed", ["", " ", "?!", "g", "the g", "xylophone", "Fairy tale", "\u0301"]
)
def test_other_text_names_and_offers_nothing(typed):
    assert (named(typed), offered(typed)) == (None, [])


def test_a_whole_name_wins_over_a_longer_one_and_over_a_plural():
    deck = deck_of("Cat", "Catapult", "Glass", "Glasses", "Bus", "Bug")
    typed = ["cat", "cats", "cata", "glass", "glasses", "bu"]
    assert [named(t, deck) for t in typed] == ["Cat", "Cat", "Catapult", "Glass", "Glasses", None]


def test_articles_and_plurals_are_ignored_in_the_cards_name_too():
    deck = deck_of("The Moon", "Moonlight", "Wolves", "Red dragon", "Snowman")
    typed = ["moon", "a moon", "the", "wolf", "dragons", "snowmen"]
    names = ["The Moon", "The Moon", None, "Wolves", "Red dragon", "Snowman"]
    assert [named(t, deck) for t in typed] == names


def test_a_name_of_one_letter_can_be_named():
    assert named("犬", deck_of("犬", "猫")) == "犬"


TWO_WORDS = [
    ("かぎ", "かき"), ("パン", "バン"), ("ข้าว", "ขาว"), ("ป่า", "ป้า"), ("कमी", "कम"),
    ("ज़रा", "जरा"), ("мой", "мои"), ("чайка", "чаика"), ("ガラスのくつ", "カラスのくつ"),
]  # fmt: skip


@pytest.mark.parametrize(("one", "other"), TWO_WORDS)
def test_a_mark_that_makes_another_word_counts(one, other):
    both = deck_of(one, other)
    assert fold(one) != fold(other)
    assert (named(one, both), named(other, both)) == (one, other)
    assert named(other, deck_of(one)) is None


@pytest.mark.parametrize(
    ("written", "typed"),
    [
        ("Crème brûlée", "creme brulee"),
        ("Việt", "viet"),
        ("Łódź", "lodz"),
        ("İstanbul", "istanbul"),
        ("Straße", "strasse"),
        ("Ёлка", "елка"),
        ("за\u0301мок", "замок"),
        ("ήλιος", "ΗΛΙΟΣ"),
        ("שָׁלוֹם", "שלום"),
        ("قَمَر", "قمر"),
        ("カギ", "ｶｷﾞ"),
        ("かぎ", "かき\u3099"),
    ],
)
def test_marks_that_people_leave_out_and_other_ways_to_write_a_letter_do_not(written, typed):
    assert fold(written) == fold(typed)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *[("the dragons", "Dragon"), ("dargon", "Dragon"), ("bike", "Bicycle")],
        *[("drago", None), ("dr", None), ("hot air", None), ("", None)],
    ],
)
def test_a_whole_name_may_have_a_slip_but_must_not_stop_short(typed, name):
    assert getattr(card_named_in_full(STARTER, typed), "name", None) == name
