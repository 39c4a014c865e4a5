"""The projector's views, with aiohttp's responses."""

from pondside.classroom.views import projector
from pondside.classroom.web.visit import Visit, served

Tile = projector.Tile

page = served(projector.page)
ponds = served(projector.ponds)
plugged_in = served(projector.plugged_in)
command_all = served(projector.command_all)


def tiles(visit: Visit) -> list[Tile]:
    return projector.tiles(visit.plain)
