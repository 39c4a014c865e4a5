"""Lists a release's public Python names, and how each is called.

With a release's packages on the path, `python -m tests.support.public_names` prints its sample.
"""

import ast
import importlib
import inspect
import pkgutil

PACKAGES = ("pondside", "pondside_fw")


def parameters(thing):
    """Such as ["a", "b=", "*rest", "c*="]: `=` has a default, and a last `*` is keyword only."""
    if isinstance(thing, type) and "__init__" not in vars(thing) and "__new__" not in vars(thing):
        inherited = thing.__init__
        if not inspect.isfunction(inherited):
            return None
    try:
        found = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    return [
        {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "")
        + each.name
        + "*" * (each.kind == each.KEYWORD_ONLY)
        + "=" * (each.default is not each.empty)
        for each in found
    ]


def _defined(body):
    for node in body:
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield node.name, node
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from ((n.id, node) for n in ast.walk(target) if isinstance(n, ast.Name))
        elif isinstance(node, ast.If):
            yield from _defined(node.orelse)


def _lines(holder, body, prefix):
    for name, node in _defined(body):
        if name[0] != "_" and name != "TYPE_CHECKING" and hasattr(holder, name):
            thing = getattr(holder, name)
            taken = None if isinstance(node, (ast.Assign, ast.AnnAssign)) else parameters(thing)
            yield prefix + name + ("" if taken is None else f"({' '.join(taken)})")
            if isinstance(node, ast.ClassDef):
                yield from _lines(thing, node.body, f"{prefix}{name}.")


def listing():
    """A module's name, then an indented line for each of its names."""
    for package in map(importlib.import_module, PACKAGES):
        inner = pkgutil.walk_packages(package.__path__, package.__name__ + ".")
        for name in [package.__name__] + [module.name for module in inner]:
            try:
                module = importlib.import_module(name)
            except ImportError:
                continue  # it needs the chip
            yield name
            yield from dict.fromkeys(_lines(module, ast.parse(inspect.getsource(module)).body, " "))


if __name__ == "__main__":
    print("\n".join(listing()))
