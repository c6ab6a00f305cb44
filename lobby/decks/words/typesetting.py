"""Sets a word as a card, in SVG.

The viewer's browser shapes the text with its own fonts, so any script that a device can show
works. Widths are therefore estimates, which err on the wide side.
"""

import unicodedata
import zlib
from collections.abc import Iterator
from html import escape

#: Paper, ink and frame, from the starter cards' palettes.
COLOURS = (
    ("#fff4cf", "#2a1740", "#b8497a"),
    ("#eef4ff", "#14204a", "#2c4c8c"),
    ("#fff6dc", "#123c3c", "#2c6a58"),
    ("#fff5d8", "#082c48", "#11697a"),
    ("#fff4e4", "#2c2450", "#6a62b8"),
    ("#ffefd2", "#2a0b1c", "#8c2230"),
    ("#fcebd0", "#171a45", "#d8503a"),
    ("#fdf6dc", "#21140c", "#c98a1c"),
)
PLAIN_COLOURS = ("#f5efe4", "#63526e", "#8a7a88")
FONTS = "'Iowan Old Style','Palatino Linotype',Palatino,Charter,'Noto Serif',Georgia,serif"
MARGIN, LARGEST_TYPE, LINE_HEIGHT = 40, 132, 1.25
#: In ems. A longer run with no space in it may be broken between letters.
LONGEST_RUN = 14
# The width of a letter in ems, by the first word of its Unicode name.
SCRIPT_WIDTHS = {"LATIN": 0.6, "DIGIT": 0.62, "GREEK": 0.68, "CYRILLIC": 0.72, "HEBREW": 0.66}
SCRIPT_WIDTHS |= {
    "ARABIC": 0.62,
    "THAI": 0.72,
    "DEVANAGARI": 0.78,
    "TAMIL": 1.15,
    "MALAYALAM": 1.15,
}
USUAL_WIDTH = 1.0


def width_of(text: str) -> float:
    return sum(map(letter_width, text))


def letter_width(letter: str) -> float:
    category = unicodedata.category(letter)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if letter in " ijl.,:;!'’":
        return 0.37
    if letter in "frtI-()":
        return 0.5
    if letter in "mwMWæœÆŒжшщюыфмЖШЩЮЫФМ":
        return 1.18 if letter.isupper() else 1.02
    if category == "So":  # emoji
        return 1.3
    script = unicodedata.name(letter, "").partition(" ")[0]
    if category == "Lu" and script in SCRIPT_WIDTHS:
        return 0.86
    return SCRIPT_WIDTHS.get(script, USUAL_WIDTH) * 1.08


def pieces_of(text: str) -> Iterator[str]:
    """The runs between which a line may break. A space belongs to the run after it."""
    for word in text.split():
        is_wide = all(unicodedata.east_asian_width(letter) in "WF" for letter in word)
        longest, run = 4 if is_wide else LONGEST_RUN, " "
        for letter in word:
            is_full = width_of(run) >= longest and width_of(word) > longest + 2
            if (is_full or run[-1] == "-") and unicodedata.category(letter) in ("Lo", "Ll", "Lu"):
                yield run
                run = ""
            run += letter
        yield run


def wrap(pieces: list[str], most: float) -> list[str]:
    lines = pieces[:1]
    for piece in pieces[1:]:
        if width_of((lines[-1] + piece).strip()) <= most:
            lines[-1] += piece
        else:
            lines.append(piece)
    return [line.strip() for line in lines]


def lay_out(text: str, width: float, height: float) -> tuple[list[str], int]:
    """The lines, and the largest size of type at which they fit a box."""
    pieces = list(pieces_of(text))
    for size in range(LARGEST_TYPE, 7, -2):
        lines = wrap(pieces, width / size)
        fits_across = max(map(width_of, lines), default=0) * size <= width
        if fits_across and len(lines) * size * LINE_HEIGHT <= height:
            break
    return lines, size


def typeset(word: str, width: int, height: int, *, plain: bool = False) -> bytes:
    """The card's SVG. A word always gets the same colours, which helps to remember it."""
    paper, ink, frame = (
        PLAIN_COLOURS if plain else COLOURS[zlib.crc32(word.encode()) % len(COLOURS)]
    )
    # XML has no way to write the others.
    word = "".join(
        c for c in word if unicodedata.category(c) not in ("Cc", "Cs") and c not in "\ufffe\uffff"
    )
    lines, size = lay_out(word, width - 2 * MARGIN, height - 4 * MARGIN)
    directions = [d for d in map(unicodedata.bidirectional, word) if d in ("L", "R", "AL")]
    direction = "rtl" if directions and directions[0] != "L" else "ltr"
    middle, step = width / 2, size * LINE_HEIGHT
    first = height / 2 - step * (len(lines) - 1) / 2 + size * 0.33
    texts = "".join(
        f'<text x="{middle:g}" y="{first + index * step:.0f}">{escape(line)}</text>'
        for index, line in enumerate(lines)
    )
    ornaments = "".join(
        f'<path d="M{middle:g} {y - 9}l9 9-9 9-9-9z'
        f'M{middle - 58:g} {y}l40-2.5v5zm116 0-40-2.5v5z"/>'
        for y in (56, height - 56)
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
        f'<rect width="{width}" height="{height}" fill="{frame}"/>'
        f'<rect x="14" y="14" width="{width - 28}" height="{height - 28}" rx="20" fill="{paper}"/>'
        f'<rect x="24" y="24" width="{width - 48}" height="{height - 48}" rx="12" fill="none"'
        f' stroke="{frame}" stroke-width="2"/><g fill="{frame}">{ornaments}</g>'
        f'<g fill="{ink}" font-family="{FONTS}" font-size="{size}" font-weight="700"'
        f' text-anchor="middle" direction="{direction}">{texts}</g></svg>'
    ).encode()
