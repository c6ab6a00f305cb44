"""Decoding a large picture without holding several full-size copies of it."""

import ctypes
import math
from collections.abc import Callable
from io import BytesIO
from typing import Any

import pillow_heif
from PIL import Image, _webp

BAND_ROWS = 64
# Blocks this large go back to the system when they are freed; smaller ones stay with the process.
Image.core.set_block_size(64 * 1024 * 1024)  # type: ignore[attr-defined]

#: Gives the rows of a picture from the first number up to the second.
Bands = Callable[[int, int], Image.Image]


def decode_reduced(opened: Image.Image, original: bytes, wanted: tuple[int, int]) -> Image.Image:
    """The first frame, at no less than the wanted size, as L, RGB, RGBA or CMYK."""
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
    if opened.format == "AVIF":
        pixels = opened._decoder.get_frame(0)[0]  # type: ignore[attr-defined]
        return raw_bands(pixels, opened.mode, opened.width, len(pixels) // opened.height)
    if opened.format == "WEBP" and (pixels := webp_pixels(original, *opened.size)):
        return raw_bands(pixels, "RGBA", opened.width, 4 * opened.width)
    return lambda top, bottom: opened.crop((0, top, opened.width, bottom))


def webp_pixels(original: bytes, width: int, height: int) -> memoryview | None:
    """Straight from Pillow's libwebp, since Pillow holds a WebP four times over.

    None where that fails: for an animation, a damaged file, or a build that hides the function.
    """
    try:
        decode = ctypes.CDLL(_webp.__file__).WebPDecodeRGBAInto
    except (OSError, AttributeError):
        return None
    decode.restype = ctypes.c_void_p
    decode.argtypes = [*(ctypes.c_char_p, ctypes.c_size_t) * 2, ctypes.c_int]
    pixels = ctypes.create_string_buffer(4 * width * height)
    decoded = decode(original, len(original), pixels, len(pixels), 4 * width)
    return memoryview(pixels) if decoded else None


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
