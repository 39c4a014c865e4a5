"""Big Fish's text forms as first offered: they take a page, and now a describer."""

from pondside_fw.kit.describe import Describer
from pondside_fw.kit.page import Page
from pondside_fw.kit.screen import GameScreen
from pondside_fw.rules import registry

_now = registry.module("bigfish", "describe")


def describe_game(screen: GameScreen, seat: int | None) -> str:
    return str(_now.Describer(screen).game_text(seat))


def tell_card(page: Page, number: int) -> str:
    return str(_now.tell_card(Describer(page), number))


def tell_top(page: Page, top: int) -> str:
    return str(_now.tell_top(Describer(page), top))
