"""Lists what a checkout of the site offers to others, one thing a line.

The files in `frozen/` are this script's output for release 0.1.0, and are never edited. To freeze
a release, run `python path/to/listing.py FOLDER` in the root of its checkout.
"""

import argparse
import ast
import inspect
import os
import re
import sys
import tempfile
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from unittest import mock

PACKAGES = ("accounts", "config", "factum", "lobby", "storiez")
READS_A_VARIABLE = re.compile(
    r"""\b(?:text|words|flag|number|url_in|environ\.get)\(\s*"([A-Z][A-Z_]+)\""""
)


def source_files():
    """Each module's name and path, in the checkout that Python imports."""
    root = Path(import_module("config").__file__).parents[1]
    for package in PACKAGES:
        for path in sorted((root / package).rglob("*.py")):
            name = ".".join(path.relative_to(root).with_suffix("").parts)
            yield name.removesuffix(".__init__"), path


def is_public(name):
    return not any(part.startswith("_") for part in name.split("."))


def definitions(body):
    """The names that a module's or a class's body defines, each with its statement."""
    for node in body:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                yield node.name, node
            case ast.If():
                yield from definitions(node.body + node.orelse)
            case ast.Assign(targets=[ast.Name("__all__")]):
                yield from ((name, node) for name in ast.literal_eval(node.value))
            case ast.Assign() | ast.AnnAssign():
                for target in getattr(node, "targets", None) or [node.target]:
                    names = getattr(target, "elts", [target])
                    yield from ((name.id, node) for name in names if isinstance(name, ast.Name))


def parameters(function):
    """A signature as in a stub file: no types, and `...` for each default."""
    plain = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
        for p in inspect.signature(function).parameters.values()
    ]
    return str(inspect.Signature(plain)).replace("Ellipsis", "...")


def has_attribute(owner, name):
    """A field with no default is only an annotation."""
    classes = getattr(owner, "__mro__", ())
    return hasattr(owner, name) or any(name in inspect.get_annotations(c) for c in classes)


def describe(owner, name, node):
    value = getattr(owner, name, None)
    if isinstance(node, ast.ClassDef):
        try:
            return f"class {parameters(value)}"
        except ValueError:  # its constructor is a built-in one
            return "class"
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and callable(value):
        return f"{'async' if inspect.iscoroutinefunction(value) else 'def'} {parameters(value)}"
    return "value"


def members(owner, prefix, body):
    for name, node in definitions(body):
        if is_public(name) and has_attribute(owner, name):
            yield f"{prefix}{name} {describe(owner, name, node)}"
            if isinstance(node, ast.ClassDef) and hasattr(owner, name):
                yield from members(getattr(owner, name), f"{prefix}{name}.", node.body)


def python_names():
    for name, path in source_files():
        if is_public(name):
            yield f"{name} module"
            yield from members(import_module(name), f"{name}:", ast.parse(path.read_bytes()).body)


def walk(patterns, prefix="", namespace=""):
    for entry in patterns:
        pattern = f"{prefix}{entry.pattern}"
        if hasattr(entry, "url_patterns"):
            inner = f"{namespace}{entry.namespace}:" if entry.namespace else namespace
            yield from walk(entry.url_patterns, pattern, inner)
        else:
            yield f"/{pattern} {namespace + entry.name if entry.name else '-'}"


def routes():
    yield from walk(resolve_name("config.urls:urlpatterns"))
    yield from walk(resolve_name("lobby.games.sockets:routes"), namespace="socket")


def serve_parser():
    """`serve` is no management command, so its parser is caught as it is used."""
    catch = mock.patch.object(
        argparse.ArgumentParser, "parse_args", autospec=True, side_effect=InterruptedError
    )
    with catch as parse_args, suppress(InterruptedError):
        resolve_name("config.cli:serve")([])
    return parse_args.call_args.args[0]


def commands():
    from django.core.management import get_commands, load_command_class

    parsers = {"serve": serve_parser()}
    for name, app in get_commands().items():
        if app.partition(".")[0] in PACKAGES:
            parsers[name] = load_command_class(app, name).create_parser("storytable", name)
    for name, parser in parsers.items():
        yield name
        positionals = [action for action in parser._actions if not action.option_strings]
        for action in parser._actions:
            for flag in action.option_strings or [f"#{positionals.index(action) + 1}"]:
                yield f"{name} {flag} {'switch' if action.nargs == 0 else 'value'}"
                yield from (f"{name} {flag} choice {choice}" for choice in action.choices or ())


def settings():
    """The names that settings.py can set, and the variables that the site reads."""
    for name, path in source_files():
        source = path.read_text(encoding="utf-8")
        yield from (f"variable {found}" for found in READS_A_VARIABLE.findall(source))
        if name == "config.settings":
            names = (found for found, _node in definitions(ast.parse(source).body))
            yield from (f"setting {found}" for found in names if found.isupper())


def jobs():
    app = resolve_name("config.celery:app")
    yield from (f"task {name}" for name in app.tasks if not name.startswith("celery."))
    yield from (f"job {job.name}" for job in resolve_name("config.jobs:JOBS"))


LISTS = {
    "python": python_names,
    "routes": routes,
    "commands": commands,
    "settings": settings,
    "jobs": jobs,
}


def write_lists(folder):
    sys.path[0] = str(Path.cwd())
    with tempfile.TemporaryDirectory() as data:
        os.environ.update(DJANGO_SETTINGS_MODULE="config.settings", STORYTABLE_DATA=data)
        resolve_name("django:setup")()
        for name, lines in LISTS.items():
            Path(folder, f"{name}.txt").write_text("\n".join(sorted(set(lines()))) + "\n")


if __name__ == "__main__":
    write_lists(sys.argv[1])
