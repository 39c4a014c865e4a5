"""Lays a board profile out on 830-point breadboards, hole by hole and step by step."""

from dataclasses import dataclass

from hardware import pinouts
from hardware.circuit import Circuit, Component
from pondside_fw.board.profiles import BUTTONS, Profile, Spi

HUB = "hub"
COLUMNS = 63
UPPER, LOWER = "jihgf", "abcde"  # each half's rows, from the edge in
RAIL_COLUMNS = [column for column in range(3, 62) if column % 6 != 2]
BUTTON_COLUMNS = (33, 39, 45, 51, 56, 60)  # the colours are 15 mm apart


@dataclass(frozen=True)
class Hole:
    """`row` is a letter, a rail such as "top +", or "screen" with the pin's number as column."""

    board: str
    row: str
    column: int

    @property
    def strip(self) -> str:
        """The name of the metal that the hole leads to."""
        if len(self.row) == 1:
            return f"{self.board} {UPPER if self.row in UPPER else LOWER} {self.column}"
        return f"{self.board} {self.row}" + (f" {self.column}" if self.row == "screen" else "")


@dataclass(frozen=True)
class Item:
    """A part, or a "jumper" or "lead" between pins 1 and 2."""

    step: str
    kind: str
    name: str
    pins: dict[int, Hole]
    owner: str


class Bench:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.items: list[Item] = []
        self.step = ""
        self.used: set[Hole] = set()

    def put(self, kind: str, name: str, *holes: Hole, owner: str = "") -> None:
        if clashes := self.used.intersection(holes):
            raise ValueError(f"{name} needs a hole that is taken: {clashes.pop()}")
        self.used.update(holes)
        pins = dict(enumerate(holes, 1))
        self.items.append(Item(self.step, kind, name, pins, owner or holes[0].board))

    def beside(self, hole: Hole) -> Hole:
        """A free hole that is joined to this one."""
        if hole.row == "screen":
            return hole
        if len(hole.row) == 1:
            rows = UPPER if hole.row in UPPER else LOWER
            under_pico = hole.board == HUB and hole.column <= 20
            options = [Hole(hole.board, row, hole.column) for row in rows[: 2 if under_pico else 5]]
        else:
            nearest = sorted(RAIL_COLUMNS, key=lambda column: abs(column - hole.column))
            options = [Hole(hole.board, hole.row, column) for column in nearest]
        for option in options:
            if option not in self.used:
                return option
        raise ValueError(f"no hole is free beside {hole}")

    def join(self, name: str, start: Hole, end: Hole, kind: str = "jumper") -> None:
        self.put(
            "lead" if end.row == "screen" else kind, name, self.beside(start), self.beside(end)
        )

    def tie(self, name: str, hole: Hole, sign: str, kind: str = "jumper") -> None:
        """Joins a hole to the nearest + or - rail."""
        side = "top" if hole.row in UPPER else "bottom"
        self.join(name, hole, Hole(hole.board, f"{side} {sign}", hole.column), kind)

    def circuit(self) -> Circuit:
        """What the holes really join, for the same check that the circuit boards get."""
        merged: dict[str, str] = {}

        def net(hole: Hole) -> str:
            name = hole.strip
            while name in merged:
                name = merged[name]
            return name

        wires = ("jumper", "lead")
        for item in self.items:
            if item.kind in wires and net(item.pins[1]) != net(item.pins[2]):
                merged[net(item.pins[1])] = net(item.pins[2])
        return Circuit(
            [
                Component(
                    item.owner, item.kind, {n: net(item.pins[n]) for n in item.pins}, item.name
                )
                for item in self.items
                if item.kind not in wires
            ]
        )


def pico_pin(pin: int) -> Hole:
    return Hole(HUB, "c", pin) if pin <= 20 else Hole(HUB, "h", 41 - pin)


def gpio(number: int) -> Hole:
    return pico_pin(pinouts.PICO_GPIO[number])


def _link_rails(bench: Bench, start: tuple[str, str], end: tuple[str, str], column: int) -> None:
    for sign, name, at in (("+", "3.3 V", column), ("-", "ground", column + 1)):
        first, second = (Hole(board, f"{side} {sign}", at) for board, side in (start, end))
        bench.join(name, first, second)


def _power(bench: Bench) -> None:
    bench.step = "power"
    bench.put("pico", "Pico", *map(pico_pin, range(1, 41)))
    bench.tie("3.3 V", pico_pin(pinouts.PICO_3V3), "+")
    bench.tie("ground", pico_pin(pinouts.PICO_GROUNDS[-1]), "-")
    bench.tie("ground", pico_pin(13), "-")  # a short way home for the screens' clock
    _link_rails(bench, (HUB, "top"), (HUB, "bottom"), 36)


def _button(bench: Bench, board: str, owner: str, name: str, column: int) -> Hole:
    """Uses opposite corners, which are apart until it is pressed however it is turned."""
    signal, ground = Hole(board, "e", column), Hole(board, "f", column + 2)
    bench.put("small_button", name, signal, ground, owner=owner)
    bench.used |= {Hole(board, "f", column), Hole(board, "e", column + 2)}
    bench.tie("ground", ground, "-")
    return signal


