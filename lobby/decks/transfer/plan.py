"""Which cards a set of files stands for. It is settled before any picture is opened."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any

from django.utils.translation import gettext as _

from .. import limits, translations
from ..models import Card
from ..names import fold
from ..needs import DeckNeeds
from ..refusal import MOST_SHOWN, Refusal, about, located
from ..words import lists
from . import cards_csv, cells
from .sources import LIST_SUFFIXES, Source, is_clutter, tidy_path

PICTURE_SUFFIXES = (
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".webp", ".gif"),
    *(".avif", ".heic", ".heif", ".hif", ".svg"),
)
SHEET_SUFFIXES = (".csv", ".tsv", ".txt")
WORKBOOK_SUFFIXES = (".xlsx", ".xls", ".ods", ".numbers")
LONGEST = {
    name: getattr(Card._meta.get_field(name), "max_length")  # noqa: B009
    for name in ("name", "other_names", "description", "credit")
}
ANSWERS = dict.fromkeys(["yes", "true", "1", "x"], True) | dict.fromkeys(
    ["", "no", "false", "0"], False
)


@dataclass(frozen=True)
class Entry:
    #: The card's picture, or for a word the list that it is in.
    source: Source
    #: The card's fields.
    fields: dict[str, Any]


@dataclass
class Plan:
    entries: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    needs: DeckNeeds | None = None


def make_plan(
    sources: Sequence[Source], needs: DeckNeeds, kind: str | None = None, encoding: str = ""
) -> Plan:
    """Work out the cards in these files. `kind` is for those whose row and folder name none."""
    plan = Plan(needs=needs)
    sources = sorted((s for s in sources if not is_clutter(s.path)), key=natural_order)
    pictures = [source for source in sources if source.suffix in PICTURE_SUFFIXES]
    if not pictures:
        return plan_words(sources, needs, kind, encoding)
    if len(pictures) > limits.CARDS:
        raise too_many_cards()
    plan.notes += notes_on_guessed_names(pictures)
    listing = find_sheet(sources)
    if listing:
        read_rows(plan, listing, pictures, needs, kind, encoding)
    listed = {entry.source for entry in plan.entries}
    unlisted = [source for source in pictures if source not in listed]
    plan.entries += [Entry(source, fields_of(source, {}, needs, kind)) for source in unlisted]
    if listing and unlisted:
        plan.notes.append(_("Named after their files, having no row: %s") % some_of(unlisted))
    if rest := [s for s in sources if s is not listing and s.suffix not in PICTURE_SUFFIXES]:
        plan.notes.append(_("Left out, being neither pictures nor cards.csv: %s") % some_of(rest))
    return plan


def plan_words(
    sources: Sequence[Source], needs: DeckNeeds, kind: str | None, encoding: str
) -> Plan:
    """The cards in files that hold no picture, and so must be lists of words."""
    plan, faults = Plan(needs=needs), list[str]()
    listings = [source for source in sources if source.suffix in LIST_SUFFIXES]
    if not listings:
        raise Refusal(
            _("There are no JPEG, PNG, WebP, GIF, AVIF, HEIC or SVG pictures here."),
            _("A list of words must be a text file, a CSV, or an Excel or OpenDocument workbook."),
        )
    for listing in listings[:MOST_SHOWN]:
        name = str(listing.path)
        with about(name):
            content = listing.read(limits.SHEET_BYTES)
        table = lists.read(name, content, encoding)
        plan.notes += table.notes
        for number, row in table.rows.items():
            try:
                with about(name, number):
                    if row.get("file"):
                        raise Refusal(_("There is no picture “%s”.") % row["file"])
                    plan.entries.append(word_entry(listing, row, needs, kind))
            except Refusal as refusal:
                faults += refusal.reasons
        if len(plan.entries) > limits.CARDS:
            raise too_many_cards()
    if faults or not plan.entries:
        raise Refusal(*faults or [_("The list has no words in it.")], *plan.notes)
    if rest := [source for source in sources if source not in listings[:MOST_SHOWN]]:
        plan.notes.append(_("Left out: %s") % some_of(rest))
    return plan


def word_entry(
    listing: Source, row: Mapping[str, str], needs: DeckNeeds, kind: str | None
) -> Entry:
    if not row.get("name"):
        raise Refusal(_("A card needs a name."))
    if len(row["name"]) > LONGEST["name"]:
        raise Refusal(
            _("“%(start)s…” has more than %(most)d characters. Put one word or name on each line.")
            % {"start": row["name"][:30], "most": LONGEST["name"]}
        )
    return Entry(listing, fields_of(listing, row, needs, kind) | {"is_word": True})


def notes_on_guessed_names(pictures: Sequence[Source]) -> list[str]:
    """A note that quotes one file name, if a ZIP's names were read in a guessed code page."""
    note = _(
        "The ZIP does not name the encoding of its file names, which were read as %(encoding)s. "
        "If “%(name)s” looks wrong, unpack the ZIP where it was made and import the folder."
    )
    guessed = [source for source in pictures if source.guessed_encoding]
    return [note % {"encoding": s.guessed_encoding, "name": s.path} for s in guessed[:1]]


