"""From a picture as a camera or an editor saved it to an upright, light WebP with no metadata."""

import math
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from subprocess import SubprocessError

import pillow_heif
from django.utils.translation import gettext as _
from PIL import ExifTags, Image, ImageCms, ImageOps, ImageStat, UnidentifiedImageError

from .. import limits
from ..refusal import Refusal
from .subprocesses import call_in_subprocess, call_with_limits

pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = limits.JPEG_PIXELS

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
LONGEST_SIDE = 1600
LARGEST_AREA = 1280 * 960
MOST_BYTES = 200 * 1024
QUALITIES = (80, 68, 55)
PAPER, NIGHT = "#ffffff", "#14204a"
#: Above this many pixels, a picture that must be decoded whole gets a process of its own.
LARGE = 16_000_000
SRGB = ImageCms.createProfile("sRGB")

# One picture at a time in a process, however many admins upload: a large one takes hundreds of MB.
decoder_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="pictures")


@dataclass(frozen=True)
class WebPicture:
    content: bytes
    extension: str
    width: int
    height: int
    likeness: bytes = b""
    #: Something unsafe was taken out of it.
    censored: bool = False


class TooManyPixels(Exception):
    pass


def develop(
    original: bytes, *, keep_transparency: bool = False, trusted: bool = True
) -> WebPicture:
    """Convert a picture, or refuse it. No byte of an untrusted one is parsed in this process."""
    work = check_and_convert if trusted else partial(call_with_limits, convert_untrusted)
    try:
        return decoder_thread.submit(work, original, keep_transparency).result()
    except UnidentifiedImageError:
        raise Refusal(_("It is not a JPEG, PNG, WebP, GIF, AVIF or HEIC picture.")) from None
    except (TooManyPixels, Image.DecompressionBombError):
        raise Refusal(
            _("It has over %(most)d megapixels (an ordinary JPEG may have %(jpeg)d).")
            % {"most": limits.PIXELS // 10**6, "jpeg": limits.JPEG_PIXELS // 10**6}
        ) from None
    except SubprocessError:
        raise Refusal(_("It could not be decoded. Try a smaller copy, or a JPEG.")) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise Refusal(_("The picture is damaged or cut short.")) from None


def check_and_convert(original: bytes, keep_transparency: bool) -> WebPicture:
    if needs_much_memory(original):
        return call_in_subprocess(convert, original, keep_transparency)
    return convert(original, keep_transparency)


def convert_untrusted(original: bytes, keep_transparency: bool) -> WebPicture:
    needs_much_memory(original)
    return convert(original, keep_transparency)


def needs_much_memory(original: bytes) -> bool:
    """Read the picture's size from its header. Raises `TooManyPixels` if it is past the limit."""
    with Image.open(BytesIO(original), formats=FORMATS) as opened:
        pixels = opened.width * opened.height
        decodes_small = opened.format in ("JPEG", "MPO") and not opened.info.get("progressive")
    if pixels > (limits.JPEG_PIXELS if decodes_small else limits.PIXELS):
        raise TooManyPixels
    return pixels > LARGE and not decodes_small


def convert(original: bytes, keep_transparency: bool) -> WebPicture:
    """Decode the first frame, scale it, and encode it as WebP."""
    with Image.open(BytesIO(original), formats=FORMATS) as opened:
        size = web_size(*opened.size)
        finished = size == opened.size and is_bare_webp(original, keep_transparency)
        opened.draft(None, size)  # a JPEG is then decoded at down to an eighth of its size
        image = in_common_mode(opened).resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
        image.info = {}
        image = upright(in_srgb(image, opened.info.get("icc_profile")), opened)
    if not (keep_transparency and image.mode == "RGBA"):
        image = flatten(image)
    likeness = image.resize((8, 8), Image.Resampling.BOX).tobytes()
    content, size = (original, size) if finished else encode(image)
    return WebPicture(content, "webp", *size, likeness)


def in_common_mode(image: Image.Image) -> Image.Image:
    """The image as L, RGB, RGBA or CMYK. It is copied only if it is in none of them."""
    if image.mode.startswith("I"):  # 16-bit grey, which convert() would clip to white
        return image.point(lambda level: level / 257).convert("L")
    if image.has_transparency_data and image.mode != "RGBA":
        return image.convert("RGBA")
    return image if image.mode in ("L", "RGB", "RGBA", "CMYK") else image.convert("RGB")


def web_size(width: int, height: int) -> tuple[int, int]:
    scale = min(1, LONGEST_SIDE / max(width, height), math.sqrt(LARGEST_AREA / (width * height)))
    return max(1, int(width * scale + 1e-6)), max(1, int(height * scale + 1e-6))


def is_bare_webp(content: bytes, keep_transparency: bool) -> bool:
    """Whether it is as `encode` writes it, so that an exported picture is not encoded again."""
    if content[8:12] != b"WEBP" or len(content) > MOST_BYTES:
        return False
    chunks, at = [], 12
    while at < len(content):
        chunks.append(content[at : at + 4])
        length = int.from_bytes(content[at + 4 : at + 8], "little")
        at += 8 + length + length % 2
    return chunks == [b"VP8 "] or (keep_transparency and chunks == [b"VP8X", b"ALPH", b"VP8 "])


def in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        with suppress(ImageCms.PyCMSError):  # a broken profile is no reason to lose the picture
            return (
                ImageCms.profileToProfile(image, BytesIO(profile), SRGB, outputMode=mode) or image
            )
    return image


def flatten(image: Image.Image) -> Image.Image:
    """Puts a cut-out on a ground against which it shows, whatever the page's colours."""
    if image.mode != "RGBA":
        return image.convert("RGB")
    alpha = image.getchannel("A")
    shown = ImageStat.Stat(image.convert("L"), alpha)
    is_white = shown.count[0] and shown.mean[0] > 235
    ground = Image.new("RGB", image.size, NIGHT if is_white else PAPER)
    ground.paste(image, mask=alpha)
    return ground


def upright(image: Image.Image, opened: Image.Image) -> Image.Image:
    tag = ExifTags.Base.Orientation
    with suppress(SyntaxError, ValueError, OSError):  # nor is broken EXIF
        image.getexif()[tag] = opened.getexif().get(tag, 1)
    return ImageOps.exif_transpose(image)


def encode(image: Image.Image) -> tuple[bytes, tuple[int, int]]:
    """Encode as WebP, giving up first some quality and then some size, so that no card is heavy."""
    while True:
        for quality in QUALITIES:
            out = BytesIO()
            image.save(out, "WEBP", quality=quality, method=2, exif=b"", icc_profile=b"", xmp=b"")
            if out.tell() <= MOST_BYTES:
                return out.getvalue(), image.size
        size = (math.ceil(image.width * 0.8), math.ceil(image.height * 0.8))
        image = image.resize(size, Image.Resampling.LANCZOS)
