"""Recordings, written as each browser writes them: in one pass, with no going back."""

import math
from array import array
from functools import cache
from io import BytesIO

import av
from django.core.files.uploadedfile import SimpleUploadedFile

from lobby.games.stories import drafts

RATE, PITCH = 48_000, 440
BROWSERS = {
    "chrome": ("webm", "libopus", {"live": "1"}),
    "firefox": ("ogg", "libopus", {}),
    "safari": ("mp4", "aac", {"movflags": "empty_moov+default_base_moof", "frag_duration": "1e6"}),
    "lossless": ("matroska", "flac", {}),
    "wave": ("wav", "pcm_s16le", {}),
}


@cache
def recorded(browser="chrome", seconds=2, loudness=8000, layout="mono", video=False):
    """A steady tone. With `seconds=0` there is no sound track."""
    container, codec, options = BROWSERS[browser]
    wave = (round(loudness * math.sin(2 * math.pi * PITCH * n / RATE)) for n in range(RATE))
    second, file = array("h", wave).tobytes(), BytesIO()
    with av.open(file, "w", container, options=options) as target:
        target.metadata["title"] = "Made at 12 Acacia Avenue"
        film = video and target.add_stream("libvpx", rate=1, width=16, height=16)
        quick = {"compression_level": "0"}
        sound = seconds and target.add_stream(codec, RATE, quick, layout=layout)
        if film:
            target.mux(film.encode(av.VideoFrame(16, 16, "yuv420p")) + film.encode(None))
        for number in range(seconds):
            frame = av.AudioFrame("s16", "mono", RATE)
            frame.planes[0].update(second)
            frame.sample_rate, frame.pts = RATE, number * RATE
            target.mux(sound.encode(frame))
        if sound:
            target.mux(sound.encode(None))
    return file.getvalue()


def listen_to(mp3):
    """Its length in seconds, and its pitch in hertz."""
    samples, resampler = array("h"), av.AudioResampler("s16", "mono", RATE)
    with av.open(BytesIO(mp3)) as source:
        assert source.format.name == "mp3"
        for frame in source.decode(audio=0):
            for part in resampler.resample(frame):
                samples.frombytes(bytes(part.planes[0])[: part.samples * 2])
    half_a_second = range(RATE // 4, RATE * 3 // 4)
    return len(samples) / RATE, 2 * sum(samples[n - 1] < 0 <= samples[n] for n in half_a_second)


def draft_slot(party, seat):
    table = party.table
    return drafts.slot_of(table, table.viewer(party.users[seat].pk))


def upload(party, seat, content=None, slot=None, **fields):
    sound = SimpleUploadedFile("blob", recorded() if content is None else content)
    slot = slot or draft_slot(party, seat) or ""
    return party.post(seat, "recordings", slot=slot, sound=sound, **fields)


def record(party, seat):
    return upload(party, seat).json()["recording"]


def tell(party, seat=0, text="", move="claim_and_tell", **fields):
    """Send a recording with a move, and return its key."""
    key = record(party, seat)
    card = getattr(party.view(seat), "hand", [0])[0]
    assert party.move(seat, move, card=card, text=text, recording=key, **fields).status_code == 302
    return key
