"""What the workshop accepts. docs/decks.md lists the same figures."""

MB = 1024 * 1024

CARDS = 2000
FILES = 10_000
TOTAL_BYTES = 8192 * MB
PICTURE_BYTES = 100 * MB
DRAWING_BYTES = 2 * MB
DRAWING_SHAPES = 100_000
SHEET_BYTES = 10 * MB
PIXELS = 65_000_000
#: An ordinary JPEG can be decoded at an eighth of its size, so it may be far larger.
JPEG_PIXELS = 210_000_000

# For a player's own deck, where anyone who signs up can send files.
PLAYERS_PICTURE_BYTES = 40 * MB
#: Of uploads that wait to be imported: an owner's own, and again their contributors'.
PLAYERS_WAITING_BYTES = 500 * MB
DECODING_BYTES = 1024 * MB
DECODING_SECONDS = 30
