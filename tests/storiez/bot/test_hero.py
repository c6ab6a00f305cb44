import pytest

from storiez.bot import writing
from storiez.bot.hero import hero_of

CARDS = ["Dragon", "Hot air balloon"]


@pytest.mark.parametrize(
    ("text", "hero"),
    [
        ("Bob woke up late.", "Bob"),
        ("There was once a frog named Émile, who sang.", "Émile"),
        ("One day Captain Reyes sailed away.", "Reyes"),
        ("Nobody expected it. They went to Paris and walked home.", None),
        ("Dragons filled the sky, and then Balloon landed.", None),
        ("Tuesday was dull.", None),
        ("", None),
    ],
)
def test_the_hero_is_the_first_person_named_and_never_a_card(text, hero):
    assert hero_of([text], CARDS) == hero


def test_each_of_the_bots_own_openings_has_a_hero():
    heroes = [hero_of([opening], CARDS) for opening in writing.lines()["openings"]]
    assert heroes == ["Mabel", "Odile", "Fergus", "Juniper", "Percival", "Imelda"]
