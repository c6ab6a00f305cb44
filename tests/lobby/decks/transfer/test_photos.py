import shutil
import struct
import sys
import zlib
from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image, ImageCms, ImageOps

from lobby.decks.refusal import Refusal
from lobby.decks.transfer import photos
from tests.lobby.decks.samples import photo, saved

RED, BLUE, WHITE = (220, 30, 30), (30, 30, 220), (255, 255, 255)


def developed(content):
    return Image.open(BytesIO(photos.develop(content).content)).convert("RGB")


def flag(size=(120, 80)):
    """Blue, with a red quarter at the top left."""
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1] // 2))
    return image


def near(colour):
    return pytest.approx(colour, abs=14)


def assert_is_flag(image):
    width, height = image.size
    corners = [image.getpixel((x, y)) for y in (2, height - 3) for x in (2, width - 3)]
    assert corners == [near(RED), near(BLUE), near(BLUE), near(BLUE)]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF"])
def test_every_format_keeps_its_colours_and_shape(kind):
    image = developed(saved(flag((122, 81)), kind))
    assert image.size == (122, 81)
    assert_is_flag(image)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIF"])
@pytest.mark.parametrize("orientation", [2, 3, 5, 6, 8])
def test_a_turned_photo_is_stored_upright_and_without_its_metadata(kind, orientation):
    turned = flag()
    turned.getexif()[ExifTags.Base.Orientation] = {6: 8, 8: 6}.get(orientation, orientation)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    exif[ExifTags.Base.Artist] = "Secret"
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSMapDatum: "Secret"}
    plain = ImageOps.exif_transpose(turned)
    original = saved(Image.frombytes("RGB", plain.size, plain.tobytes()), kind, exif=exif.tobytes())
    assert b"Secret" in original
    stored = photos.develop(original)
    assert (stored.width, stored.height) == (120, 80)
    assert b"Secret" not in stored.content
    assert not Image.open(BytesIO(stored.content)).getexif()
    assert_is_flag(developed(original))


def test_cmyk_and_sixteen_bit_pictures_keep_their_tones():
    assert_is_flag(developed(saved(flag().convert("CMYK"))))
    grey = saved(Image.new("I;16", (20, 20), 128 * 257), "PNG")
    assert developed(grey).getpixel((5, 5)) == near((128, 128, 128))


def test_a_colour_profile_is_applied_and_a_broken_one_ignored():
    srgb = ImageCms.ImageCmsProfile(photos.SRGB).tobytes()
    swapped = srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")
    assert developed(saved(flag(), icc_profile=swapped)).getpixel((2, 2)) == near(BLUE)
    assert_is_flag(developed(saved(flag(), icc_profile=b"nonsense", exif=b"Exif\0\0nonsense")))


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF", "AVIF", "HEIF"])
@pytest.mark.parametrize(("ink", "ground"), [((0, 0, 0), WHITE), (WHITE, (20, 32, 74))])
def test_a_cut_out_is_put_on_a_ground_that_shows_it(kind, ink, ground):
    image = Image.new("RGBA", (64, 64), (0, 0, 0, 0))
    image.paste((*ink, 255), (16, 16, 48, 48))
    result = developed(saved(image, kind))
    assert [result.getpixel((2, 2)), result.getpixel((32, 32))] == [near(ground), near(ink)]


@pytest.mark.parametrize("kind", ["GIF", "WEBP"])
def test_an_animation_gives_its_first_frame(kind):
    rest = [Image.new("RGB", (120, 80), WHITE)]
    assert_is_flag(developed(saved(flag(), kind, save_all=True, append_images=rest)))


@pytest.mark.parametrize(
    ("size", "kind", "stored"),
    [
        ((8000, 6000), "JPEG", (1280, 960)),
        ((8001, 301), "PNG", (1600, 60)),
        ((4800, 3600), "PNG", (1280, 960)),  # in a process of its own
    ],
)
@pytest.mark.slow
def test_a_large_picture_is_scaled_whole(size, kind, stored):
    image = developed(saved(flag(size), kind))
    assert image.size == stored
    assert_is_flag(image)


@pytest.mark.slow
def test_even_noise_is_light_enough_for_a_phone_and_is_not_encoded_twice():
    noise = Image.frombytes("RGB", (1280, 960), Random(1).randbytes(1280 * 960 * 3))
    stored = photos.develop(saved(noise, quality=95)).content
    assert len(stored) <= 200 * 1024
    assert photos.develop(stored).content == stored


def png_claiming(width, height):
    content = photo(1, kind="PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<html>Not found</html>", "not a JPEG"),
        (photo(1, kind="BMP"), "not a JPEG"),
        (png_claiming(9000, 9000), "over 65 megapixels"),
        (png_claiming(90000, 90000), "over 65 megapixels"),
    ],
    ids=["page", "bmp", "large", "vast"],
)
def test_a_refusal_gives_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        photos.develop(content)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF"])
def test_a_picture_that_is_cut_short_is_refused(kind):
    content = photo(1, (300, 200), kind)
    for length in (20, len(content) // 2, len(content) * 3 // 4):
        with pytest.raises(Refusal):
            photos.develop(content[:length])


@pytest.mark.slow
def test_damage_that_another_process_finds_is_refused_in_the_same_words():
    content = saved(Image.new("L", (4800, 3600)), "PNG")
    with pytest.raises(Refusal, match="damaged or cut short"):
        photos.develop(content[: len(content) // 2])


def test_a_picture_whose_process_dies_is_refused_and_the_next_is_read(monkeypatch):
    monkeypatch.setattr(photos, "LARGE", 0)
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    with pytest.raises(Refusal, match="could not be decoded"):
        photos.develop(photo(1, kind="PNG"))
    assert_is_flag(developed(saved(flag())))
