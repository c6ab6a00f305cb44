"""Django's `makemessages`, taught to read the board's Jinja templates too."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from django.core.management.commands import makemessages
from jinja2.ext import extract_from_ast

from ...board.rendering import environment_for


def as_python(template: str) -> str:
    """A template's messages as Python calls, each on the line where the template has it."""
    lines = [""] * (template.count("\n") + 1)
    for number, function, found in extract_from_ast(environment_for("").parse(template)):
        strings = found if isinstance(found, tuple) else (found,)
        lines[number - 1] += f"{function}({', '.join(map(repr, strings))});"
    return "\n".join(lines)


class BuildFile(makemessages.BuildFile):
    def preprocess(self) -> None:
        if self.path.endswith(".jinja"):
            Path(self.work_path).write_text(as_python(Path(self.path).read_text("utf-8")), "utf-8")
        else:
            super().preprocess()


class Command(makemessages.Command):
    build_file_class = BuildFile

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        # With line numbers, every edit of the source would change every catalogue.
        parser.set_defaults(add_location="file", no_obsolete=True, ignore_patterns=["tests"])

    def handle(self, *args: Any, **options: Any) -> None:
        if options["domain"] == "django" and not options["extensions"]:
            options["extensions"] = ["html", "txt", "py", "jinja"]
        super().handle(*args, **options)
