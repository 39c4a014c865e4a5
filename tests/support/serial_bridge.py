"""Gives a browser's pages serial ports with emulators behind them.

Bytes move only while the test is inside a Playwright call, so wait with the page, not with sleep.
"""

import contextlib
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Error

PICO = {"usbVendorId": 0x2E8A, "usbProductId": 0x0005}


@dataclass(eq=False)
class BridgedPort:
    number: int
    connect: object  # opens a Wire, as `Emulator.connect` does
    info: dict
    granted: bool
    plugged: bool = True
    wire: object = None
    page: object = None  # the one that has it open

    def hang_up(self):
        if self.wire:
            self.wire.close()
        self.wire = self.page = None


class SerialBridge:
    """Make it before the pages load. Its chooser takes the first port that is not granted yet."""

    def __init__(self, context):
        self._context = context
        self._ports = []
        context.expose_binding("serialBridge", self._serve)
        context.add_init_script(path=Path(__file__).with_suffix(".js"))

    def plug(self, connect, granted=False, info=PICO):
        """A board that was chosen once is `granted` when it comes back."""
        port = BridgedPort(len(self._ports), connect, info, granted)
        self._ports.append(port)
        if granted:
            self._announce("connect")
        return port

    def unplug(self, port):
        port.plugged = False
        port.hang_up()
        if port.granted:
            self._announce("disconnect")

    def _announce(self, event):
        for page in self._context.pages:
            with contextlib.suppress(Error):  # It may be between two addresses.
                page.evaluate("name => navigator.serial.dispatchEvent(new Event(name))", event)

    def _serve(self, source, action, *arguments):
        plugged = [port for port in self._ports if port.plugged]
        if action == "granted":
            return [[port.number, port.info] for port in plugged if port.granted]
        if action == "choose":
            return self._choose(plugged, *arguments)
        port = self._ports[arguments[0]]
        if action == "open":
            return self._open(port, source["page"])
        if port.page is not source["page"]:
            return None
        with contextlib.suppress(OSError):
            if action == "read":
                return port.wire.read(4096).decode("latin-1")
            if action == "write":
                port.wire.write(arguments[1].encode("latin-1"))
                return True
        port.hang_up()
        return None

    def _choose(self, plugged, filters):
        for port in sorted(plugged, key=lambda port: port.granted):
            if not filters or any(wanted.items() <= port.info.items() for wanted in filters):
                port.granted = True
                return [port.number, port.info]
        return None

    def _open(self, port, page):
        # A page that opens its own port again has been reloaded.
        if not port.plugged or (port.page not in (None, page) and not port.page.is_closed()):
            return False
        port.hang_up()
        port.wire, port.page = port.connect(), page
        return True
