"""Decoding with the libwebp and libavif that Pillow loads, straight into one buffer.

Pillow itself holds such a picture three or four times over: 740 MB for a WebP of 48 megapixels.
Each function gives RGBA, or None to leave the file to Pillow: a damaged one, an animated WebP,
or any where this build does not expose the library.
"""

import ctypes
import gc
from contextlib import ExitStack, suppress
from ctypes import c_char_p, c_int, c_size_t, c_uint32, c_void_p
from importlib import import_module
from typing import Any


class AvifRGBImage(ctypes.Structure):
    """As in avif.h, version 1."""

    _fields_ = [
        ("width", c_uint32),
        ("height", c_uint32),
        ("depth", c_uint32),
        ("options", c_int * 8),  # their defaults give RGBA
        ("pixels", c_void_p),
        ("row_bytes", c_uint32),
    ]


def make_room() -> None:
    """Hands back to the system what earlier requests and pictures left, which glibc would keep."""
    gc.collect()
    with suppress(OSError, AttributeError, TypeError):
        ctypes.CDLL(None).malloc_trim(0)


def function(module: str, name: str, result: Any, *arguments: Any) -> Any:
    found = getattr(ctypes.CDLL(import_module(f"PIL.{module}").__file__), name)
    found.restype, found.argtypes = result, arguments
    return found


def webp_pixels(original: bytes, width: int, height: int) -> memoryview | None:
    buffer = (c_char_p, c_size_t)
    try:
        decode = function("_webp", "WebPDecodeRGBAInto", c_void_p, *buffer, *buffer, c_int)
    except (OSError, AttributeError):
        return None
    pixels = ctypes.create_string_buffer(4 * width * height)
    decoded = decode(original, len(original), pixels, len(pixels), 4 * width)
    return memoryview(pixels) if decoded else None


def avif_pixels(original: bytes, width: int, height: int) -> memoryview | None:
    try:
        version = function("_avif", "avifVersion", c_char_p)
        new_decoder = function("_avif", "avifDecoderCreate", c_void_p)
        free_decoder = function("_avif", "avifDecoderDestroy", None, c_void_p)
        new_image = function("_avif", "avifImageCreateEmpty", c_void_p)
        free_image = function("_avif", "avifImageDestroy", None, c_void_p)
        read = function(
            "_avif", "avifDecoderReadMemory", c_int, c_void_p, c_void_p, c_char_p, c_size_t
        )
        describe = function("_avif", "avifRGBImageSetDefaults", None, c_void_p, c_void_p)
        convert = function("_avif", "avifImageYUVToRGB", c_int, c_void_p, c_void_p)
    except (OSError, AttributeError):
        return None
    if not version().startswith(b"1."):
        return None
    with ExitStack() as stack:
        image, decoder = new_image(), new_decoder()
        stack.callback(free_image, image)
        failed = read(decoder, image, original, len(original))
        free_decoder(decoder)
        if failed:
            return None
        rgb = AvifRGBImage()
        describe(ctypes.byref(rgb), image)
        if (rgb.width, rgb.height) != (width, height):
            return None
        pixels = ctypes.create_string_buffer(4 * width * height)
        rgb.depth, rgb.pixels, rgb.row_bytes = 8, ctypes.addressof(pixels), 4 * width
        return None if convert(image, ctypes.byref(rgb)) else memoryview(pixels)
