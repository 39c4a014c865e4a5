"""Serves the names in `names.py` to programs that were written for an earlier release.

It runs on CPython only, and loads nothing before it is asked for.
"""

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import FunctionType, ModuleType

from pondside_fw.moved.names import METHODS, MODULES, NAMES, PACKAGES

_LOST_NAMES = {MODULES.get(module, module): names for module, names in NAMES.items()}
_CHANGED = set(_LOST_NAMES) | {place.partition(":")[0] for place in METHODS}


class _Alias(SourceFileLoader):
    """Makes an old module the very same object as the new one."""

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = importlib.import_module(MODULES[self.name])


class _Completer(SourceFileLoader):
    """Loads a module, and gives it back the names and the methods that it has lost."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        lost = _LOST_NAMES.get(self.name, {})

        def find(name: str) -> object:
            if name not in lost:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            return resolve_name(lost[name])

        vars(module).setdefault("__getattr__", find)
        for place, holder in METHODS.items():
            module_name, _, class_name = place.partition(":")
            if module_name == self.name:
                _add_methods(getattr(module, class_name), resolve_name(holder))


def _add_methods(changed: type, holder: type) -> None:
    for name, method in vars(holder).items():
        if isinstance(method, (FunctionType, property)):
            setattr(changed, name, method)


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in PACKAGES:
            return ModuleSpec(name, None, is_package=True)
        if name in MODULES:
            return ModuleSpec(name, _Alias(name, ""))
        spec = PathFinder.find_spec(name, path) if name in _CHANGED else None
        if spec and spec.origin:
            spec.loader = _Completer(name, spec.origin)
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
