import base64
import re

import pytest

from lobby.decks.refusal import Refusal
from lobby.decks.transfer.svg import redraw
from tests.lobby.decks.samples import saved, scene

OPENING = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 400">'


def svg(body):
    return f"{OPENING}{body}</svg>".encode()


@pytest.mark.parametrize(
    "body",
    [
        "<script>unwanted()</script>",
        '<h:script xmlns:h="http://www.w3.org/1999/xhtml">unwanted()</h:script>',
        '<g onload="unwanted()"/>',
        '<a href="javascript:unwanted()"><g/></a>',
        '<a><set attributeName="href" to="javascript:unwanted()"/></a>',
        '<foreignObject><iframe src="unwanted"/></foreignObject>',
        '<image href="/unwanted.png"/>',
        '<image href="data:image/svg+xml;base64,unwanted"/>',
        '<use xmlns:l="http://www.w3.org/1999/xlink" l:href="/unwanted.svg#a"/>',
        '<filter><feImage href="/unwanted.png"/></filter>',
        '<g fill="URL( /unwanted#a)"/>',
        '<g xml:base="/unwanted"/>',
        "<g style=\"mask:image-set('/unwanted' 1x)\"/>",
        '<g style="fill:u\\72l(/unwanted)"/>',
        '<style>@import "/unwanted.css";</style>',
        "<style>g{fill:u<!-- -->rl(/unwanted)}</style>",
        "<style>@font-face{src:url(/unwanted)}</style>",
        "<metadata>unwanted</metadata><!-- unwanted --><?xml-stylesheet href='unwanted'?>",
    ],
)
def test_nothing_that_runs_or_fetches_is_kept(body):
    content = redraw(svg(f'{body}<circle r="5"/>')).content
    assert b"unwanted" not in content
    assert b'<circle r="5"/>' in content


def test_an_editors_styles_and_text_are_kept():
    body = (
        '<style>.a{fill:url(#g)}</style><path class="a" style="stroke:rgb(1,2,3);opacity:.5"/>'
        '<text x="1">Fish &amp; <tspan>chips</tspan> &lt;3</text>'
    )
    result = redraw(svg(body))
    assert (result.content, result.censored) == (svg(body), False)


def test_an_embedded_photo_loses_its_metadata_once():
    inner = base64.b64encode(saved(scene(1), comment=b"Secret")).decode()
    content = redraw(svg(f'<image href="data:image/jpeg;base64,{inner}"/>')).content
    kept = base64.b64decode(re.search(rb'base64,([^"]+)', content)[1])
    assert kept.startswith(b"RIFF")
    assert b"Secret" not in kept
    assert redraw(content).content == content


def test_a_drawing_sized_in_millimetres_gets_a_view_box():
    result = redraw(b'<svg width="254mm" height="127mm"/>')
    assert b'viewBox="0 0 960 480"' in result.content
    assert (result.width, result.height) == (960, 480)


NESTED = "".join(f'<g id="n{n + 1}">' + f'<use href="#n{n}"/>' * 10 + "</g>" for n in range(9))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'<!DOCTYPE svg [<!ENTITY b "c"><!ENTITY a "&b;">]><svg>&a;</svg>', "entities"),
        (b"<svg><g></svg>", "line 1"),
        (b"<html/>", "not an SVG"),
        (b'<svg viewBox="0 0 nan 4"/>', "no size"),
        (svg(NESTED), "too complex"),
        (svg('<g id="a"><use href="#a"/></g>'), "too complex"),
        (svg("<g>" * 2000 + "</g>" * 2000), "too complex"),
    ],
    ids=range(7),
)
def test_a_refusal_gives_its_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        redraw(content)


ILLUSTRATOR = """<?xml version="1.0" encoding="{encoding}"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
  <!ENTITY ns_ai "http://ns.adobe.com/AdobeIllustrator/10.0/">
  <!ENTITY ns_svg "http://www.w3.org/2000/svg">
  <!ENTITY st0 "fill:red">
]>
<svg xmlns="&ns_svg;" xmlns:i="&ns_ai;" viewBox="0 0 400 400"><g i:layer="yes" style="&st0;"/></svg>
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_plain_entities_that_illustrator_declares_are_read(encoding):
    result = redraw(ILLUSTRATOR.format(encoding=encoding).encode(encoding))
    assert (result.content, result.censored) == (svg('<g style="fill:red"/>'), False)


@pytest.mark.parametrize(
    ("declared", "body"),
    [
        ('<!ENTITY a SYSTEM "other.txt">', "&a;"),
        ('<!ENTITY % a SYSTEM "other.dtd">%a;', ""),
        ("<!ENTITY % a \"<!ENTITY b 'c'>\">%a;", "&b;"),
        ('<!ENTITY b "c"><!ENTITY a "&#38;b;">', "&a;"),
        ('<!ENTITY a "<g/>">', "&a;"),
        (f'<!ENTITY a "{"x" * 10_000}">', "&a;" * 1000),
        (f'<!ATTLIST g class CDATA "{"x" * 10_000}">', "<g/>" * 1000),
        ("", f'<g xmlns="{"x" * 10_000}"/>'),
    ],
    ids=range(8),
)
def test_declarations_that_reach_outside_or_multiply_are_refused(declared, body):
    with pytest.raises(Refusal, match="Save it as plain SVG"):
        redraw(f"<!DOCTYPE svg [{declared}]>".encode() + svg(body))
