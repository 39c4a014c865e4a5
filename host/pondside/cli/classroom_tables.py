"""The `class` commands that talk to tables."""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from pondside.cli import options
from pondside.cli.classroom_options import ClassName, Open, open_database, warn
from pondside.cli.classroom_results import print_questions
from pondside.errors import Failure

if TYPE_CHECKING:
    from pondside.classroom.fleet import Fleet, Table
    from pondside.classroom.lessons import Outcome

Devices = Annotated[
    list[str] | None,
    typer.Option("--device", metavar="NAME", help="Only this port. Repeatable."),
]
HttpPort = Annotated[
    int | None, typer.Option(min=0, max=65535, metavar="N", help="0 takes a free one.")
]


def _fleet(devices: list[str] | None) -> "Fleet":
    from pondside.classroom.fleet import Fleet
    from pondside.device.ports import named_port

    if not devices:
        return Fleet()
    names = [named_port(device).name for device in devices]
    return Fleet(lambda: names)


def _at_every_table(
    devices: list[str] | None, action: "Callable[[list[Table]], list[Outcome]]"
) -> "tuple[list[Outcome], bool]":
    """The outcomes, and whether every table was reached and did as asked."""
    with _fleet(devices).connect_all() as fleet:
        if fleet.troubles and not fleet.tables:
            raise Failure(" ".join(fleet.troubles))
        outcomes = action(fleet.tables)
    problems = fleet.troubles + [str(outcome) for outcome in outcomes if not outcome.ok]
    for problem in problems:
        print(f"Error: {problem}", file=sys.stderr)
    return outcomes, not problems


def _print_successes(outcomes: "list[Outcome]") -> None:
    for outcome in outcomes:
        if outcome.ok:
            print(outcome)


def lesson(
    class_name: ClassName = None,
    game: Annotated[
        str | None, typer.Option(metavar="G", help="bigfish, gofish, snap or memory.")
    ] = None,
    level: Annotated[int | None, typer.Option(min=1, max=4, metavar="N")] = None,
    minutes: Annotated[
        int | None, typer.Option(min=1, max=60, metavar="N", help="The bell ends each round.")
    ] = None,
    sound: Annotated[bool | None, typer.Option("--sound/--no-sound")] = None,
    locked: Annotated[bool | None, typer.Option("--locked/--unlocked", help="The menus.")] = None,
    end: Annotated[bool, typer.Option("--end", help="Go back to free play.")] = False,
    device: Devices = None,
    data: options.Data = None,
) -> None:
    """Send a lesson to every plugged-in table. What you leave out stays as last time."""
    from pondside.classroom import classes, lessons

    given = {"game": game, "level": level, "sound": sound, "locked": locked}
    given["bell"] = minutes and minutes * 60
    changes = {key: value for key, value in given.items() if value is not None}
    with open_database(data, create=False) as db:
        if end:
            outcomes, fine = _at_every_table(device, lambda tables: lessons.end_lesson(db, tables))
        else:
            chosen = classes.find_class(db, class_name)
            outcomes, fine = _at_every_table(
                device, lambda tables: lessons.send_lesson(db, chosen, tables, changes)
            )
    _print_successes(outcomes)
    raise typer.Exit(0 if fine else 1)


def collect(
    device: Devices = None, data: options.Data = None, as_json: options.Json = False
) -> None:
    """Read the results from every plugged-in table. Collecting twice adds nothing."""
    from pondside.classroom import lessons
    from pondside.classroom.results import questions

    with open_database(data) as db:
        outcomes, fine = _at_every_table(device, lambda tables: lessons.collect(db, tables))
        if as_json:
            tables = [{"table": each.label, "ok": each.ok, "new": each.added} for each in outcomes]
            warn(*(str(each) for each in outcomes if each.ok and each.warning))
            print(json.dumps({"tables": tables, "doubtful": len(questions.open_questions(db))}))
        else:
            _print_successes(outcomes)
            print_questions(db, data)
    raise typer.Exit(0 if fine else 1)


def _serve(
    folder: Path, fleet: "Fleet", port: int | None, show: bool, page: str = "", demo: bool = False
) -> None:
    from pondside.classroom.web.server import serve

    with fleet.follow():
        serve(folder, fleet, port, show, page, demo)


def web(
    http_port: HttpPort = None, show: Open = True, device: Devices = None, data: options.Data = None
) -> None:
    """Do all of this from a page in your browser."""
    _serve(options.data_folder(data), _fleet(device), http_port, show)


def projector(
    http_port: HttpPort = None, show: Open = True, device: Devices = None, data: options.Data = None
) -> None:
    """Show every plugged-in table's pond, with pause-all and start-all."""
    _serve(options.data_folder(data), _fleet(device), http_port, show, "projector")


def demo(
    tables: Annotated[int, typer.Option(min=1, max=10, metavar="N", help="Emulated tables.")] = 5,
    http_port: HttpPort = None,
    show: Open = True,
    data: options.Data = None,
) -> None:
    """Try the teacher's page on emulated tables, with a made-up class. It keeps nothing."""
    from pondside.classroom.demo.room import demo_room

    with demo_room(tables, data) as (folder, fleet):
        _serve(folder, fleet, http_port, show, demo=True)
