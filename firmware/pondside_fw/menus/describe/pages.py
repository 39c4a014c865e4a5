"""Finds the describer of any page."""

from pondside_fw.kit.describe import Describer, GameDescriber
from pondside_fw.kit.page import Page
from pondside_fw.kit.screen import GameScreen
from pondside_fw.menus.describe import grownups, players
from pondside_fw.menus.describe.sheets import SHEETS
from pondside_fw.menus.grownups import GrownUpsPage
from pondside_fw.menus.hub import SavedForm
from pondside_fw.menus.lobby import LobbyPage
from pondside_fw.menus.oldest import OldestPage
from pondside_fw.menus.over import OverPage
from pondside_fw.menus.pause import PausePage
from pondside_fw.menus.progress import ProgressPage
from pondside_fw.menus.selftest import SelfTestPage
from pondside_fw.rules import registry

_DESCRIBERS: dict[type[Page], type[Describer]] = {
    LobbyPage: players.LobbyDescriber,
    OverPage: players.OverDescriber,
    PausePage: players.PauseDescriber,
    OldestPage: players.OldestDescriber,
    GrownUpsPage: grownups.GrownUpsDescriber,
    SavedForm: grownups.SavedFormDescriber,
    ProgressPage: grownups.ProgressDescriber,
    SelfTestPage: grownups.SelfTestDescriber,
}
_DESCRIBERS.update(SHEETS)


def describer_of(page: object) -> Describer:
    if isinstance(page, GameScreen):
        game = page.table.game.NAME
        own = registry.module(game, "describe") if registry.has(game, "describe") else None
        kind: type[GameDescriber] = getattr(own, "Describer", GameDescriber)
        return kind(page)
    for page_kind, describer in _DESCRIBERS.items():
        if isinstance(page, page_kind):
            return describer(page)
    raise NotImplementedError(f"{type(page).__name__} has no describer")
