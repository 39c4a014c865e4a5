import os
import shlex
import subprocess
from pathlib import Path

import pytest

from pondside.cli.options import parse_set
from pondside.emulator.setup import Setup
from tests.support import commands


def test_help_shows_no_type_beside_a_switch():
    shown = commands.run("play", "--help").stdout
    assert "--no-browser" in shown
    assert "bool" not in shown.lower()


def test_a_name_that_the_pipes_code_page_lacks_is_escaped(tmp_path):
    done = subprocess.run(
        [*commands.PONDSIDE, "replay", "Łucja.jsonl"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert done.returncode == 2
    assert rb"\u0141ucja.jsonl" in done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's always-full device")
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_to_a_full_disk_fails_in_one_line(unbuffered):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [*commands.PONDSIDE, "--version"],
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
        )
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert line.startswith("Error: ") and line.endswith("No space left on device")


def test_a_legs_number_typed_as_a_gpio_is_pointed_out(tmp_path):
    wiring = commands.run("board", "show", "solo").stdout
    (tmp_path / "mine.toml").write_text(wiring.replace("down = 5", "down = 24"))
    done = commands.run("board", "wiring", tmp_path / "mine.toml")
    assert "GP24, for which a Pico has no leg. Its leg 24 is GP18." in done.stderr


def test_the_line_that_deck_make_prints_opens_a_game_with_that_deck(tmp_path):
    (tmp_path / "words.txt").write_text("cat\ndog\nhen\npig\ncow\nfox\n")
    said = commands.run("deck", "make", tmp_path / "words.txt", "-o", tmp_path / "farm.deck").stdout
    words = shlex.split(said.partition("To play: ")[2])
    values = parse_set([words[n + 1] for n, word in enumerate(words) if word == "--set"])
    table = Setup(settings=values, decks=[tmp_path / "farm.deck"]).build(0)
    assert table.party.plan.deck.name == "farm"
