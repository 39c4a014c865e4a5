"""The workflows have never run, so they are at least well formed."""

import subprocess

from tests.support import programs
from tests.support.runtimes import ROOT

WORKFLOWS = sorted((ROOT / ".github/workflows").glob("*.yml"))


def test_actionlint_finds_nothing():
    actionlint = programs.require("actionlint", "install actionlint, from conda-forge or Homebrew")
    done = subprocess.run([actionlint, *WORKFLOWS], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
