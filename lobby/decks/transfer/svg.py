"""Rebuilds an SVG from the parts known to be inert, so that it can neither run nor fetch."""

import base64
import binascii
import re
from xml.etree.ElementTree import Element, tostring

from django.utils.translation import gettext as _

from .. import limits
from ..refusal import Refusal, check_size
from . import svg_allowlist, xml_reader
from .photos import WebPicture, develop

SVG = "http://www.w3.org/2000/svg"
XLINK_HREF = "{http://www.w3.org/1999/xlink}href"
DEEPEST = 100
# Neither can begin again inside a run of letters or digits, which would take quadratic time.
CALL = re.compile(r"""(?<![\w-])([\w-]*)\(\s*["']?(#?)""")
LENGTH = re.compile(r"\s*(\d+(?:\.\d+)?|\.\d+)\s*+(px|pt|pc|mm|cm|in|)\s*")
PIXELS_IN = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}


def redraw(original: bytes) -> WebPicture:
    check_size(len(original), limits.DRAWING_BYTES)
    root = xml_reader.parse(original)
    if tag_of(root) != "svg":
        raise Refusal(_("It is not an SVG drawing."))
    copier = Copier()
    copy = copier.copy(root, 0)
    check_repeats(copy)
    width, height = frame(copy)
    copy.attrib = {"xmlns": SVG, **copy.attrib}
    content = tostring(copy, encoding="unicode").replace(" />", "/>").encode()
    check_size(len(content), limits.DRAWING_BYTES)
    return WebPicture(content, "svg", width, height, censored=copier.censored)


def tag_of(element: Element) -> str:
    return element.tag.removeprefix(f"{{{SVG}}}")


def is_inert(css: str) -> bool:
    """Whether a value can neither run nor fetch. Escapes could hide a function, so none passes."""
    if "\\" in css or ("@" in css and re.search(r"@(?!media\b)", css)):
        return False
    return "(" not in css or all(
        name.lower() in svg_allowlist.FUNCTIONS or (name.lower() == "url" and is_local)
        for name, is_local in CALL.findall(css)
    )


class Copier:
    censored = False

    def copy(self, element: Element, depth: int) -> Element:
        if depth > DEEPEST:
            raise too_complex()
        tag = tag_of(element)
        copy = Element("g" if tag == "a" else tag)
        for name, value in element.attrib.items():
            if name in ("href", XLINK_HREF):
                if tag != "a" and (target := self.link(tag, value.strip())):
                    copy.set("href", target)
            elif name == "style":
                copy.set(name, ";".join(filter(self.allows, value.split(";"))))
            elif name in svg_allowlist.ATTRIBUTES and self.allows(value):
                copy.set(name, value)
            elif name.lower().startswith("on"):
                self.censored = True
        if tag == "style":
            rules = re.split(r"(?<=})", "".join(element.itertext()))
            copy.text = "".join(filter(self.allows, rules))
            return copy
        has_text = tag in svg_allowlist.TEXT_ELEMENTS
        copy.text = element.text if has_text else None
        for child in element:
            if tag_of(child) in svg_allowlist.ELEMENTS:
                copy.append(self.copy(child, depth + 1))
                copy[-1].tail = child.tail if has_text else None
            elif not tag_of(child).startswith(("{", "metadata", "title", "desc")):
                self.censored = True
        return copy

    def allows(self, css: str) -> bool:
        inert = is_inert(css)
        self.censored |= not inert
        return inert

    def link(self, tag: str, target: str) -> str | None:
        if tag != "image" and target.startswith("#"):
            return target
        if tag == "image" and re.match(r"data:image/(png|jpe?g|webp|gif);base64,", target):
            try:
                photo = base64.b64decode(target.partition(",")[2])
            except (binascii.Error, ValueError):
                raise Refusal(_("The picture is damaged or cut short.")) from None
            # An embedded photo has metadata like any other.
            inner = develop(photo, keep_transparency=True).content
            return f"data:image/webp;base64,{base64.b64encode(inner).decode()}"
        self.censored = True
        return None


def too_complex() -> Refusal:
    return Refusal(_("The drawing is too complex for a phone to show. Save it as a PNG."))


def check_repeats(root: Element) -> None:
    """Refuse a drawing whose nested <use> elements stand for too many shapes."""
    by_id = {f"#{element.get('id')}": element for element in reversed(list(root.iter()))}
    counted: dict[Element, int] = {}

    def shapes(element: Element, depth: int) -> int:
        if depth > DEEPEST:
            raise too_complex()
        if element not in counted:
            used = by_id.get(element.get("href", ""))
            parts = [*element] if used is None else [*element, used]
            counted[element] = 1 + sum(shapes(part, depth + 1) for part in parts)
        return counted[element]

    if shapes(root, 0) > limits.DRAWING_SHAPES:
        raise too_complex()


def frame(root: Element) -> tuple[int, int]:
    """Leaves the drawing with a viewBox and no size of its own, so that it fills any card."""
    sides = [LENGTH.fullmatch(root.attrib.pop(side, "")) for side in ("width", "height")]
    if "viewBox" not in root.attrib:
        lengths = [f"{float(side[1]) * PIXELS_IN[side[2]]:g}" for side in sides if side]
        root.set("viewBox", " ".join(["0 0", *lengths]))
    try:
        _left, _top, width, height = map(float, root.attrib["viewBox"].replace(",", " ").split())
    except ValueError:
        width = height = 0
    if not (0 < width < 1e9 and 0 < height < 1e9):
        raise Refusal(_("The drawing has no size. Give it a viewBox, or a width and a height."))
    longest = max(width, height)
    scale = min(max(longest, 400), 1600) / longest
    return max(1, round(width * scale)), max(1, round(height * scale))
