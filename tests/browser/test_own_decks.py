"""A player's own decks, from sign-up to the table."""

import re
from io import BytesIO

import pytest
from PIL import ExifTags, Image, ImageDraw, ImageFilter
from playwright.sync_api import expect

from lobby.decks.models import Deck
from lobby.decks.words.typesetting import typeset
from lobby.games.models import Game
from lobby.games.table import Table
from tests.lobby.decks.samples import folder_of, photos, scene
from tests.support.access import faults_of
from tests.support.browser import button, loaded, press, sign_up, snap, wait_for_pictures
from tests.support.network import on_a_bad_network
from tests.support.one_screen import layout_faults
from tests.support.own_decks import WORDS, own_deck
from tests.support.playing import choose, play_to_the_end
from tests.support.tables import person

LOADED = "image => image.decode().then(() => image.naturalWidth)"


def camera_roll(folder, count):
    """Landscape photos with a border that shows any cut. The first is upright, and large."""
    files = {}
    for number in range(count):
        size = (4000, 3000) if number == 0 else (800, 600)
        picture = scene(number, size)
        if number == 0:
            noise = Image.effect_noise(size, 60).convert("RGB").filter(ImageFilter.SMOOTH)
            picture = Image.blend(picture, noise, 0.3)
        pen = ImageDraw.Draw(picture)
        pen.rectangle((0, 0, *size), outline="white", width=size[0] // 60)
        pen.ellipse((size[0] * 0.4, size[1] * 0.3, size[0] * 0.6, size[1] * 0.57), fill="gold")
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = 6 if number == 0 else 1
        picture.save(out := BytesIO(), "JPEG", exif=exif, quality=90)
        files[f"IMG_{4100 + number}.JPG"] = out.getvalue()
    return sorted(folder_of(folder, files).iterdir())


def new_deck(page, name, game):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label(game).check()
    button(page, "Make the deck").click()
    expect(page.locator("#readiness")).to_contain_text("No cards yet.")


def test_from_sign_up_to_a_hand_of_ones_own_30_photos(visitors, tmp_path):
    page, sent = visitors.new(path="/"), []
    page.get_by_role("link", name="Play with your own photos").click()
    page.get_by_role("link", name="Sign up").first.click()
    sign_up(page, "Ana", "ana@example.org")
    expect(page.get_by_role("heading", name="My decks")).to_be_visible()
    snap(page, "own-none")
    new_deck(page, "Crete", "Factum")
    snap(page, "own-empty")
    page.on("request", lambda request: request.url.endswith("/parts/") and sent.append(request))
    roll = camera_roll(tmp_path, 30)
    loaded(page.get_by_label("Choose photos")).set_input_files(roll)
    expect(page.locator("#progress")).to_contain_text(re.compile(r"Preparing card \d+ of 30"))
    snap(page, "own-progress")
    assert len(sent) * 2**19 < sum(file.stat().st_size for file in roll)  # the large one shrank
    page.reload()  # as when the phone has put the tab to sleep
    expect(page.locator("#report")).to_contain_text("Added 30 cards.", timeout=120_000)
    expect(page.locator(".tile")).to_have_count(30)
    first = Deck.objects.get(name="Crete").cards.first()
    assert (first.name, first.picture.height > first.picture.width) == ("Photo 1", True)
    assert faults_of(page) == []
    snap(page, "own-wall")

    page.get_by_role("link", name="Play with this deck").click()
    expect(page.get_by_role("checkbox", name="Crete")).to_be_checked()
    expect(page.locator(".deck-tile :checked")).to_have_count(1)
    assert faults_of(page) == []
    snap(page, "own-create")
    button(page, "Create the table").click()
    for _bot in range(3):
        press(page, "Add a bot")
    snap(page, "own-gathering")
    press(page, "Start the game")
    hand = page.locator("#hand-cards .card > img")
    expect(hand).to_have_count(5)
    assert all(picture.evaluate(LOADED) for picture in hand.all())
    snap(page, "own-hand")

    table = Table(Game.objects.get())
    choose(page, "hand", next(card for card in table.state.hands[0] if card != first.pk))
    box = page.locator(".large img").bounding_box()
    assert box["width"] / box["height"] == pytest.approx(4 / 3, abs=0.02)
    assert layout_faults(page) == []
    snap(page, "own-large")
    stranger = visitors.new(person())
    assert stranger.request.get(hand.first.get_attribute("src")).status == 404
    page.goto("/decks/")
    assert faults_of(page) == []
    snap(page, "own-list")


def test_from_a_pasted_list_of_15_words_to_a_recall(visitors):
    teacher, pupil = visitors.new(person("Ana"), "/decks/"), visitors.new(person("Ben"))
    new_deck(teacher, "Week 3", "Storiez")
    box = loaded(teacher.get_by_label("Type or paste a list"))
    box.fill("cat\tgato\ndog\tperro")
    button(teacher, "Make the cards").click()
    expect(teacher.locator("#report")).to_contain_text("“cat” and “gato” are in one row")
    expect(box).to_have_value("cat\tgato\ndog\tperro")
    snap(teacher, "words-refused")
    box.fill("\n".join(f"{number}. {word}" for number, word in enumerate(WORDS, 1)))
    button(teacher, "Make the cards").dblclick()
    expect(teacher.locator("#report")).to_contain_text("Added 15 cards.")
    snap(teacher, "words-wall")

    teacher.get_by_role("link", name="Play with this deck").click()
    button(teacher, "Create the table").click()
    pupil.goto(teacher.get_by_label("Invitation link").input_value())
    button(pupil, "Take a seat").click()
    teacher.get_by_role("link", name="Decks and options").click()
    teacher.get_by_label("Offer no names while typing").check()
    assert faults_of(teacher) == []
    snap(teacher, "words-options")
    button(teacher, "Save").click()
    expect(teacher.locator("#players li")).to_have_count(2)
    press(teacher, "Start the game")
    pages, game_id = [teacher, pupil], Game.objects.get().pk
    table = play_to_the_end(
        pages,
        game_id,
        lambda page, name: snap(page, f"words-{name}"),
        until=lambda state: state.round.stage == "recall",
    )
    recaller = pages[table.state.round.recallers[0]]
    for card in table.state.round.cards:
        recaller.get_by_label("The next card").fill(table.cards[card].name)
        snap(recaller, f"words-recall-{len(Table(Game.objects.get()).state.round.named)}")
        press(recaller, "Name it")
    state = Table(Game.objects.get()).state
    assert (state.history[0].recalled, len(state.subjects)) == (True, 15)


@on_a_bad_network
def test_a_relative_sends_photos_on_a_poor_signal_and_the_owner_keeps_one(visitors, tmp_path):
    deck = own_deck(person("Ana"), cards=2, name="The reunion")
    owner = visitors.new(deck.owner, deck.get_absolute_url())
    owner.get_by_text("Fill it together").click()
    button(owner, "Make a link").click()
    gran = visitors.new(path=owner.get_by_label("Link for adding photos").input_value())
    snap(owner, "together-link")
    snap(gran, "together-name")
    gran.get_by_label("Your name").fill("Gran")
    button(gran, "Continue").dblclick()
    lost = []
    gran.route("**/parts/", lambda route: route.continue_() if lost else lost.append(route.abort()))
    files = sorted(folder_of(tmp_path, photos(3)).iterdir())
    loaded(gran.get_by_label("Choose photos")).set_input_files(files)
    expect(gran.locator("#report")).to_contain_text("Sent 3 photos", timeout=60_000)
    wait_for_pictures(gran)
    assert [bool(image.evaluate(LOADED)) for image in gran.locator(".tile img").all()] == [True] * 3
    assert faults_of(gran) == []
    snap(gran, "together-sent")

    owner.reload()
    snap(owner, "together-waiting")
    assert faults_of(owner) == []
    loaded(button(owner, "Drop").first).click()
    expect(owner.locator(".tile.pending")).to_have_count(2)
    button(owner.locator(".tile.pending").first, "Keep").click()
    expect(owner.locator(".tile.pending")).to_have_count(1)
    assert (deck.counts().total(), deck.contributors.count()) == (3, 1)


def test_a_word_fits_its_card(visitors):
    words = [
        "a", "WWWWWW", "mammoth", "ice cream", "Donaudampfschifffahrtsgesellschaft",
        "jack-in-the-box", "It was the best of days, or so everyone in the village said afterwards",
        "шишка", "ЖУЖЖАТЬ", "θάλασσα", "مستشفى", "בית ספר", "とても長い日本語の言葉です",
        "도서관", "पुस्तकालय", "ห้องสมุด", "🦊🦊🦊",
    ]  # fmt: skip
    page = visitors.new(bypass_csp=True, path="/")
    cards = [typeset(word, *shape).decode() for word in words for shape in [(400, 400), (400, 560)]]
    page.set_content("<style>svg{width:110px;margin:4px}</style>" + "".join(cards))
    snap(page, "words-typeset")
    sticking_out = page.evaluate(
        """() => [...document.querySelectorAll("text")].filter((text) => {
            const { x, width } = text.getBBox();
            return x < 24 || x + width > 376;
        }).map((text) => text.textContent)"""
    )
    assert sticking_out == []
