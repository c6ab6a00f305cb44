"""Turns what a browser recorded into MP3.

Chrome records WebM, Firefox Ogg or WebM, and Safari MP4. Not every browser plays the others'
files, and most of them have no length or index to seek by. All play MP3.
"""

from io import BytesIO
from typing import IO

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

LONGEST_SECONDS = 180
# A browser stops a little after it is told to.
SLACK_SECONDS = 5
LARGEST_UPLOAD = 10 * 1024 * 1024
RATE, BITS_A_SECOND = 32_000, 48_000

# The container is named, never guessed: some formats that FFmpeg knows can open other files.
CONTAINERS = {(0, b"\x1a\x45\xdf\xa3"): "matroska", (0, b"OggS"): "ogg", (4, b"ftyp"): "mp4"}
CODECS = "opus,libopus,vorbis,aac"

UNREADABLE = _("That recording could not be read. Please record it again.")
TOO_LONG = _("A recording can be up to 3 minutes long, and 10 MB.")


def to_mp3(upload: IO[bytes]) -> tuple[bytes, float]:
    """The sound alone, with none of the file's metadata, and its length in seconds."""
    import av  # large, and most processes never need it

    content = upload.read(LARGEST_UPLOAD + 1)
    if len(content) > LARGEST_UPLOAD:
        raise ValidationError(TOO_LONG)
    container = next(
        (c for (at, mark), c in CONTAINERS.items() if content.startswith(mark, at)), None
    )
    if container is None:
        raise ValidationError(UNREADABLE)

    result, seconds = BytesIO(), 0.0
    try:
        with (
            av.open(BytesIO(content), "r", container, {"codec_whitelist": CODECS}) as source,
            av.open(result, "w", "mp3") as target,
        ):
            mp3 = target.add_stream("libmp3lame", rate=RATE, layout="mono")
            assert isinstance(mp3, av.AudioStream)
            mp3.bit_rate = BITS_A_SECOND
            for frame in source.decode(audio=0):
                seconds += frame.samples / frame.sample_rate
                if seconds > LONGEST_SECONDS + SLACK_SECONDS:
                    raise ValidationError(TOO_LONG)
                frame.pts = None  # browsers leave gaps and overlaps in these
                target.mux(mp3.encode(frame))
            target.mux(mp3.encode(None))
    except (av.FFmpegError, IndexError, ValueError, ZeroDivisionError):
        raise ValidationError(UNREADABLE) from None
    if not seconds:
        raise ValidationError(UNREADABLE)
    return result.getvalue(), seconds