def _screen(
    bench: Bench, board: str, owner: str, bus: Spi, select: int, shared: list[Hole]
) -> None:
    reset, backlight = shared
    pin = {name: Hole(board, "screen", number) for name, number in pinouts.SCREEN.items()}
    bench.put("screen", "screen", *pin.values(), owner=owner)
    bench.used -= set(pin.values())
    bench.put("pnp", "BC327", *(Hole(board, "g", column) for column in (25, 26, 27)))
    bench.put("r1k", "base", Hole(board, "i", 26), Hole(board, "i", 30))
    bench.put("r10", "backlight", Hole(board, "i", 22), Hole(board, "i", 25))
    bench.tie("pull-down", Hole(board, "i", 22), "-", "r1k")
    bench.tie("3.3 V", Hole(board, "g", 27), "+")
    bench.join("backlight", backlight, Hole(board, "i", 30))
    sources = {
        "GND": Hole(board, "top -", 30),
        "VCC": Hole(board, "top +", 29),
        "SCL": gpio(bus.sck),
        "SDA": gpio(bus.mosi),
        "RES": reset,
        "DC": gpio(bus.dc),
        "CS": gpio(select),
        "BLK": Hole(board, "i", 22),
    }
    for name, source in sources.items():
        bench.join({"GND": "ground", "VCC": "3.3 V"}.get(name, name), source, pin[name])


def _piezo(bench: Bench) -> None:
    if bench.profile.piezo is not None:
        bench.put("piezo", "piezo", Hole(HUB, "e", 27), Hole(HUB, "e", 29))
        bench.put("r1k", "sound", Hole(HUB, "b", 23), Hole(HUB, "b", 27))
        bench.join("sound", gpio(bench.profile.piezo), Hole(HUB, "b", 23))
        bench.tie("ground", Hole(HUB, "e", 29), "-")


def _keys(bench: Bench, board: str, data: int, clock: int, load: int) -> None:
    pins = {
        n: Hole(board, "e", 2 + n) if n <= 8 else Hole(board, "f", 19 - n) for n in range(1, 17)
    }
    bench.put("shifter", "74HC165", *pins.values())
    bench.put("c100n", "supply", Hole(board, "top +", 5), Hole(board, "top -", 5))
    _link_rails(bench, (HUB, "top"), (board, "bottom"), 15)
    _link_rails(bench, (board, "top"), (board, "bottom"), 18)
    *inputs, low, high = (pins[pin] for pin in pinouts.SHIFTER_INPUTS)
    named = {name: pins[pin] for name, pin in pinouts.SHIFTER.items()}
    for hole in (named["VCC"], high):
        bench.tie("3.3 V", hole, "+")
    for hole in (named["GND"], named["SERIAL"], named["INHIBIT"], low):
        bench.tie("ground", hole, "-")
    bench.tie("pull-up", gpio(data), "+", "r10k")
    for name, number, pin in (
        ("key data", data, "OUT"),
        ("key clock", clock, "CLOCK"),
        ("key load", load, "LOAD"),
    ):
        bench.join(name, gpio(number), named[pin])
    for name, column, hole in zip(BUTTONS, BUTTON_COLUMNS, inputs, strict=True):
        signal = _button(bench, board, board, name, column)
        bench.tie("pull-up", signal, "+", "r10k")
        bench.join(name, hole, signal)


def _handheld(bench: Bench) -> None:
    profile = bench.profile
    assert profile.reset is not None and profile.backlight is not None
    bench.step = "screen"
    shared = [gpio(profile.reset), gpio(profile.backlight)]
    _screen(bench, HUB, "pad 1", profile.pad_bus, profile.pad_bus.selects[0], shared)
    bench.step = "buttons"
    for number, name in profile.direct_keys:
        signal = _button(bench, HUB, "pad 1", name, BUTTON_COLUMNS[BUTTONS.index(name)])
        bench.join(name, gpio(number), signal)
    bench.step = "sound"
    _piezo(bench)


def _hub_and_pads(bench: Bench) -> None:
    profile = bench.profile
    assert profile.latch and profile.pond_bus and profile.hub_button is not None
    assert profile.reset is not None and profile.backlight is not None
    # Three screens share these two lines, and the Pico leaves room for only two wires a pin.
    shared = [Hole(HUB, "e", 21), Hole(HUB, "e", 22)]
    bench.join("RES", gpio(profile.reset), shared[0])
    bench.join("backlight", gpio(profile.backlight), shared[1])
    for index, select in enumerate(profile.pad_bus.selects):
        board = f"pad {index + 1}"
        bench.step = f"keys-{index + 1}"
        _keys(bench, board, profile.latch.data[index], profile.latch.clock, profile.latch.load)
        bench.step = f"screen-{index + 1}"
        _screen(bench, board, board, profile.pad_bus, select, shared)
    bench.step = "hub"
    bench.join("hub button", gpio(profile.hub_button), _button(bench, HUB, HUB, "hub", 33))
    _piezo(bench)
    bench.step = "pond"
    _screen(bench, HUB, HUB, profile.pond_bus, profile.pond_bus.selects[0], shared)


def lay_out(profile: Profile) -> Bench:
    bench = Bench(profile)
    _power(bench)
    (_hub_and_pads if profile.latch else _handheld)(bench)
    return bench
