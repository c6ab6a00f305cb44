"""Parses an SVG's XML. It reads no other file, and never makes much out of little."""

from xml.etree.ElementTree import Element
from xml.parsers.expat import XMLParserType

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser, ParseError
from django.utils.translation import gettext as _

from .. import limits
from ..refusal import Refusal

MOST_ADDED = 4 * limits.DRAWING_BYTES
LONGEST_NAMESPACE = 500


def parse(content: bytes) -> Element:
    parser = DefusedXMLParser(forbid_entities=False, forbid_external=True)
    Declarations(content).watch(parser.parser)
    try:
        parser.feed(content.lstrip())
        root: Element = parser.close()
    except DefusedXmlException:
        raise unsafe() from None
    except (ParseError, LookupError, ValueError) as error:
        raise Refusal(_("It is not well-formed SVG (%(why)s).") % {"why": error}) from None
    return root


def unsafe() -> Refusal:
    return Refusal(
        _("It declares XML entities that are not short, plain text. Save it as plain SVG.")
    )


class Declarations:
    """Lets through what editors declare: Illustrator names its namespaces by entities."""

    def __init__(self, content: bytes) -> None:
        # No declared text can be repeated more often than this.
        self.references, self.elements = content.count(b"&"), content.count(b"<")
        self.added_to_each_element = 0

    def watch(self, expat: XMLParserType) -> None:
        expat.EntityDeclHandler = self.entity
        expat.AttlistDeclHandler = self.default_attribute
        expat.StartNamespaceDeclHandler = self.namespace

    def entity(self, name: str, is_parameter: bool, text: str | None, *source: str | None) -> None:
        if is_parameter or text is None or "&" in text or "<" in text:
            raise unsafe()
        if len(text) * self.references > MOST_ADDED:
            raise unsafe()

    def default_attribute(
        self, element: str, name: str, kind: str, default: str | None, is_required: int
    ) -> None:
        self.added_to_each_element += len(name) + len(default or "")
        if self.added_to_each_element * self.elements > MOST_ADDED:
            raise Refusal(_("Its DOCTYPE declares too much. Save it as plain SVG."))

    def namespace(self, prefix: str | None, address: str | None) -> None:
        if len(address or "") > LONGEST_NAMESPACE:
            raise Refusal(_("It has a namespace with too long a name. Save it as plain SVG."))
