"""The flags that add somebody's own things to a table."""

from pathlib import Path
from typing import Annotated

import typer

Games = Annotated[
    list[Path] | None,
    typer.Option("--add-game", metavar="DIR", help="A game of your own. Repeatable."),
]
Decks = Annotated[
    list[Path] | None,
    typer.Option(
        "--add-deck", metavar="FILE", help="A deck from `pondside deck make`. Repeatable."
    ),
]
