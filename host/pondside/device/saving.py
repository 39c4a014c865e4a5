"""Writes files on this computer, whose disk may be full."""

import contextlib
import errno
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from pondside.errors import BadInput, Failure


def save_whole(path: Path, data: bytes) -> None:
    """All of it, or the file stays as it was."""
    draft = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder. A full disk is reported as this computer's fault, not the board's."""
    full = "This computer has no room for a temporary file. Free some disk space, and try again."
    try:
        temporary = tempfile.TemporaryDirectory()
    except OSError as error:
        raise Failure(full) from error
    try:
        with temporary as folder:
            yield Path(folder)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise Failure(full) from error
        raise