def too_many_cards() -> Refusal:
    return Refusal(_("A deck may have at most %(most)d cards.") % {"most": limits.CARDS})


def natural_order(source: Source) -> list[str]:
    """A sort key that puts 2 before 10, and "beach.jpg" before "beach copy.jpg"."""
    parts = re.split(r"(\d+)", key(source.path.parent / source.path.stem))
    return [*(part.zfill(20) if part.isdigit() else part for part in parts), "", source.suffix]


def key(path: PurePosixPath) -> str:
    return cells.tidy(str(path)).casefold()


def some_of(sources: Sequence[Source]) -> str:
    names = [str(source.path) for source in sources[:MOST_SHOWN]]
    return ", ".join([*names, "…"] if len(sources) > MOST_SHOWN else names)


def find_sheet(sources: Sequence[Source]) -> Source | None:
    """Find cards.csv, also as "Cards.CSV", "cards.csv.txt" or "cards - Sheet1.csv"."""
    named = [s for s in sources if re.match(r"cards\b", s.path.name, re.IGNORECASE)]
    exact = [source for source in named if source.path.name.lower() == "cards.csv"]
    found = exact or [source for source in named if source.suffix in SHEET_SUFFIXES]
    if len(found) > 1:
        raise Refusal(_("There is more than one list of cards: %s. Keep one.") % some_of(found))
    if not found and (books := [s for s in named if s.suffix in WORKBOOK_SUFFIXES]):
        raise Refusal(located(str(books[0].path), _("It is a workbook. Save it as “CSV UTF-8”.")))
    return found[0] if found else None


def read_rows(
    plan: Plan,
    listing: Source,
    pictures: Sequence[Source],
    needs: DeckNeeds,
    kind: str | None,
    encoding: str,
) -> None:
    name = str(listing.path)
    with about(name):
        content = listing.read(limits.SHEET_BYTES)
    table = cards_csv.read(name, content, encoding=encoding)
    plan.notes += table.notes
    finder = Finder(pictures, listing.path.parent)
    row_of: dict[Source, int] = {}
    faults: list[str] = []
    # While a picture has no row, an empty cell is more likely a slip than a word card.
    has_words = sum(bool(row["file"]) for row in table.rows.values()) >= len(pictures)
    for number, row in table.rows.items():
        try:
            with about(name, number):
                if has_words and not row["file"] and row.get("name"):
                    plan.entries.append(word_entry(listing, row, needs, kind))
                    continue
                source = finder.find(row["file"])
                if (first := row_of.setdefault(source, number)) != number:
                    raise Refusal(
                        _("“%(file)s” is already in row %(row)d.")
                        % {"file": row["file"], "row": first}
                    )
                plan.entries.append(Entry(source, fields_of(source, row, needs, kind)))
        except Refusal as refusal:
            faults += refusal.reasons
    if faults:
        # The notes name any guessed encoding, which may be why a row cannot find its picture.
        raise Refusal(*faults, *plan.notes)


