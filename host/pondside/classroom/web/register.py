"""The views that add a class, change its list and erase, with aiohttp's responses."""

from dataclasses import dataclass

from pondside.classroom.roster.read import Hints
from pondside.classroom.views import lists, register
from pondside.classroom.web.visit import served

PASTED = "The pasted list"

home = served(register.home)
new_class = served(register.new_class)
pupils = served(register.pupils)
take_roster = served(lists.take_roster)
add = served(register.add)
rename = served(register.rename)
erase = served(register.erase)


@dataclass(frozen=True)
class Upload:
    source: str
    data: bytes
    name: str
    hints: Hints
