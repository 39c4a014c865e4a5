import pytest

from pondside.emulator.setup import Setup
from pondside.errors import BadInput


@pytest.mark.parametrize(("players", "advised"), [(2, True), (5, False)])
def test_too_many_people_for_one_pad_are_told_if_they_can_share(players, advised):
    with pytest.raises(BadInput, match="too few pads") as refusal:
        Setup("pico-lcd-1.3", game="memory", players=players)
    assert (f"--set game=memory --set sharing={players}" in str(refusal.value)) == advised
