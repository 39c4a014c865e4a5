"""Sets a table up from a link's query, such as ?game=memory&players=2&bots=1&pairs=6."""

import json

from pondside.emulator.virtual import VirtualDevice
from pondside_fw.rules import registry
from pondside_fw.rules.checks import Data, check_number
from pondside_fw.table.plan import Plan
from pondside_fw.table.settings import Settings

_USUAL_BOTS = 3
_NOT_IN_A_LINK = ("lesson", "lessons", "options")  # a lesson has a link of its own


def follow(device: VirtualDevice, query: dict[str, str]) -> None:
    """Its names are those of `pondside play`. A bad one raises ValueError, and changes nothing."""
    settings = {name: _value(query[name]) for name in query}
    for name in _NOT_IN_A_LINK:
        if name in settings:
            raise ValueError(f"a link cannot set {name}")
    seed = check_number("seed", settings.pop("seed"), 0, 2**32 - 1) if "seed" in query else None
    if any(name in settings for name in ("game", "players", "bots")):
        game, players, bots = _take_seats(settings)
        device.start(game, players, bots, settings, seed, as_lobby=True)
    else:
        Plan(Settings()).configure(settings)  # a trial, as it stops half-way at a bad value
        device.app.configure(settings)
    if seed is not None:
        device.app.seed(seed)


def _take_seats(settings: Data) -> tuple[str, int, int]:
    game = settings.pop("game", registry.GAMES[0])
    least, most = registry.rules_of(game).SEATS
    if "players" in settings:
        players = check_number("players", settings.pop("players"), least, most)
        return game, players, check_number("bots", settings.pop("bots", 0), 0, players)
    bots = check_number(
        "bots", settings.pop("bots", min(_USUAL_BOTS, most - 1)), least - 1, most - 1
    )
    return game, bots + 1, bots


def _value(text: str) -> object:
    try:
        return json.loads(text.lower())
    except (ValueError, RuntimeError):
        return text
