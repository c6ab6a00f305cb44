"""Checks that a page fits its screen and passes axe-core."""
# ruff: noqa: E501

from importlib.resources import files

AXE = files("axe_playwright_python").joinpath("axe.min.js").read_text(encoding="utf-8")
WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
WIDTHS = (360, 768, 1280)

RUN_AXE = """async (tags) => {
    const { violations } = await axe.run({ runOnly: tags, resultTypes: ["violations"] });
    return violations.map((v) => `${v.id}: ${v.nodes.map((node) => node.target).join(", ")}`);
}"""
FIND_CUT_OFF = """() => {
    const width = document.documentElement.clientWidth;
    const faults = document.documentElement.scrollWidth > width ? ["the page scrolls sideways"] : [];
    for (const element of document.querySelectorAll("body *")) {
        if (!element.checkVisibility() || element.closest(".unseen, .skip, svg, #peek")) continue;
        const box = element.getBoundingClientRect();
        const clips = getComputedStyle(element).overflowX !== "visible" && !element.matches("input");
        if (box.right > width + 1 || box.left < -1 || (clips && element.scrollWidth > element.clientWidth + 1)) {
            faults.push(`cut off: ${element.outerHTML.slice(0, 80)}`);
        }
    }
    return faults;
}"""


def axe_faults(page, scheme):
    """What axe finds at the page's present size, in "light" or "dark"."""
    if not page.evaluate("() => Boolean(window.axe)"):
        page.evaluate(AXE)
    page.emulate_media(color_scheme=scheme)
    return page.evaluate(RUN_AXE, WCAG_22_AA)


def faults_of(page):
    """What is wrong with this page at each width. One of them is tried in the dark theme."""
    faults = []
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate("scrollTo(0, 0)")
        found = page.evaluate(FIND_CUT_OFF) + axe_faults(page, "dark" if width == 768 else "light")
        faults += [f"{page.title()} at {width}: {fault}" for fault in found]
    return faults
