"""The checks that commands make of a request."""

from pondside_fw.link.lines import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pondside_fw.link.typed import Fields, Session


def argument(request: "Fields", key: str, kinds: "tuple[type, ...]", *default: "Any") -> "Any":
    """The value of `key`. Without a default it is required."""
    value = request.get(key)
    if value is None and default:
        return default[0]
    if type(value) not in kinds:
        words = {int: "a whole number", str: "text", bool: "true or false", list: "a list"}
        wanted = " or ".join([words.get(kind, "an object") for kind in kinds])
        raise ValueError("%s must be %s" % (key, wanted))
    return value


def refuse_during(link: "Session", *phases: str) -> None:
    if link.party.phase in phases:
        raise Refusal("busy", "a game is on; wait for its end, or send stop")
