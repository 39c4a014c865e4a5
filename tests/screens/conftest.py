import pytest

from pondside.emulator import Emulator


@pytest.fixture
def e():
    return Emulator()
