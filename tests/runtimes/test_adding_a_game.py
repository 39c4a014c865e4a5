"""Builds the game in docs/adding-a-game.md in a copy of the firmware, and plays it."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import programs
from tests.support.runtimes import ROOT

CONFORMS = """
from pondside.maker.conformance import CHECKS
for check in CHECKS:
    check("guess")
print("conforms")
"""

PLAYS = """
from pondside.emulator import Emulator
from tests.support.commands import run
from tests.support.screens import screen_faults
from tests.support.tour import every_value, tap

assert "Finished: 20 of 20" in run("simulate", "guess", "--games", 20).stdout
e = Emulator()
tap(e, 0, *["blue"] * 5)
assert e.party.game == "guess"
tap(e, 0, "purple")
e.run(2000)
tap(e, 0, "orange")
assert len(list(every_value(e, "options"))) > 10
tap(e, 0, "green", "green")
e.run(1000)
while e.party.phase == "playing":
    assert screen_faults(e) == []
    tap(e, 0, "blue")
    e.run(700)
result = list(e.app.store.results())[-1]
assert result["game"] == "guess" and result["seats"][0]["moves"] >= 4
print("played")
"""


@pytest.fixture(scope="module")
def firmware(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firmware")
    package = shutil.copytree(ROOT / "firmware/pondside_fw", folder / "pondside_fw")
    page = (ROOT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    (package / "games/guess").mkdir()
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", page, re.DOTALL):
        with (package / "games/guess" / name).open("x") as new_file:
            new_file.write(code)
    return folder


def output_of(program, script, firmware):
    path = os.pathsep.join([str(firmware), ".", "host"])
    env = {"PYTHONPATH": path, "MICROPYPATH": path, "XDG_CACHE_HOME": str(firmware / "cache")}
    run = subprocess.run(
        [program, "-c", script], cwd=ROOT, env=os.environ | env, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def test_it_conforms_on_micropython(firmware):
    assert output_of(programs.micropython(), CONFORMS, firmware) == "conforms\n"


def test_it_is_simulated_and_played_from_the_lobby(firmware):
    assert output_of(sys.executable, CONFORMS + PLAYS, firmware) == "conforms\nplayed\n"
