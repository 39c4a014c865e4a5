"""Says which Python functions the chip spends a span of time in."""

from collections import Counter

EVERY_MS = 0.05
HALTED = "(halted)"
_LIST_FUNCTIONS = """
import sys
for module in sys.modules.values():
    for name, thing in module.__dict__.items():
        members = thing.__dict__.items() if type(thing) is type else (("", thing),)
        for member, function in members:
            if type(function).__name__ in ("function", "generator"):
                print("@", id(function), name + "." + member)
"""


def function_names(rig):
    """Stops the firmware, and asks it which function lies at which address."""
    rig.type(b"\x03")
    rig.wait_for_text(">>> ")
    listing = rig.evaluate(f"exec({_LIST_FUNCTIONS!r})")
    rows = [line.split() for line in listing.splitlines() if line.startswith("@")]
    return {int(address): name.rstrip(".") for _, address, name in rows}


def shares(samples, spans, names):
    """Rows of (function, ms with what it calls, ms alone), for the mean of the (from, to) spans.

    Native code, the collector and waits for the wire count towards the function that called.
    """
    whole, alone = Counter(), Counter()
    for sample in samples:
        if any(start <= sample["at"] < end for start, end in spans):
            stack = [names[address] for address in sample["stack"] if address in names] or [HALTED]
            whole.update(set(stack))
            alone[stack[0]] += 1
    each = EVERY_MS / len(spans)
    return [(name, count * each, alone[name] * each) for name, count in whole.most_common()]
