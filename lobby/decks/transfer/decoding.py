"""Decoding a large picture without holding several full-size copies of it."""

import math
from collections.abc import Callable
from io import BytesIO
from typing import Any

import pillow_heif
from PIL import Image

from . import native

BAND_ROWS = 64
LARGE = 20_000_000  # pixels
DIRECT_DECODERS = {"WEBP": native.webp_pixels, "AVIF": native.avif_pixels}
# Blocks this large go back to the system when they are freed; smaller ones stay with the process.
Image.core.set_block_size(64 * 1024 * 1024)  # type: ignore[attr-defined]

#: Gives the rows of a picture from the first number up to the second.
Bands = Callable[[int, int], Image.Image]


def decode_reduced(opened: Image.Image, original: bytes, wanted: tuple[int, int]) -> Image.Image:
    """The first frame, at no less than the wanted size, as L, RGB, RGBA or CMYK."""
    if opened.width * opened.height > LARGE:
        native.make_room()
    opened.draft(None, wanted)
    band = bands_of(opened, original)
    width, height = opened.size
    factor = max(1, min(width // wanted[0], height // wanted[1]) // 2)
    size = (math.ceil(width / factor), math.ceil(height / factor))
    reduced = Image.new(plain(band(0, 1)).mode, size)
    for top in range(0, height, BAND_ROWS * factor):
        rows = plain(band(top, min(height, top + BAND_ROWS * factor)))
        reduced.paste(rows.reduce(factor), (0, top // factor))
    return reduced


def bands_of(opened: Image.Image, original: bytes) -> Bands:
    # For these formats Pillow's load() would make more copies of the decoder's pixels.
    if opened.format == "HEIF":
        heif = pillow_heif.open_heif(BytesIO(original))
        return raw_bands(heif.data, heif.mode, heif.size[0], heif.stride)
    decode = DIRECT_DECODERS.get(opened.format or "")
    if decode and (pixels := decode(original, *opened.size)):
        return raw_bands(pixels, "RGBA", opened.width, 4 * opened.width)
    return lambda top, bottom: opened.crop((0, top, opened.width, bottom))


def raw_bands(pixels: Any, mode: str, width: int, stride: int) -> Bands:
    def band(top: int, bottom: int) -> Image.Image:
        rows = bytes(pixels[top * stride : bottom * stride])
        return Image.frombytes(mode, (width, bottom - top), rows, "raw", mode, stride)

    return band


def plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip to white
        return image.point(lambda level: level / 257).convert("L")
    if image.has_transparency_data:
        return image.convert("RGBA")
    return image if image.mode in ("L", "RGB", "CMYK") else image.convert("RGB")
