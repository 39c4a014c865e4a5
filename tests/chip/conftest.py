import contextlib

import pytest

from testbed.chip.rig import HARNESS, Rig
from tests.support import programs


@pytest.fixture(scope="session")
def harness():
    programs.require("node", "install Node.js 18 or later")
    if not (HARNESS / "node_modules").exists():
        programs.missing("rp2040js", "run `npm ci` in testbed/chip/harness")
    return HARNESS


@pytest.fixture
def runtime(request):
    image = programs.micropython_image()
    request.getfixturevalue("harness")
    return image


@pytest.fixture
def power_on(runtime):
    """Gives a function that makes a Rig, and switches each off afterwards."""
    with contextlib.ExitStack() as rigs:
        yield lambda *args, **options: rigs.enter_context(Rig(runtime, *args, **options))
