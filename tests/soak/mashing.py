"""The whole firmware under six children's random presses, and under faults at random moments."""

import json
import random
from collections import Counter

from pondside.emulator import Emulator
from pondside_fw.board.profiles import BUTTONS
from pondside_fw.store.files import MemoryFiles
from tests.support.screens import screen_faults, stale_screens
from tests.support.tour import CALM, tap

SPELL_MS = 10_000
CALIBRATION = {0: (0, 0, False, False, False)}


class PowerCut(BaseException):
    """Not an Exception, so that nothing in the firmware can catch it."""


class FrailFiles(MemoryFiles):
    """Flash that can fill up, and lose power just before or after any change."""

    def __init__(self):
        super().__init__()
        self.full = False
        self.changes_until_cut = None

    def free(self):
        return 0 if self.full else 400_000

    def write(self, name, *parts):
        if self.full:
            raise OSError(28)
        self._change(super().write, name, *parts)

    def rename(self, name, new_name):
        self._change(super().rename, name, new_name)

    def remove(self, name):
        self._change(super().remove, name)

    def _change(self, change, *arguments):
        self._spend()
        change(*arguments)
        self._spend()

    def _spend(self):
        if self.changes_until_cut is not None:
            self.changes_until_cut -= 1
            if self.changes_until_cut < 0:
                self.changes_until_cut = None
                raise PowerCut


class Mashed:
    def __init__(self, seed, board="table"):
        self.random = random.Random(seed)
        self.files = FrailFiles()
        self.emulator = Emulator(board, seed=seed, files=self.files)
        self.emulator.app.configure({"language": "fr"})
        self.emulator.app.device.save_settings()
        self.emulator.app.device.calibrate(0, CALIBRATION[0])
        self.profile = self.emulator.board.profile
        self.results = []
        self.damaged = False
        self.seen = Counter()

    def spell(self):
        """Ten seconds of presses. Some children tire, and some hold a button down."""
        emulator, choose = self.emulator, self.random
        start = emulator.now
        menus_only = choose.random() < 0.1
        for pad in range(self.profile.pads):
            gap = choose.choice((70, 250, 250, 1000, 1000, 4000))
            t = start + choose.randrange(gap)
            while t < start + SPELL_MS:
                hold = choose.choice((2, 30, 30, 30, 30, 30, 120, 400))
                if choose.random() < 0.01:
                    hold = choose.randrange(3000)
                emulator.press_at(t, pad, choose.choice(BUTTONS[menus_only:]), hold)
                t += choose.randrange(gap // 2, gap * 3 // 2)
        if self.profile.hub_button is not None and choose.random() < 0.15:
            emulator.press_at(
                start + choose.randrange(SPELL_MS), 6, "hub", choose.randrange(2, 4000)
            )

    def run(self, ms):
        try:
            self.emulator.run(ms)
        except PowerCut:
            self.seen["power cut in a write"] += 1
            self.emulator.power_cycle()

    def fault(self):
        kinds = [self.cut_power, self.arm_power_cut, self.fill_flash, self.damage_flash]
        kinds += [self.stick_a_button, self.stop_reading, self.pull_cable_mid_line]
        fault = self.random.choice(kinds + [self.pull_a_pad] * 2 * bool(self.profile.latch))
        self.seen[fault.__name__.replace("_", " ")] += 1
        fault()

    def cut_power(self):
        self.files.changes_until_cut = None
        self.emulator.power_cycle()

    def arm_power_cut(self):
        self.files.changes_until_cut = self.random.randrange(4)

    def fill_flash(self):
        self.files.full = not self.files.full and self.random.random() < 0.5

    def damage_flash(self):
        if self.files.contents and self.random.random() < 0.5:
            name = self.random.choice(sorted(self.files.contents))
            data = self.files.contents[name]
            at = self.random.randrange(len(data) + 1)
            tail = self.random.choice((b"", data[at + 1 :]))
            self.files.contents[name] = data[:at] + self.random.randbytes(2) + tail
            self.damaged = True

    def stick_a_button(self):
        pad = self.random.randrange(self.profile.pads)
        self.emulator.press_at(self.emulator.now, pad, self.random.choice(BUTTONS), 60_000)

    def pull_a_pad(self):
        pad = self.random.randrange(self.profile.pads)
        self.emulator.hardware.plug(pad, not self.emulator.hardware.plugged >> pad & 1)

    def stop_reading(self):
        self.emulator.cable = None
        requests = [{"id": 1, "cmd": "subscribe"}] + [{"id": 2, "cmd": "results"}] * 5
        self.emulator.hardware.host_write("".join(json.dumps(r) + "\n" for r in requests).encode())

    def pull_cable_mid_line(self):
        self.emulator.hardware.host_read()
        self.emulator.hardware.host_write(b'{"id": 3, "cmd": "sto')

    def check(self):
        emulator = self.emulator
        self.seen[type(emulator.app.shell.page).__name__] += 1
        self.files.changes_until_cut, armed = None, self.files.changes_until_cut
        assert screen_faults(emulator) == []
        results = list(emulator.app.store.results())
        if self.damaged:
            assert all(one in self.results for one in results if one["uid"] in self.uids())
        elif not emulator.app.store.dropped and not self.seen["fill flash"]:
            assert results[: len(self.results)] == self.results, "an earlier result changed"
        if not self.damaged:
            assert emulator.party.settings.get("language") == "fr"
            assert emulator.app.store.load_calibration() == CALIBRATION
            assert emulator.party.lesson is None
        self.results += [result for result in results if result["uid"] not in self.uids()]
        self.files.changes_until_cut = armed

    def uids(self):
        return {result["uid"] for result in self.results}

    def recover(self):
        """When the children have gone, one person with one pad can still get a game."""
        emulator = self.emulator
        self.files.changes_until_cut = None
        for pad in range(self.profile.pads if self.profile.latch else 0):
            emulator.plug(pad)
        emulator.run(200_000)
        last = emulator.party.table
        for _ in range(40):
            if emulator.party.phase == "playing" and emulator.party.table is not last:
                emulator.run(CALM)
                assert stale_screens(emulator) == []
                return
            if emulator.party.phase == "playing":
                emulator.hold(0, ["up", "down"], 1100)
                emulator.run(1100)
            tap(
                emulator,
                0,
                *(("orange", "blue") if emulator.party.phase == "paused" else ("green",)),
            )
            emulator.run(2000)
        raise AssertionError(f"stuck at: {emulator.text(0)}")


def mash(seed, minutes, board="table", faults=False):
    """Returns a count of the pages that were seen, the faults, and the results that were kept."""
    table = Mashed(seed, board)
    if faults:
        # Short games, so that there are many results for a fault to harm.
        table.emulator.app.configure({"bell": 5})
        table.emulator.app.device.save_settings()
    try:
        for _ in range(minutes * 60_000 // SPELL_MS):
            table.spell()
            moment = table.random.randrange(SPELL_MS)
            table.run(moment)
            if faults and table.random.random() < 0.6:
                table.fault()
            table.run(SPELL_MS - moment)
            table.check()
        table.recover()
    except Exception as error:
        error.add_note(f"In mash({seed}, {minutes}, {board!r}, {faults}).")
        raise
    return table.seen + Counter(results=len(table.results))
