import re

from django.core.management import get_commands

from tests.support.processes import ROOT

PAGE = (ROOT / "docs/configuration.md").read_text()


def test_the_settings_that_are_documented_are_those_that_are_read():
    source = "".join(
        (ROOT / f"config/{name}.py").read_text() for name in ("settings", "environment")
    )
    read = set(re.findall(r'\b(?:text|words|flag|number)\(\s*"([A-Z_]+)"', source))
    assert set(re.findall(r"^\| `([A-Z_]+)` \|", PAGE, re.MULTILINE)) == read


def test_every_command_of_ours_is_documented():
    ours = {name for name, app in get_commands().items() if (ROOT / app.split(".")[0]).is_dir()}
    assert ours | {"serve"} <= set(re.findall(r"`storytable (\w+)", PAGE))
