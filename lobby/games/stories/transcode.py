"""Turns what a browser recorded into MP3.

Chrome records WebM, Firefox Ogg or WebM, and Safari MP4. Not every browser plays the others'
files, and most of them have no length or index to seek by. All play MP3.
"""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import IO, TYPE_CHECKING, Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from av import AudioFrame

LONGEST_SECONDS = 180
# A browser stops a little after it is told to.
SLACK_SECONDS = 5
LARGEST_UPLOAD = 10 * 1024 * 1024
RATE, BITS_A_SECOND = 32_000, 48_000
# Of 32,768. That is -66 dB: meant to catch a muted microphone, and never a quiet voice.
FAINTEST_SAMPLE = 16

# The container is named, never guessed: some formats that FFmpeg knows can open other files.
CONTAINERS = {(0, b"\x1a\x45\xdf\xa3"): "matroska", (0, b"OggS"): "ogg", (4, b"ftyp"): "mp4"}
CODECS = ("opus", "libopus", "vorbis", "aac")

UNREADABLE = _("That recording could not be read. Please record it again.")
TOO_LONG = _("A recording can be up to 3 minutes long, and 10 MB.")
SILENT = _("That recording is silent. Check that the microphone is on, and record it again.")


def to_mp3(upload: IO[bytes]) -> tuple[bytes, float]:
    """The sound alone, with none of the file's metadata, and its length in seconds."""
    import av  # large, and most processes never need it

    content = upload.read(LARGEST_UPLOAD + 1)
    if len(content) > LARGEST_UPLOAD:
        raise ValidationError(TOO_LONG)

    result, seconds, heard = BytesIO(), 0.0, False
    try:
        with av.open(result, "w", "mp3") as target:
            mp3 = target.add_stream("libmp3lame", RATE, {"b": str(BITS_A_SECOND)}, layout="mono")
            assert isinstance(mp3, av.AudioStream)
            for frame in mono_frames(content):
                seconds += frame.samples / RATE
                if seconds > LONGEST_SECONDS + SLACK_SECONDS:
                    raise ValidationError(TOO_LONG)
                heard = heard or is_audible(frame)
                target.mux(mp3.encode(frame))
            target.mux(mp3.encode(None))
    except (av.FFmpegError, ValueError):
        raise ValidationError(UNREADABLE) from None
    if not heard:
        raise ValidationError(SILENT if seconds else UNREADABLE)
    return result.getvalue(), seconds


def mono_frames(content: bytes) -> Iterator["AudioFrame"]:
    import av

    container = next(
        (c for (at, mark), c in CONTAINERS.items() if content.startswith(mark, at)), None
    )
    if container is None:
        raise ValidationError(UNREADABLE)
    # The option holds only while FFmpeg probes the file, so the stream is checked as well.
    options = {"codec_whitelist": ",".join(CODECS)}
    # PyAV 18, the last for Python 3.11, must be told to bear with tags that are not UTF-8.
    lenient: dict[str, Any] = {"metadata_errors": "ignore"} if av.__version__ < "19" else {}
    with av.open(BytesIO(content), "r", container, options, **lenient) as source:
        stream = next(iter(source.streams.audio), None)
        if not (stream and stream.codec_context and stream.codec_context.name in CODECS):
            raise ValidationError(UNREADABLE)
        # A second at a time, since each call to FFmpeg has to win the interpreter's lock back.
        resampler = av.AudioResampler("s16p", "mono", RATE, frame_size=RATE)
        for packet in source.demux(stream):
            with suppress(av.InvalidDataError):  # a broken moment does not cost the whole story
                for frame in stream.decode(packet):
                    frame.pts = None  # browsers leave gaps and overlaps in these
                    yield from resampler.resample(frame)
        yield from resampler.resample(None)


def is_audible(frame: "AudioFrame") -> bool:
    samples = memoryview(bytes(frame.planes[0])).cast("h")[: frame.samples]
    return max(map(abs, samples), default=0) >= FAINTEST_SAMPLE
