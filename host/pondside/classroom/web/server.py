"""Serves the teacher's pages, to this computer only."""

import asyncio
import contextlib
import threading
import webbrowser
from collections.abc import Callable
from importlib import resources
from pathlib import Path

from aiohttp import web

from pondside.classroom import pictures
from pondside.classroom.database import Damaged, Database
from pondside.classroom.errands import finish
from pondside.classroom.fleet import Fleet
from pondside.classroom.roster.grid import MAX_BYTES
from pondside.classroom.views import routes
from pondside.classroom.views.exchange import File
from pondside.classroom.views.visit import Room
from pondside.classroom.web.replies import read_request, response
from pondside.classroom.web.visit import Visit, handler, served
from pondside.decks.deck import MAX_FILE_BYTES
from pondside.web import files
from pondside.web.guard import LOOPBACK, guarded_app, listening

USUAL_PORT = 7664
PICTURE_HEIGHT = pictures.SCREEN_HEIGHT
FORM_BYTES = 64 * 1024  # beside the roster itself

# A program may change PAGES and FORMS before it builds the app, as with release 0.1.
View = Callable[[Visit], web.Response]
Upload = File | None
PAGES = {path: served(view) for path, view in routes.PAGES.items()}
FORMS = {path: (served(view), back, place) for path, (view, back, place) in routes.FORMS.items()}
_OWN_PAGES, _OWN_FORMS = dict(PAGES), dict(FORMS)


def classroom_app(room: Room) -> web.Application:
    async def view(request: web.Request) -> web.Response:
        work = routes.respond(room, await read_request(request))
        return response(await asyncio.to_thread(finish, work))

    app = guarded_app(max_body=max(MAX_BYTES, MAX_FILE_BYTES) + FORM_BYTES)
    _add_changed_routes(app.router, room)
    app.router.add_get("/pictures/{name}", _picture)
    app.router.add_get("/static/{name}", files.static)  # the typeface
    app.router.add_get("/{name:live|page}.js", _script)
    app.router.add_get("/{path:.*}", view)
    app.router.add_post("/{path:.*}", view)
    return app


def _add_changed_routes(router: web.UrlDispatcher, room: Room) -> None:
    for path, view in PAGES.items():
        if view is not _OWN_PAGES.get(path):
            router.add_get(_pattern(path), handler(room, view))
    for path, form in FORMS.items():
        if form != _OWN_FORMS.get(path):
            router.add_post(_pattern(path), handler(room, *form))
    for path in _OWN_PAGES.keys() - PAGES.keys():
        router.add_get(_pattern(path), _removed)
    for path in _OWN_FORMS.keys() - FORMS.keys():
        router.add_post(_pattern(path), _removed)


def _pattern(path: str) -> str:
    return path.replace("{class}", "{class:[0-9]+}")


async def _removed(_: web.Request) -> web.Response:
    raise web.HTTPNotFound


async def _picture(request: web.Request) -> web.Response:
    name = request.match_info["name"].removesuffix(".png")
    if name not in pictures.DRAWINGS:
        raise web.HTTPNotFound
    body = await asyncio.to_thread(pictures.png, name, PICTURE_HEIGHT)
    return web.Response(
        body=body, content_type="image/png", headers={"Cache-Control": "max-age=3600"}
    )


async def _script(request: web.Request) -> web.Response:
    body = resources.files(__package__).joinpath(f"{request.match_info['name']}.js").read_bytes()
    return web.Response(body=body, content_type="text/javascript", charset="utf-8")


def serve(folder: Path, fleet: Fleet, port: int | None, show: bool, page: str, demo: bool) -> None:
    """Until Ctrl-C. With no port, the usual one if it is free."""
    # A folder that cannot be used is better reported here. For damage, the page offers a backup.
    with contextlib.suppress(Damaged), Database(folder):
        pass
    room = Room(folder, fleet, demo)

    async def run() -> None:
        async with listening(classroom_app(room), port, usual=USUAL_PORT) as taken:
            url = f"http://{LOOPBACK}:{taken}/{page}"
            print(f"Class: {url}\nLeave this window open. Ctrl-C stops it.", flush=True)
            if show:
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            await asyncio.Event().wait()

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(run())
