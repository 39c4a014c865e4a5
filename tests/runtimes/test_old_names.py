"""A program that was written for an earlier release still finds every name, and can call it."""

import importlib
import re
from functools import reduce

import pytest

from pondside.emulator import Emulator
from tests.support.public_names import parameters
from tests.support.runtimes import ROOT
from tests.support.tour import tap

RETIRED = ("pondside.device.bytecode.aliases", "pondside.device.bytecode.constants")


def released():
    modules = {}
    for sample in sorted(ROOT.glob("tests/samples/python-names-*.txt")):
        for line in sample.read_text().splitlines():
            if line[0] != " ":
                names = modules.setdefault(line, [])
            else:
                names.append(line.strip())
    return {module: names for module, names in modules.items() if module not in RETIRED}


def takes_the_same(old, new):
    """Whether every call that fitted the old parameters fits the new ones."""

    def by_place(taken):
        return [each.rstrip("=") for each in taken if "*" not in each]

    def by_name(taken):
        return {each.rstrip("*="): each.endswith("=") or each[0] == "*" for each in taken}

    was, now = by_name(old), by_name(new)
    return (
        by_place(new)[: len(by_place(old))] == by_place(old)
        and was.keys() <= now.keys()
        and all(optional or not was.get(name, True) for name, optional in now.items())
    )


def fault_of(module, line):
    path, called, old = line.rstrip(")").partition("(")
    try:
        thing = reduce(getattr, path.split("."), importlib.import_module(module))
    except (ImportError, AttributeError):
        return f"{module}: {path} is gone"
    if called and not takes_the_same(old.split(), parameters(thing) or []):
        return f"{module}: {line} now takes {parameters(thing)}"
    return None


def test_every_released_name_is_there_and_takes_the_same_arguments():
    faults = []
    for module, lines in released().items():
        faults += [fault_of(module, line) for line in ["__name__", *lines]]
    assert "\n".join(filter(None, faults)) == ""


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("a b= c=", True),
        ("a= b=", True),
        ("a b", False),
        ("a b= c*", False),
        ("b= a=", False),
        ("a b*=", False),
    ],
)
def test_the_check_of_arguments_tells_a_break_from_an_addition(new, fits):
    assert takes_the_same(["a", "b="], new.split()) == fits


def test_the_methods_of_split_classes_pass_their_calls_on():
    e = Emulator()
    e.party.configure({"game": "snap", "sound": False})
    e.party.choose("bell", 60)
    assert (e.party.game, e.party.sound, e.party.options()["bell"]) == ("snap", False, 60)
    tap(e, 0, "green")
    tap(e, 1, "green", "purple")
    shell = e.app.shell
    assert [shell.describe(n) for n in e.screens] == [e.text(n) for n in e.screens]
    assert shell.page.headline(0) in e.text(0)
    assert shell.page.sheets[1].exercises[0].describe(-1) in e.text(1)

    e.start("bigfish", 2)
    assert e.party.status()["game"] == "bigfish"
    assert shell.page.describe_game(0) in e.text(0) and shell.page.tell_scores() in e.text(6)
    e.party.table.tallies[0].add_wrong(3, 9)
    assert e.party.table.result()["seats"][0]["wrong"] == e.party.table.tallies[0].wrong == [[3, 9]]

    words = importlib.import_module("pondside_fw.ui.bigfish_words")
    assert words.tell_top(shell.page, 14) == "Top card: blue 14"
    assert words.describe_game(shell.page, 0) in e.text(0)
    assert importlib.import_module("pondside_fw.ui.snap").tell_top(shell.page, ["owl"]) == "Owl"
    assert "Owl" in importlib.import_module("pondside_fw.ui.memory").tell_place(
        shell.page, 0, "owl"
    )

    old = importlib.import_module("pondside_fw.rules.registry").load("ui", "bigfish")
    assert old is importlib.import_module("pondside_fw.ui.bigfish")
    assert isinstance(shell.page, old.Screen)


def test_every_name_that_the_manual_offers_exists():
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([\w.]+)` \| ([^|]+)", page, re.MULTILINE)
    assert len(rows) == page.count("\n| `")
    for module, names in rows:
        whole = module if module.startswith("pondside") else "pondside_fw." + module
        for name in re.findall(r"\w+", names):
            assert fault_of(whole, name) is None
