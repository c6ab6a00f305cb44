"""A template loader that finds a renamed template by its released name."""

from collections.abc import Iterator

from django.template import Origin
from django.template.loaders import filesystem

from lobby.aliases import TEMPLATES


class Loader(filesystem.Loader):
    def get_template_sources(self, template_name: str) -> Iterator[Origin]:
        if template_name in TEMPLATES:
            yield from super().get_template_sources(TEMPLATES[template_name])
