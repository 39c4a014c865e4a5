"""What Snap's bots do with what they have seen."""

from pondside_fw.games.snap import bot as snap
from pondside_fw.table.bots import LEVELS
from tests.support.bots import TRIALS, plans


def snap_view(top, turn=1, benched=0):
    return {"top": top.split(), "centre": 2, "turn": turn, "benched": [benched, 0], "flip_in": 850}


def test_better_snap_bots_call_sooner_and_more_surely():
    calls = [plans(snap, level, [], snap_view("owl owl")) for level in LEVELS]
    means = [sum([delay for delay, _ in each]) // len(each) for each in calls]
    assert means == sorted(means, reverse=True) and means[3] > 250
    assert len(calls[0]) < len(calls[3]) == TRIALS
    assert plans(snap, "perfect", [], snap_view("owl king")) == []


def test_a_benched_snap_bot_only_flips_and_waits_until_it_may():
    for delay, move in plans(snap, "perfect", [], snap_view("owl owl", turn=0, benched=2)):
        assert move == {"move": "flip"} and delay >= 1000
