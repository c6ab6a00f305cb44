import base64
import zipfile
from random import Random

import pytest
from playwright.sync_api import expect

from lobby.decks.models import Card, Deck, UploadPart
from lobby.decks.needs import NEEDS
from lobby.decks.transfer.uploads import PART_BYTES
from lobby.games.models import Game
from tests.browser.test_whole_games import gather
from tests.lobby.decks.samples import editor, folder_of, load, names, photo, photos, zipped
from tests.support.browser import button, loaded, press, snap
from tests.support.processes import wait_until
from tests.support.tables import person


def workshop(visitors, deck, **options):
    return visitors.new(editor(), f"/admin/decks/deck/{deck.pk}/change/", **options)


def tile(page, deck, name):
    return page.locator(f"#card-{deck.cards.get(name=name).pk}")


def test_a_folder_of_photos_becomes_the_cards_in_a_players_hand(visitors, tmp_path):
    holiday = {
        **photos(30),
        "IMG_0001.HEIC": photo(100, (300, 400), "HEIF"),
        "panorama.PNG": photo(101, (2400, 300), "PNG"),
        "view 1 copy.jpg": photo(1),
        "torn.jpg": photo(102, (600, 400))[:3000],
        "IMG_0001.MOV": b"a video",
        ".DS_Store": b"clutter",
    }
    admin = visitors.new(editor(), "/admin/")
    admin.get_by_role("link", name="Add").click()
    admin.get_by_label("Name").fill("Holiday")
    admin.get_by_label("Game").select_option("factum")
    button(admin, "Save").click()
    button(admin, "Publish").click()
    expect(admin.locator(".messagelist")).to_contain_text("4 players need 30 cards")
    snap(admin, "workshop-empty")

    chooser = loaded(admin.get_by_label("Choose a folder"))
    chooser.set_input_files(folder_of(tmp_path / "Crete", holiday))
    report = admin.locator("#report")
    expect(report).to_contain_text("Crete/torn.jpg: The picture is damaged")
    deck = Deck.objects.get(name="Holiday")
    assert names(deck) == []
    loaded(button(admin, "Add the other pictures")).click()
    expect(report).to_contain_text("Added 32 cards.")
    expect(report).to_contain_text("the same picture as “View 1”")
    expect(report).to_contain_text("IMG_0001.MOV")
    expect(admin.locator("#readiness")).to_contain_text("Seats up to 4 players.")
    assert not UploadPart.objects.exists()
    expect(admin.locator(".messagelist")).to_have_count(0)
    snap(admin, "workshop-wall")

    first = loaded(tile(admin, deck, "IMG 0001"))
    first.get_by_text("Details").click()
    first.get_by_label("Description").fill("A <b>harbour</b> at dusk")
    first.get_by_label("Name", exact=True).fill("Harbour")
    admin.keyboard.press("Enter")
    expect(tile(admin, deck, "Panorama").get_by_label("Name", exact=True)).to_be_focused()
    admin.get_by_label("Select View 28").check()
    admin.get_by_label("Select View 29").check()
    button(admin, "Retire").click()
    expect(admin.locator(".tile.retired")).to_have_count(2)
    assert deck.cards.get(name="Harbour").description == "A <b>harbour</b> at dusk"
    button(admin, "Publish").click()
    button(admin, "Make default").click()
    expect(admin.locator(".deck-title")).to_contain_text("Default")

    pages = [visitors.new(person(name)) for name in ("Ana", "Ben", "Cleo", "Dev")]
    game = Game.objects.get(pk=gather(pages, "Factum"))
    press(pages[0], "Start the game")
    assert game.deck == deck
    in_play = {card.picture.url for card in deck.cards.filter(retired=False)}
    for page in pages:
        hand = page.locator("#hand-cards img")
        expect(hand).to_have_count(5)
        for picture in hand.all():
            assert picture.get_attribute("src") in in_play
            assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    snap(pages[0], "workshop-hand")


