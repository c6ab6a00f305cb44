"""Cards in several languages: the starter decks, the workshop, import and export, and naming."""

import io
import zipfile
from html import unescape

import pytest
from django.utils import translation

from lobby.decks import review, workshop
from lobby.decks.editions import Face, Translation, faces_of, translated
from lobby.decks.mixing import mix
from lobby.decks.models import Card, Deck, Starter
from lobby.decks.names import fold, split_names
from lobby.decks.starter import load_starter_decks
from lobby.decks.transfer.exporting import export
from lobby.decks.transfer.plan import LONGEST
from storiez.naming import card_named, card_named_in_full, suggest
from tests.lobby.decks.samples import editor
from tests.storiez.test_pages import told
from tests.support.bots import starter_rows
from tests.support.languages import TRANSLATED, translated_rows, typed_names
from tests.support.own_decks import add, own_deck
from tests.support.tables import Party, client_of, person, words

each_language = pytest.mark.parametrize("language", TRANSLATED)
AS_A_SCRIPT = {"Accept": "application/json"}


def face(key, name, *other_names, **names):
    others = tuple(Translation(code, each) for code, each in names.items())
    return Face(key, "subject", name, other_names, "", "", "", 1, 1, translations=others)


def starter_faces():
    rows = {code: translated_rows("storiez", code) for code in TRANSLATED}
    for row in starter_rows("storiez"):
        own = {code: rows[code][row["file"]] for code in TRANSLATED}
        others = (Translation(c, r["name"], split_names(r["other_names"])) for c, r in own.items())
        names = row["name"], split_names(row["other_names"])
        yield Face(row["file"], row["kind"], *names, "", "", "", 1, 1, translations=tuple(others))


def named(language, typed, faces, naming=card_named):
    with translation.override(language):
        card = naming(translated({face.id: face for face in faces}, language), typed)
    return card and card.id


@each_language
@pytest.mark.parametrize("game", ["factum", "storiez"])
def test_every_starter_card_has_a_name_of_its_own_and_a_description(game, language):
    rows = translated_rows(game, language)
    assert set(rows) == {row["file"] for row in starter_rows(game)}
    kinds = {row["file"]: row["kind"] for row in starter_rows(game)}
    assert len({(kinds[file], fold(row["name"])) for file, row in rows.items()}) == len(rows)
    for row in rows.values():
        assert all(0 < len(row[field]) <= LONGEST[field] for field in ("name", "description")), row
        assert len(row["other_names"]) <= LONGEST["other_names"]


@pytest.mark.slow
@each_language
def test_every_subject_is_named_by_each_name_with_its_article_and_in_the_plural(language):
    cards, forms = (
        translated({face.id: face for face in starter_faces()}, language),
        typed_names(language),
    )
    subjects = [card for card in cards.values() if card.kind == "subject"]
    with translation.override(language):
        wrong = [
            (typed, card.name)
            for card in subjects
            for typed in (card.name, *card.other_names, *forms[card.id])
            if card_named(cards, typed) != card
        ]
        wrong += [
            t for card in subjects for t in forms[card.id] if card_named_in_full(cards, t) != card
        ]
    assert wrong == []


@pytest.mark.parametrize(
    ("language", "typed", "name"),
    [
        ("de", "die Bäume", "Baum"),
        ("de", "der loewe", "Löwe"),
        ("es", "las casas encantadas", "Casa encantada"),
        ("es", "los lapices", "Lápiz"),
        ("fr", "l'echelle", "Échelle"),
        ("fr", "les chevaux", "Cheval"),
        ("ru", "кошку", "Кошка"),
        ("ru", "елки", "Ёлка"),
    ],
)
def test_a_deck_with_one_language_is_read_with_its_players_grammar(language, typed, name):
    assert named(language, typed, [face(1, name), face(2, "Cat")], card_named_in_full) == 1
    assert named(language, "the cats", [face(1, name), face(2, "Cat")]) == 2


