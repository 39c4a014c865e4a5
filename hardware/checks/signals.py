"""Follows every GPIO through a circuit, and compares where it ends with the firmware's profile."""

from collections import defaultdict

from hardware import pinouts
from hardware.circuit import Circuit, Component
from pondside_fw.board.profiles import BUTTONS, PRESENCE_BITS, PRESENCE_MASK, Profile

PIN_NAMES = {
    "screen": {pin: name for name, pin in pinouts.SCREEN.items()},
    "shifter": {pin: name for name, pin in pinouts.SHIFTER.items()},
}


def expected(profile: Profile) -> dict[int, set[str]]:
    """Where the firmware takes each GPIO to end."""
    assert profile.reset is not None and profile.backlight is not None
    ends: dict[int, set[str]] = defaultdict(set)
    pads = [f"pad {n + 1}" for n in range(profile.pads)]
    for bus, owners in ((profile.pad_bus, pads), (profile.pond_bus, ["hub"])):
        if bus is None:
            continue
        for owner, select in zip(owners, bus.selects, strict=True):
            lines = {"SCL": bus.sck, "SDA": bus.mosi, "DC": bus.dc, "CS": select}
            for name, gpio in {**lines, "RES": profile.reset}.items():
                ends[gpio].add(f"{owner} screen {name}")
            inverted = ", inverted" if profile.backlight_active_low else ""
            ends[profile.backlight].add(f"{owner} screen BLK{inverted}")
    if profile.latch:
        for owner, data in zip(pads, profile.latch.data, strict=True):
            ends[data].add(f"{owner} shifter OUT")
            ends[profile.latch.clock].add(f"{owner} shifter CLOCK")
            ends[profile.latch.load].add(f"{owner} shifter LOAD")
    for gpio, name in profile.direct_keys:
        ends[gpio].add(f"pad 1 button {name}")
    if profile.hub_button is not None:
        ends[profile.hub_button].add("hub button hub")
    if profile.piezo is not None:
        ends[profile.piezo].add("hub piezo")
    return dict(ends)


def _ends(circuit: Circuit, gpio: int) -> set[str]:
    found = set()
    for part, pin, way in circuit.follow(gpio):
        if part.kind in PIN_NAMES:
            name = PIN_NAMES[part.kind].get(pin, f"pin {pin}")
            found.add(f"{part.owner} {part.kind} {name}" + (", inverted" if "pnp" in way else ""))
        elif part.kind == "pico" and pin != pinouts.PICO_GPIO[gpio]:
            found.add(f"Pico pin {pin}")
        elif part.kind.endswith("button") and part.nets[3 - pin] == circuit.ground:
            found.add(f"{part.owner} button {part.name}")
        elif part.kind == "piezo" and part.nets[3 - pin] == circuit.ground:
            found.add(f"{part.owner} piezo")
    return found


def _shifter_faults(circuit: Circuit, shifter: Component) -> list[str]:
    faults = [
        f"{shifter.owner}: the shift register's {name} is not grounded"
        for name in ("SERIAL", "INHIBIT")
        if shifter.nets[pinouts.SHIFTER[name]] != circuit.ground
    ]
    for bit, pin in enumerate(pinouts.SHIFTER_INPUTS):
        net = shifter.nets[pin]
        if PRESENCE_MASK >> bit & 1:
            high = net in circuit.supplies or (net != circuit.ground and circuit.is_pulled_up(net))
            if not (high if PRESENCE_BITS >> bit & 1 else net == circuit.ground):
                faults.append(f"{shifter.owner}: D{bit} does not say that a pad is present")
            continue
        buttons = [
            part.name
            for part, leg in circuit.pins_on(net)
            if part.kind.endswith("button") and part.nets[3 - leg] == circuit.ground
        ]
        if buttons != [BUTTONS[bit]] or not circuit.is_pulled_up(net):
            faults.append(
                f"{shifter.owner}: D{bit} needs {BUTTONS[bit]} and a pull-up, has {buttons}"
            )
    return faults


def faults(circuit: Circuit, profile: Profile) -> list[str]:
    found = []
    wanted = expected(profile)
    for gpio in sorted({*pinouts.PICO_GPIO, *wanted}):
        ends = _ends(circuit, gpio) if gpio in pinouts.PICO_GPIO else set()
        found += [
            f"GPIO {gpio} should reach {end}" for end in sorted(wanted.get(gpio, set()) - ends)
        ]
        found += [
            f"GPIO {gpio} also reaches {end}" for end in sorted(ends - wanted.get(gpio, set()))
        ]
    for kind, pins in (("screen", pinouts.SCREEN), ("shifter", pinouts.SHIFTER)):
        for part in circuit.of_kind(kind):
            ground, supply = part.nets[pins["GND"]], part.nets[pins["VCC"]]
            if ground != circuit.ground or supply not in circuit.supplies:
                found.append(f"{part.owner}: the {kind} has no power")
    if circuit.ground in circuit.supplies:
        found.append("the supply is shorted to ground")
    for shifter in circuit.of_kind("shifter"):
        found += _shifter_faults(circuit, shifter)
    for gpio in profile.latch.data if profile.latch else ():
        if not circuit.is_pulled_up(circuit.pico.nets.get(pinouts.PICO_GPIO.get(gpio, 0), "")):
            found.append(f"GPIO {gpio} floats when its pad is absent")
    return found
