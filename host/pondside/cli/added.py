"""The flags that add somebody's own things to a table."""

from pathlib import Path
from typing import Annotated

import typer

Games = Annotated[
    list[Path] | None,
    typer.Option("--add-game", metavar="DIR", help="A game of your own. Repeatable."),
]
