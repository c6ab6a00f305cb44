"""An import finder that serves the old names in `lobby.aliases`.

Nothing is imported for an old name until it is used. A module that is gone is made up on import.
A module or class that is still here is given its old names as soon as its own code has run.
"""

import inspect
import sys
from collections.abc import Callable, Sequence
from functools import cache, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from .aliases import ATTRIBUTES, KEYWORDS, MODULES, NAMES

MODULES_WITH_ALIASES = {key.partition(":")[0] for key in (*NAMES, *ATTRIBUTES)} - set(MODULES)


def locate(module: str, name: str) -> tuple[ModuleType, str]:
    """Today's module and name for an old pair. Raises AttributeError if the table has none."""
    target = NAMES.get(f"{module}:{name}") or MODULES.get(module)
    if target is None or name.startswith("__"):
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
    new_module, _, new_name = target.partition(":")
    return import_module(new_module), new_name or name


@cache
def with_old_keywords(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function itself, or a wrapper if any of its arguments has had another name."""
    parameters = inspect.signature(function).parameters
    renamed = {o: new for o, new in KEYWORDS.items() if new in parameters and o not in parameters}
    if not renamed:
        return function

    @wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> Any:
        old = {renamed[key]: kwargs.pop(key) for key in renamed.keys() & kwargs}
        return function(*args, **old, **kwargs)

    vars(wrapper)["old_keywords"] = renamed
    return wrapper


class AliasedModule(ModuleType):
    """A module that passes its old names on. Assignments follow, so that patching one works."""

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return [known for known in dir(self) if not known.startswith("_")]
        value = getattr(*locate(self.__name__, name))
        return with_old_keywords(value) if inspect.isfunction(value) else value

    def __setattr__(self, name: str, value: Any) -> None:
        if is_alias(self, name) and not inspect.ismodule(value):  # importing sets submodules
            setattr(*locate(self.__name__, name), value)
        else:
            super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        if is_alias(self, name):
            delattr(*locate(self.__name__, name))
        else:
            super().__delattr__(name)

    def __dir__(self) -> list[str]:
        moved = dir(import_module(MODULES[self.__name__])) if self.__name__ in MODULES else []
        return sorted({*vars(self), *listed_names(self), *moved})


def listed_names(module: ModuleType) -> list[str]:
    prefix = f"{module.__name__}:"
    return [key.removeprefix(prefix) for key in NAMES if key.startswith(prefix)]


def is_alias(module: ModuleType, name: str) -> bool:
    in_table = module.__name__ in MODULES or f"{module.__name__}:{name}" in NAMES
    return in_table and name not in vars(module) and not name.startswith("__")


class AliasedAttribute:
    """An old attribute. It is set on today's class, because old code is handed today's objects."""

    def __init__(self, target: str) -> None:
        self.target = target

    def __get__(self, instance: object, owner: type) -> Any:
        if ":" not in self.target:
            return getattr(owner if instance is None else instance, self.target)
        adapter = resolve_name(self.target)
        return adapter.__get__(instance, owner) if hasattr(adapter, "__get__") else adapter


def add_aliases(module: ModuleType) -> None:
    if listed := listed_names(module):
        vars(module).get("__all__", []).extend(listed)
    if listed or module.__name__ in MODULES:
        module.__class__ = AliasedModule
    for key, attributes in ATTRIBUTES.items():
        home, _, class_name = key.partition(":")
        if home == module.__name__:
            for old, target in attributes.items():
                setattr(getattr(module, class_name), old, AliasedAttribute(target))


class GoneModuleLoader(Loader):
    def exec_module(self, module: ModuleType) -> None:
        add_aliases(module)


class KeptModuleLoader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        add_aliases(module)


class AliasFinder(MetaPathFinder):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if fullname in MODULES:
            is_package = any(old.startswith(f"{fullname}.") for old in MODULES)
            return ModuleSpec(fullname, GoneModuleLoader(), is_package=is_package)
        if fullname in MODULES_WITH_ALIASES:
            spec = PathFinder.find_spec(fullname, path)
            if spec and spec.origin:
                spec.loader = KeptModuleLoader(fullname, spec.origin)
            return spec
        return None


def install() -> None:
    sys.meta_path.insert(0, AliasFinder())
    for name in MODULES_WITH_ALIASES & sys.modules.keys():
        add_aliases(sys.modules[name])
