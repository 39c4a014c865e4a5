"""The table that the site's page calls. Only JSON passes, so neither holds the other's objects."""

import binascii
import io
import json
import os
import sys

from pondside.emulator.hardware import VirtualHardware
from pondside.emulator.virtual import VirtualDevice
from pondside.site.wasm import link
from pondside.web.presenter import Presenter, keys_of
from pondside_fw.bookmark import Bookmark
from pondside_fw.rules.checks import Data
from pondside_fw.store.files import MemoryFiles

_ART = "/art/"
_uctypes = __import__("uctypes")


class _Art:
    """The packs, which the page has put among MicroPython's files."""

    def names(self) -> list[str]:
        return os.listdir(_ART)

    def open(self, name: str) -> io.BytesIO:
        with open(_ART + name, "rb") as file:
            return io.BytesIO(file.read())


class BrowserTable:
    def __init__(self, start: str) -> None:
        """`start` has a `seed`, the device's `id`, and its `files` in base64."""
        given = json.loads(start)
        files = self._files = MemoryFiles()
        for name, text in given["files"].items():
            files.write(name, binascii.a2b_base64(text))
        self._kept = dict(files.contents)
        hardware = VirtualHardware(seed=given["seed"])
        hardware.device_id = given["id"]
        device = self.device = VirtualDevice(hardware, files, _Art())
        device.on_fault = _report
        self._bookmark = Bookmark(device.app)
        pads = list(range(hardware.profile.pads))
        self._presenter = Presenter(device, device.screens, keys_of(device, pads, hub=True))
        self._versions: dict[int, int] = {}
        self._frames: dict[int, bytes] = {}  # held while the page reads them

    def follow(self, query: str) -> str:
        """Sets the table up as a link says. Gives what is wrong with the link, or nothing."""
        try:
            link.follow(self.device, json.loads(query))
        except ValueError as error:
            return str(error)
        return ""

    def resume(self, bookmark: str) -> bool:
        try:
            self._bookmark.restore(json.loads(bookmark))
        except ValueError:
            return False
        return True

    def step(self, ms: int, message: str) -> str:
        """Lets `ms` pass, and then hears the message, if there is one.

        Gives the news, the address of each changed screen's pixels, and the time to the next step.
        """
        device = self.device
        device.run(ms)
        if message:
            self._presenter.hear(json.loads(message))
            device.settle()
        frames = self._changed_frames()
        news = self._presenter.news(self._presenter.state()) if frames or message else {}
        if device.hardware.tones:
            news["tones"], device.hardware.tones = device.hardware.tones, []
        return json.dumps({"news": news, "frames": frames, "wait": device.next_due() - device.now})

    def to_keep(self) -> str:
        """The game that is on, and the device's files if any has changed since the last call."""
        self.device.app.device.save_settings()
        kept: Data = {"game": self._bookmark.save()}
        contents = self._files.contents
        if contents != self._kept:
            self._kept = dict(contents)
            kept["files"] = {name: _base64(contents[name]) for name in contents}
        return json.dumps(kept)

    def call(self, module: str, function: str, argument: str) -> str:
        """Calls `function(device, argument)` in a module of this package, loaded on demand."""
        loaded = __import__("pondside.site.wasm." + module, None, None, (function,))
        return json.dumps(getattr(loaded, function)(self.device, json.loads(argument)))

    def record(self) -> str:
        return "".join([json.dumps(line) + "\n" for line in self.device.record])

    def _changed_frames(self) -> list[tuple[int, int]]:
        frames = []
        for screen, panel in self.device.hardware.panels.items():
            if self._versions.get(screen) != panel.version:
                self._versions[screen] = panel.version
                self._frames[screen] = panel.rgb565()
                frames.append((screen, _uctypes.addressof(self._frames[screen])))
        return frames


def _report(error: BaseException) -> None:
    """An outside game's fault goes to the browser's console, and the table to its lobby."""
    getattr(sys, "print_exception")(error)  # noqa: B009 (only MicroPython has it)


def _base64(data: bytes) -> str:
    return binascii.b2a_base64(data).decode().strip()