def test_a_word_that_means_two_cards_means_the_one_in_the_players_language():
    deck = [face(1, "Gift", de="Geschenk", fr="Cadeau"), face(2, "Poison", de="Gift", fr="Poison")]
    for naming in (card_named, card_named_in_full):
        assert [named(code, "gift", deck, naming) for code in ("en", "de")] == [1, 2]
        assert named("fr", "gift", deck, naming) is None  # neither is French, so they are asked
        assert named("fr", "Geschenk", deck, naming) == 1


def test_a_foreign_name_counts_only_whole_and_never_against_the_start_of_an_own():
    deck = [face(1, "Bee", de="Biene"), face(2, "Berry", de="Beere"), face(3, "Castle", de="Burg")]
    assert (named("de", "castle", deck), named("de", "cast", deck)) == (3, None)
    assert named("de", "bee", deck) is None
    with translation.override("de"):
        offered = suggest(translated({card.id: card for card in deck}, "de"), "bee")
    assert [card.name for card in offered] == ["Beere", "Biene"]


@pytest.mark.parametrize(
    ("language", "typed"), [("en", "cave"), ("en", "dent"), ("en", "pie"), ("de", "Burger")]
)
def test_a_word_for_no_starter_card_takes_none_by_another_language_or_a_false_plural(
    language, typed
):
    assert (
        named(
            language, typed, starter_faces(), card_named_in_full if language == "de" else card_named
        )
        is None
    )


def test_each_recaller_types_and_sees_proposals_in_their_own_language(decks):
    party = told(cards=3, players=5)
    challenger = party.state.round.challenger
    seats = dict(zip(set(range(5)) - {challenger}, TRANSLATED, strict=False))
    for seat, language in seats.items():
        party.users[seat].set_language(language)
    card = Card.objects.get(pk=party.state.round.cards[0])
    for number, (seat, language) in enumerate(list(seats.items())[:3]):
        name = card.translations[language]["name"]
        assert (f">{name}" in unescape(party.get(seat).text)) is bool(number)
        assert name in words(party.get(seat, f"suggest/?name={name[:4]}"))
        party.move(seat, "name", name=name)
    assert party.state.round.named == (card.pk,)


def test_a_hand_is_described_in_its_players_language_and_the_record_is_the_same_for_all(decks):
    party = Party(players=[person(language=code) for code in TRANSLATED])
    for seat, language in enumerate(TRANSLATED):
        card = Card.objects.get(pk=party.view(seat).hand[0])
        assert card.translations[language]["description"] in unescape(party.get(seat).text)
    party.play_out()
    assert party.get(0, "record.json").json() == party.get(3, "record.json").json()


@pytest.mark.slow
def test_both_starter_decks_mix_with_no_clash_in_any_language(db):
    load_starter_decks()
    first, second = Deck.objects.filter(game="storiez")
    assert mix([first, second]).namesakes == []
    assert all(set(card.translations) == set(TRANSLATED) for card in Card.objects.all())
    second.cards.update(deck=first)
    assert review.name_faults(first) == {}


@pytest.mark.slow
def test_an_upgraded_site_gets_the_translations_and_keeps_what_its_admin_wrote(decks):
    Starter.objects.update(translated="")
    Card.objects.update(translations={})
    party = Party("storiez", 2)
    Card.objects.filter(name="Cat").update(name="Tiddles")
    Card.objects.filter(name="Cake").update(description="Ours.", translations={"de": {"name": "X"}})
    load_starter_decks()
    cards = {card.name: card.translations for card in Card.objects.all()}
    assert (cards["Tiddles"], cards["Cake"]["de"]) == ({}, {"name": "X"})
    assert set(cards["Cake"]["fr"]) == {"name", "other_names"}
    assert cards["Dragon"]["de"]["name"] == "Drache"
    assert not any(card.translations for card in faces_of(party.game.edition_id).values())
    Card.objects.filter(name="Dragon").update(translations={})
    load_starter_decks()
    assert Card.objects.get(name="Dragon").translations == {}


