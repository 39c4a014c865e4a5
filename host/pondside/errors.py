"""Errors that reach the user as one message: the cause, then what to do."""

from collections.abc import Iterator
from contextlib import contextmanager


class PondsideError(Exception):
    exit_code = 1


class Failure(PondsideError):  # noqa: N818
    """A device or an action failed."""


class BadInput(PondsideError):  # noqa: N818
    """A flag or a file cannot be used."""

    exit_code = 2


@contextmanager
def blamed_on(culprit: str) -> Iterator[None]:
    """Reports a ValueError from the firmware's checks as bad input in this flag or line."""
    try:
        yield
    except ValueError as error:
        raise BadInput(f"{culprit}: {printable(str(error))}.") from error


def printable(text: str) -> str:
    """Words from a board or a user's file must not get to steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else "?" for c in text)


def printable_line(text: str) -> str:
    return printable(text).replace("\n", "?")