class Finder:
    """Finds the picture that a row means: by its path, else its name, else without extension."""

    def __init__(self, pictures: Sequence[Source], folder: PurePosixPath) -> None:
        self.folder = folder
        self.index: defaultdict[tuple[str, str], list[Source]] = defaultdict(list)
        for source in pictures:
            self.index["exact", str(source.path)].append(source)
            self.index["path", key(source.path)].append(source)
            self.index["stem", key(PurePosixPath(source.path.stem))].append(source)
            for name in {key(PurePosixPath(p.name)) for p in (source.path, *source.other_readings)}:
                self.index["name", name].append(source)

    def find(self, written: str) -> Source:
        path = tidy_path(written)
        if not path.name:
            raise Refusal(_("The “file” cell is empty."))
        whole, name = self.folder / path, key(PurePosixPath(path.name))
        for way in (("exact", str(whole)), ("path", key(whole)), ("name", name), ("stem", name)):
            match self.index.get(way, []):
                case [source]:
                    return source
                case [_one, *_others] as several:
                    raise Refusal(
                        _("“%(file)s” could be any of %(files)s.")
                        % {"file": written, "files": some_of(several)}
                    )
        raise Refusal(_("There is no picture “%s”.") % written)


def fields_of(
    source: Source, row: Mapping[str, str], needs: DeckNeeds, usual_kind: str | None
) -> dict[str, Any]:
    fields: dict[str, Any] = {name: row.get(name, "") for name in LONGEST}
    fields["name"] = fields["name"] or name_from(source.path)
    for name in LONGEST:
        check_length(fields[name], name, name)
    if translated := translations.from_row(row):
        fields["translations"] = translated
    for language, texts in translated.items():
        for name, text in texts.items():
            check_length(text, name, translations.column_for(name, language))
    if (retired := ANSWERS.get(row.get("retired", "").lower())) is None:
        raise Refusal(_("“retired” must be yes or no, not “%s”.") % row["retired"])
    kind = kind_of(row.get("kind", ""), source.path.parent.name, needs, usual_kind)
    return {**fields, "kind": kind, "retired": retired}


def check_length(text: str, name: str, column: str) -> None:
    if len(text) > LONGEST[name]:
        words = _("The “%(column)s” cell has more than %(most)d characters.")
        raise Refusal(words % {"column": column, "most": LONGEST[name]})


def kind_of(written: str, folder: str, needs: DeckNeeds, usual: str | None) -> str:
    kinds = {
        fold(str(word)): k for k, plural in needs.kinds.items() for word in (k, plural) if word
    }
    if not written:
        return kinds.get(fold(folder), usual or next(iter(needs.kinds)))
    if fold(written) in kinds:
        return kinds[fold(written)]
    if allowed := ", ".join(filter(None, needs.kinds)):
        cause = _("“%(kind)s” is not a kind of %(game)s card. Write one of: %(allowed)s.")
    else:
        cause = _("%(game)s cards have no kind, but this one is “%(kind)s”. Is the game right?")
    raise Refusal(cause % {"kind": written, "game": needs.game_name, "allowed": allowed})


def name_from(path: PurePosixPath) -> str:
    name = path.stem
    while name.lower().endswith(PICTURE_SUFFIXES):  # "beach.jpg.jpg"
        name = name.rpartition(".")[0]
    if not re.search("[ _]", name):  # hyphens stand for spaces only where nothing else does
        name = re.sub(r"(?<!\d)-|-(?!\d)", " ", name)
    name = cells.tidy(name.replace("_", " ")) or path.name
    return (name[0].upper() + name[1:])[: LONGEST["name"]].strip()
