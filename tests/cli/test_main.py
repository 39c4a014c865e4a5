import os
import subprocess
from pathlib import Path

import pytest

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
