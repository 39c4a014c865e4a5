"""A visit whose form is aiohttp's, and whose pages are aiohttp's responses."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from aiohttp import web
from multidict import MultiDict

from pondside.classroom.classes import Pupil, SchoolClass
from pondside.classroom.database import Database
from pondside.classroom.errands import finish
from pondside.classroom.views import exchange, routes
from pondside.classroom.views import visit as plain
from pondside.classroom.views.visit import Handover, Notice, Room
from pondside.classroom.web.replies import response

__all__ = ["Keepsakes", "Notice", "Room", "Visit", "html", "served"]

Keepsakes = Handover


@dataclass
class Visit:
    room: Room
    db: Database
    values: MultiDict[str]
    upload: tuple[str, bytes] | None = None

    @property
    def plain(self) -> plain.Visit:
        files = [self.upload] if self.upload else []
        return plain.Visit(self.room, self.db, exchange.Fields(self.values.items()), files)

    def text(self, key: str) -> str:
        return self.plain.text(key)

    def numbers(self, key: str) -> list[int]:
        return self.plain.numbers(key)

    def number(self, key: str) -> int | None:
        return self.plain.number(key)

    @property
    def school_class(self) -> SchoolClass:
        return self.plain.school_class

    def pupil(self, school_class: SchoolClass) -> Pupil:
        return self.plain.pupil(school_class)

    def page(self, template: str, **values: Any) -> web.Response:
        return response(self.plain.page(template, **values))

    def go(self, path: str, place: str = "top", notices: Iterable[Notice] = ()) -> web.Response:
        return response(self.plain.go(path, place, notices))


def html(text: str) -> web.Response:
    return response(exchange.html(text))


def served(view: routes.View) -> Callable[[Visit], web.Response]:
    def answer(visit: Visit) -> web.Response:
        return response(finish(routes.run(view, visit.plain)))

    return answer