def test_an_upload_shows_progress_and_resumes_after_a_lost_connection(visitors, tmp_path):
    deck = Deck.objects.create(name="Large", game="factum")
    files = {"film.mov": Random(1).randbytes(PART_BYTES + 1), **photos(500)}
    page = workshop(visitors, deck)
    page.set_default_timeout(120_000)  # a wall of 500 is slow to load on a busy machine
    sent = []

    def lose_the_second(route):
        sent.append(page.locator("#progress label").inner_text())
        route.abort() if len(sent) == 2 else route.continue_()

    page.route("**/parts/", lose_the_second)
    page.get_by_label("Choose files").set_input_files(
        folder_of(tmp_path, {"a.zip": zipped(files)}) / "a.zip"
    )
    expect(page.locator("#progress")).to_contain_text("of 500")
    expect(page.locator("#report")).to_contain_text("Added 500 cards.", timeout=120_000)
    assert sent == ["Sending: 0 of 5 MB", "Sending: 4 of 5 MB", "No connection. Trying again…"]

    loaded(button(page, "Select all")).click()
    page.once("dialog", lambda dialog: dialog.accept("Ana"))
    button(page, "Set credit").click()
    expect(page.locator(".messagelist")).to_contain_text("Cards credited: 500.")
    assert deck.cards.filter(credit="Ana").count() == 500
    page.get_by_text("Manage").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Export as a ZIP").click()
    assert len(zipfile.ZipFile(download.value.path()).namelist()) == 501


def test_dropped_namesakes_are_marked_until_one_is_renamed(visitors, tmp_path):
    deck, _notes = load(folder_of(tmp_path, photos(18)))
    page = workshop(visitors, deck)
    transfer = page.evaluate_handle(
        """content => {
            const transfer = new DataTransfer();
            const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
            transfer.items.add(new File([bytes], "VIEW-3.png"));
            return transfer;
        }""",
        base64.b64encode(photo(99, kind="PNG")).decode(),
    )
    page.dispatch_event("#wall", "drop", {"dataTransfer": transfer})
    expect(page.locator(".warning:not(:empty)")).to_have_count(2)
    expect(page.locator("#readiness")).to_contain_text("share the name")
    snap(page, "workshop-namesakes")
    loaded(tile(page, deck, "VIEW 3")).get_by_label("Name", exact=True).fill("Goat")
    button(page, "Publish").click()
    expect(page.locator(".deck-title")).to_contain_text("Published")

    goat = loaded(tile(page, deck, "Goat"))
    goat.get_by_label("Name", exact=True).fill("view 4")
    page.keyboard.press("Enter")
    expect(goat).to_contain_text("Not changed")
    expect(goat.get_by_label("Name", exact=True)).to_have_value("view 4")
    assert "Goat" in names(deck)


def test_the_workshop_works_without_javascript(visitors, tmp_path):
    deck = Deck.objects.create(name="Plain", game="factum")
    page = workshop(visitors, deck, java_script_enabled=False)
    page.get_by_label("Choose files").set_input_files(
        list(folder_of(tmp_path, photos(2)).iterdir())
    )
    button(page, "Add").click()
    wait_until(lambda: deck.cards.count() == 2)
    page.reload()
    expect(page.locator(".tile")).to_have_count(2)
    first = tile(page, deck, "View 0")
    first.get_by_label("Name", exact=True).fill("Quay")
    button(first, "Save").click()
    page.get_by_label("Select View 1").check()
    button(page, "Retire").click()
    expect(page.locator(".tile.retired")).to_have_count(1)
    assert list(deck.cards.values_list("name", "retired")) == [("Quay", False), ("View 1", True)]


@pytest.mark.parametrize("game", ["factum", "storiez"])
def test_starter_cards_look_the_same_as_their_files(visitors, game):
    cards = Card.objects.filter(deck__game=game)
    files = [file for deck in NEEDS[game].starters for file in deck.folder.glob("*.svg")]
    page = visitors.new(bypass_csp=True, path="/")
    draw = """async (sources) => {
        const drawn = [];
        for (const src of sources) {
            const image = Object.assign(new Image(), {src});
            await image.decode();
            const canvas = new OffscreenCanvas(200, 200).getContext("2d");
            canvas.drawImage(image, 0, 0, 200, 200);
            const pixels = canvas.getImageData(0, 0, 200, 200).data;
            const hash = await crypto.subtle.digest("SHA-1", pixels);
            drawn.push(new Uint8Array(hash).join());
        }
        return drawn;
    }"""
    own = [f"data:image/svg+xml;base64,{base64.b64encode(f.read_bytes()).decode()}" for f in files]
    served = set(page.evaluate(draw, [card.picture.url for card in cards]))
    assert served == set(page.evaluate(draw, own))
    assert len(served) == len(files)
