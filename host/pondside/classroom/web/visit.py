"""A visit whose form is aiohttp's, and whose pages are aiohttp's responses."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from multidict import MultiDict

from pondside.classroom.classes import Pupil, SchoolClass
from pondside.classroom.database import Damaged, Database
from pondside.classroom.errands import finish
from pondside.classroom.language import speaking
from pondside.classroom.views import exchange, routes
from pondside.classroom.views import visit as plain
from pondside.classroom.views.visit import Handover, Notice, Room
from pondside.classroom.web.replies import read_request, response
from pondside.errors import PondsideError

__all__ = ["Keepsakes", "Notice", "Room", "Visit", "handler", "html", "served"]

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


def handler(
    room: Room, view: Callable[[Visit], web.Response], back: str = "", place: str = ""
) -> Handler:
    """Serves a program's own view. A form's refusal is shown at `place` on the page `back`."""

    def work(request: exchange.Request, parts: dict[str, str]) -> web.Response:
        with Database(room.folder) as db:
            values = MultiDict([*parts.items(), *request.fields.items()])
            visit = Visit(room, db, values, request.files[-1] if request.files else None)
            try:
                if request.unreadable:
                    raise request.unreadable
                return view(visit)
            except PondsideError as error:
                if not back or isinstance(error, Damaged):
                    raise
                return visit.go(back.format_map(parts), place, [(False, str(error))])

    async def handle(request: web.Request) -> web.Response:
        asked = await read_request(request)
        with speaking(asked.language):
            try:
                return await asyncio.to_thread(work, asked, dict(request.match_info))
            except PondsideError as error:
                return response(routes.trouble(error))

    return handle
