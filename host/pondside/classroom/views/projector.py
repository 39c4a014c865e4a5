"""Every connected table's pond. It shows what `status` tells anyone: no name, hand or score."""

import math
from dataclasses import dataclass
from typing import Any

from pondside.classroom import lessons, pages
from pondside.classroom.results.ledger import table_label
from pondside.classroom.views.exchange import Reply, html
from pondside.classroom.views.visit import Visit


@dataclass(frozen=True)
class Tile:
    label: str
    status: dict[str, Any]
    seconds_left: int | None

    @property
    def finished(self) -> int:
        return int(self.status.get("finished", 0))


def tiles(visit: Visit) -> list[Tile]:
    found = []
    for table in visit.room.fleet.tables:
        status = table.status
        left = status.get("ms_left")
        seconds = None if left is None else math.ceil(left / 1000)
        found.append(Tile(table_label(visit.db, table.device), status, seconds))
    return sorted(found, key=lambda tile: tile.label)


def connected(visit: Visit) -> dict[str, object]:
    """What plugged.html and ponds.html show."""
    fleet = visit.room.fleet
    gone = sorted(table_label(visit.db, device) for device in fleet.gone)
    return {"tables": tiles(visit), "troubles": fleet.troubles, "gone": gone}


def page(visit: Visit) -> Reply:
    return visit.page("projector.html", **connected(visit))


def ponds(visit: Visit) -> Reply:
    return html(pages.render("ponds.html", **connected(visit)))


def plugged_in(visit: Visit) -> Reply:
    return html(pages.render("plugged.html", **connected(visit)))


async def command_all(visit: Visit) -> Reply:
    command = lessons.pause if visit.text("command") == "pause" else lessons.start
    outcomes = await command(visit.db, visit.room.fleet.tables)
    return visit.go("/projector", notices=[(False, str(each)) for each in outcomes if not each.ok])
