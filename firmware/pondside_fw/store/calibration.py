"""The checks of the panels' calibration, which no game needs in memory."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from pondside_fw.store.vault import Vault

_MAX_OFFSET = 4  # a panel's memory is that much larger than its glass


def is_valid(screen: "Any", values: "Any") -> bool:
    return (
        type(screen) is int
        and 0 <= screen <= 6
        and isinstance(values, (list, tuple))
        and len(values) == 5
        and all(type(offset) is int and 0 <= offset <= _MAX_OFFSET for offset in values[:2])
        and all(type(flag) in (bool, int) and 0 <= flag <= 1 for flag in values[2:])
    )


def panels_in(stored: "dict[str, Any]", vault: "Vault") -> "dict[int, tuple[Any, ...]]":
    """Each screen's values. If one is bad there are none, and the file is set aside."""
    panels = {screen: stored[str(screen)] for screen in range(7) if str(screen) in stored}
    if not all(is_valid(*panel) for panel in panels.items()):
        vault.set_aside("calibration")
        return {}
    return {screen: tuple(values) for screen, values in panels.items()}
