"""Every public Python name of the release still imports, and takes the arguments that it took."""

import inspect
from collections import defaultdict
from enum import EnumType
from functools import partial
from importlib import import_module
from inspect import Parameter
from pkgutil import resolve_name

import pytest

from lobby import aliases

from . import listing
from .lists import frozen

# Undocumented helpers of plumbing that a library has replaced.
REPLACED = {
    "config.relay",
    "lobby.decks.files.codepages",
    "lobby.decks.files.decoding",
    "lobby.decks.files.native",
}
RELEASED = defaultdict(list)
for line in frozen("python"):
    path, kind, *signature = line.split(" ", 2)
    module, _, name = path.partition(":")
    if module not in REPLACED:
        RELEASED[module] += [(name, kind, *signature)] if name else []


def calls(signature):
    """The calls that try a signature's edges: the fewest and most arguments, by place and name."""
    parameters = inspect.signature(eval(f"lambda {signature[1:-1]}: None")).parameters.values()
    named = [p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)]
    for given in (named, [p for p in named if p.default is p.empty]):
        for last_by_place in (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD):
            by_place = [p.name for p in given if p.kind <= last_by_place]
            yield by_place, [p.name for p in given if p.name not in by_place]


def signature_faults(value, released):
    # From Python 3.12 an enum reports `(*values)`, though its metaclass takes what it always took.
    called = partial(type(value).__call__, value) if isinstance(value, EnumType) else value
    today = inspect.signature(called)
    renamed = getattr(value, "old_keywords", {})
    for by_place, by_name in calls(released):
        by_place, by_name = ([renamed.get(n, n) for n in names] for names in (by_place, by_name))
        try:
            bound = today.bind(*by_place, **{name: name for name in by_name})
        except TypeError as error:
            yield f"took {released}: {error}"
            return
        for name, given in bound.arguments.items():
            if isinstance(given, str) and given not in (name, "self"):
                yield f"took {released}: {given} would be taken for {name}"
                return


def faults(module, name, kind, signature=None):
    *classes, last = name.split(".")
    owner = module
    for step in classes:
        owner = getattr(owner, step, None)
    if not listing.has_attribute(owner, last):
        yield "is gone"
        return
    value = getattr(owner, last, None)
    if inspect.ismodule(value):
        yield "is hidden by a module"
    elif kind == "class" and not inspect.isclass(value):
        yield "is no longer a class"
    elif kind != "value" and not callable(value):
        yield "can no longer be called"
    elif kind != "value" and inspect.iscoroutinefunction(value) != (kind == "async"):
        yield f"is no longer {kind}"
    elif signature:
        yield from signature_faults(value, signature)


@pytest.mark.parametrize("path", RELEASED)
def test_a_released_module_has_all_that_it_had(path):
    module = import_module(path)
    found = [f"{entry[0]} {fault}" for entry in RELEASED[path] for fault in faults(module, *entry)]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    ("today", "breaks"),
    [
        (lambda game, user, key="", more=0: 0, False),
        (lambda game, user: 0, True),
        (lambda game, user, key: 0, True),
        (lambda user, game, key="": 0, True),
        (lambda game, person, key="": 0, True),
        (lambda game, user, *, key="": 0, True),
        (lambda game, /, user, key="": 0, True),
    ],
)
def test_the_check_of_signatures_sees_each_way_to_break_a_caller(today, breaks):
    found = list(signature_faults(today, "(game, user, key=...)"))
    assert bool(found) == breaks


def test_the_table_holds_only_released_names_and_hides_no_file():
    assert set(aliases.MODULES) <= set(RELEASED) - dict(listing.source_files()).keys()
    released = {f"{module}:{entry[0]}" for module in RELEASED for entry in RELEASED[module]}
    assert set(aliases.NAMES) <= released
    for old in aliases.NAMES:
        module, name = old.split(":")
        assert name not in vars(resolve_name(f"{module}:")), f"{old} needs no alias"