def test_the_workshop_edits_one_language_and_leaves_the_others(db):
    deck = own_deck(owner := person(), "storiez", cards=2)
    client, card = client_of(owner), deck.cards.first()

    def save(language, **fields):
        url = f"{deck.route('card', card.pk)}?language={language}"
        answer = client.post(url, fields, headers=AS_A_SCRIPT)
        card.refresh_from_db()
        return answer

    save("de", name=" Hund ", other_names="Köter | Wauwau", credit="Oma")
    save("fr", description="Un chien.")
    assert (card.name, card.credit) == ("Marmalade 0", "Oma")
    assert card.translations == {
        "de": {"name": "Hund", "other_names": "Köter|Wauwau"},
        "fr": {"description": "Un chien."},
    }
    page = client.get(f"{deck.get_absolute_url()}?language=de")
    assert 'value="Hund"' in page.text
    assert "Deutsch 1 Español" in words(page)
    assert save("de", name="x" * 81).status_code == 422
    assert save("de", name="marmalade 1").json()["warnings"][str(card.pk)].endswith("(Deutsch).")
    save("de", name="", other_names="")
    assert list(card.translations) == ["fr"]


def test_a_published_deck_refuses_one_name_for_two_cards_in_a_language(decks):
    cat = Card.objects.get(name="Cat")
    url = f"{cat.deck.route('card', cat.pk)}?language=de"
    refusal = (
        client_of(editor()).post(url, {"name": "Drache"}, headers=AS_A_SCRIPT).json()["refusal"]
    )
    assert "“Cat” and “Dragon” share the name “Drache” (Deutsch)." in refusal


def test_an_own_card_takes_the_place_of_its_namesake_in_any_language(decks):
    own = own_deck(person(), "storiez", cards=1)
    own.cards.update(name="Drache")
    mixed = mix([Deck.objects.get(game="storiez", is_default=True), own])
    assert mixed.namesakes == ["Drache"]
    assert "Dragon" not in [card.name for card in mixed.cards]


def test_export_import_and_a_copy_carry_every_language(db):
    deck = own_deck(owner := person(), "storiez", cards=2)
    texts = {"ru": {"name": "Кот", "other_names": "кошка|киса"}, "fr": {"description": "=1+1"}}
    Card.objects.filter(pk=deck.cards.first().pk).update(translations=texts)
    export(deck, out := io.BytesIO())
    sheet = zipfile.ZipFile(out).read("cards.csv").decode("utf-8-sig")
    assert sheet.splitlines()[0].endswith("description_fr,name_ru,other_names_ru,description_ru")
    assert ",=1+1" not in sheet
    new = Deck.objects.create(name="New", game="storiez", owner=owner)
    add(client_of(owner), new.get_absolute_url(), {"deck.zip": out.getvalue()})
    for each in (new, workshop.copy(deck)):
        assert [card.translations for card in each.cards.all()] == [texts, {}]


@pytest.mark.parametrize("heading", ["name_de", "Name (DE)", "name de", "NAME-DE", "name_de-AT"])
def test_a_list_of_words_may_have_a_column_for_each_language(db, heading):
    deck = Deck.objects.create(name="Words", game="storiez", owner=(owner := person()))
    sheet = f"name;{heading};name_id\nDog;Hund;?\nCat;;?\n".encode()
    outcome = add(client_of(owner), deck.get_absolute_url(), {"words.csv": sheet})
    assert [card.translations for card in deck.cards.all()] == [{"de": {"name": "Hund"}}, {}]
    assert "The column “name_id” is not used." in str(outcome)


def test_a_list_may_have_its_heading_in_another_language(db):
    deck = Deck.objects.create(name="Words", game="storiez", owner=(owner := person()))
    add(client_of(owner), deck.get_absolute_url(), {"words.txt": "Wörter\nHund\nKatze".encode()})
    assert [card.name for card in deck.cards.all()] == ["Hund", "Katze"]


def test_a_translation_that_is_too_long_is_refused_by_its_row_and_column(db):
    deck = Deck.objects.create(name="Words", game="storiez", owner=(owner := person()))
    sheet = f"name,name_fr\nDog,Chien\nCat,{'x' * 81}\n".encode()
    outcome = add(client_of(owner), deck.get_absolute_url(), {"words.csv": sheet})
    assert "row 3: The “name_fr” cell has more than 80 characters." in str(outcome)
    assert not deck.cards.exists()
