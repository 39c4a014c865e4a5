"""Boots Pondside, or says on the screens why it will not.

The notices use nothing from pondside_fw, which may be half installed or the thing that crashed.
"""

import gc
import io
import json
import os
import sys
import time

import framebuf
import machine
from machine import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Json = dict[str, Any]

CRASH_FILE = "/data/crash.txt"
CRASH_BYTES = 1024
INSTALLING = "/installing"
RESTART_SECONDS = 10
LOADING_GARBAGE = 40_000


def read(path: str) -> str:
    try:
        with open(path) as file:
            return str(file.read())
    except (OSError, UnicodeError):
        return ""


def read_json(path: str) -> "Json":
    """The object in a file, after any header. Empty if there is none to be had."""
    text = read(path)
    try:
        return dict(json.loads(text[text.index("{") :]))
    except ValueError:
        return {}


def save_crash(text: str) -> None:
    try:
        if "data" not in os.listdir("/"):
            os.mkdir("/data")
        if read(CRASH_FILE) != text:  # a fault that repeats must not wear the flash out
            with open(CRASH_FILE, "w") as file:
                file.write(text)
    except OSError:
        print("The traceback could not be saved.")


def notice(title: str, *lines: str) -> None:
    """Shows up to eight lines of 19 characters, white on black so that any module shows them."""
    print("Pondside:", title + ".", *lines)
    board = read_json("/board.json")
    if not board:
        return  # with the wiring unknown, no pin is safe to drive
    for number in board["hold_high"]:
        Pin(number, Pin.OUT, value=1)
    if board["reset"] is not None:
        Pin(board["reset"], Pin.OUT, value=1)
    for bus in board["pad_bus"], board["pond_bus"]:
        if bus:
            reset = None if bus["selects"] else board["reset"]
            show(bus, reset, board["display"], ((title,) + lines + ("",) * 7)[:8])
    if board["backlight"] is not None:
        Pin(board["backlight"], Pin.OUT, value=not board["backlight_active_low"])


def show(bus: "Json", reset: "int | None", display: "Json", lines: "tuple[str, ...]") -> None:
    """The text goes in the middle of the controller's memory, which any glass shows."""
    sck, mosi = Pin(bus["sck"]), Pin(bus["mosi"])
    spi = machine.SPI(bus["unit"], 4_000_000, polarity=1, phase=1, sck=sck, mosi=mosi, miso=None)
    spi.write(b"\0")  # leaves the clock high
    if reset is not None:  # with no select, only a reset makes the panel count bits afresh
        Pin(reset).value(0)
        time.sleep_ms(1)
        Pin(reset).value(1)
        time.sleep_ms(120)
    for select in bus["selects"]:
        Pin(select, Pin.OUT, value=1).value(0)

    def send(code: int, data: bytes = b"", wait_ms: int = 0) -> None:
        Pin(bus["dc"], Pin.OUT, value=0)
        spi.write(bytes((code,)))
        Pin(bus["dc"]).value(1)
        spi.write(data)
        time.sleep_ms(wait_ms)

    def window(x: int, y: int, w: int, h: int) -> None:
        send(0x2A, (x << 16 | x + w - 1).to_bytes(4, "big"))
        send(0x2B, (y << 16 | y + h - 1).to_bytes(4, "big"))
        send(0x2C)

    turns = display["rotation"] // 90
    mirror = 0x40 if display["controller"] == "ili9341" else 0
    send(0x01, wait_ms=120)  # reset
    send(0x11, wait_ms=120)  # wake
    send(0x3A, b"\x55")  # 16-bit colour
    send(0x36, bytes((b"\x00\x60\xc0\xa0"[turns] ^ mirror,)))
    send(0x21 if display["inverted"] else 0x20)
    send(0x29)  # on
    strip = bytearray(2 * 160 * 16)
    width, height = 160, 128
    if display["controller"] != "st7735":
        width, height = (320, 240) if turns % 2 else (240, 320)
        window(0, 0, width, height)
        for _ in range(2 * width * height // len(strip)):
            spi.write(strip)
    window((width - 160) // 2, (height - 128) // 2, 160, 128)
    canvas = framebuf.FrameBuffer(strip, 160, 16, framebuf.RGB565)
    for row, text in enumerate(lines):
        canvas.fill(0 if row else 0xFFFF)
        canvas.text(text, max(4, 80 - 4 * len(text)), 5, 0xFFFF if row else 0)
        spi.write(strip)


def wants_safe_mode(board: "Json") -> bool:
    """Whether the hub's button is held, or up and down on a board that has none."""
    if board["hub_button"] is not None:
        return is_held(board["hub_button"])
    held = [button for number, button in board["direct_keys"] if is_held(number)]
    return "up" in held and "down" in held


def is_held(number: int) -> bool:
    pin = Pin(number, Pin.IN, Pin.PULL_UP)
    time.sleep_us(200)
    return not pin.value()


def play(description: "Json", started: "list[bool]") -> None:
    # Frequent collections pack the code together as it loads, and keep the rest of the heap whole.
    gc.threshold(LOADING_GARBAGE)
    from pondside_fw.board.rp2 import Rp2Hardware
    from pondside_fw.board.wiring import from_data

    fast_clock = read_json("/data/settings").get("fast_clock") is not False
    hardware = Rp2Hardware(from_data(description), fast_clock)
    description.clear()  # it would hold a kilobyte
    app = None
    try:
        if hardware.hung:
            save_crash("The firmware hung, and the watchdog restarted it.\n")
        from pondside_fw.board.board import Board

        board = Board(hardware, meanwhile=lambda: __import__("pondside_fw.app"))
        from pondside_fw.app import App
        from pondside_fw.store.files import Folder

        board.tick()  # starts the watchdog, before any game's code runs
        app = App(board, Folder("/data"), Art(), hardware.hung)
        while app.step():
            pass
        gc.threshold(-1)
        started.append(True)
        while True:
            if not app.step():
                hardware.rest(app.next_due() - board.now())
    except KeyboardInterrupt:
        if app:
            app.device.save_settings()  # a menu's changes wait a moment, to be saved together
        raise
    finally:
        hardware.close()


class Art:
    def open(self, name: str) -> "io.BufferedReader":
        return open("/art/" + name, "rb")

    def names(self) -> list[str]:
        return os.listdir("/art")


def boot() -> None:
    description = read_json("/board.json")
    if INSTALLING[1:] in os.listdir("/") or not description:
        notice("FLASH AGAIN", "", "The install did", "not finish. Run", "", "pondside flash")
        return
    if wants_safe_mode(description):
        notice("SAFE MODE", "", "Ready for USB.", "", "To play, switch", "off and on.")
        return
    started: list[bool] = []
    try:
        play(description, started)
    except Exception as error:
        report = io.StringIO()
        sys.print_exception(error, report)
    else:
        return
    text = report.getvalue()
    print(text)
    save_crash(text[-CRASH_BYTES:])
    cause = text.strip().split("\n")[-1]
    # A fault that comes before the first screen would only come again.
    advice = (
        ("Starting again", "in a moment.") if started else ("On a computer, run", "pondside doctor")
    )
    notice("OOPS", "", advice[0], advice[1], "", cause[:19], cause[19:38], cause[38:57])
    if started:
        time.sleep(RESTART_SECONDS)
        machine.reset()


if __name__ == "__main__":
    boot()
