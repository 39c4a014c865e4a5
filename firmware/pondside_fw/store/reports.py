"""Reads and removes the reports of what went wrong, which no game needs in memory."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.store.files import Files
    from pondside_fw.store.results import ResultLog


def read(files: "Files", name: str, size: int) -> "str | None":
    try:
        with files.open(name) as file:
            text = file.read(size)
    except OSError:
        return None
    try:
        return text.decode()
    except ValueError:
        return "".join([chr(byte) for byte in text if byte < 127])


def remove(files: "Files", crash: str, damaged: list[str], log: "ResultLog") -> None:
    if crash in files.names():
        files.remove(crash)  # first, since a full flash needs the room
    if damaged:
        log.mark_next_id()
    for name in files.names():
        if name in damaged:
            files.remove(name)
    damaged.clear()
