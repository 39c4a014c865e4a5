"""A subscribed table loses its computer in mid-game."""

import itertools
from statistics import median

import pytest

from testbed.chip import race
from testbed.chip.rig import firmware

pytestmark = pytest.mark.chip

WATCHDOG_MS = 8000
COLLECTION_MS = 50


@pytest.mark.parametrize(
    ("before", "away_ms", "after"),
    [
        ("reading", WATCHDOG_MS + 500, "replugged"),
        ("reading", 1500, "reading"),
        ("deaf", 1500, "reading"),
    ],
    ids=["pulled", "asleep", "frozen and then asleep"],
)
def test_no_press_is_lost_or_delayed_and_the_link_comes_back(power_on, before, away_ms, after):
    rig = power_on()
    rig.request("subscribe")
    plays = race.plays(rig, seed=1)  # it raises unless every card reaches the glass
    usual_ms = median(play.card_ms for play in itertools.islice(plays, 5))
    rig.cable(before)
    late = list(itertools.islice(plays, 3))
    rig.cable("suspended")
    lost_at = rig.now
    while rig.now < lost_at + away_ms:
        late.append(next(plays))
    assert not rig.times("reset")
    assert median(play.card_ms for play in late) < usual_ms + 3
    assert max(play.card_ms for play in late) < usual_ms + COLLECTION_MS
    heard = len(rig.events("move"))
    rig.cable(after)
    rig.run(100)
    next(plays)
    assert len(rig.events("move")) > heard
    assert rig.request("status")["phase"] == "playing"


def test_micropythons_own_poll_says_writable_in_a_suspend_and_then_the_write_stalls(power_on):
    """What board/rp2/usb.py works round. It also shows that the harness's pull is a real one."""
    rig = power_on("table", firmware("table", "prompt"))
    rig.wait_for_text(">>> ")
    rig.evaluate("import select, sys, time; poll = select.poll(); poll.register(sys.stdout, 4)")
    fill = "time.sleep_ms(50); print('.' * 254); said = poll.poll(0)"
    timed = "t = time.ticks_ms(); sys.stdout.write('!'); t = time.ticks_ms() - t"
    rig.type(f"{fill}; {timed}\r".encode())
    rig.wait_for_text("- t\r\n", step=1)
    rig.cable("suspended")
    rig.run(700)
    rig.cable("reading")
    rig.wait_for_text(">>> ")
    assert rig.evaluate("bool(said), t >= 499") == "(True, True)"
