"""Which files make a game's art. It needs no Pillow, so that a cached start stays quick."""

from pathlib import Path

from pondside_fw.rules import registry


def built_in_games() -> list[str]:
    home = Path(registry.FIRMWARE, "games")
    return [game for game in registry.GAMES if Path(registry.folder(game)).parent == home]


def art_files(game: str) -> list[Path]:
    folder = Path(registry.folder(game))
    files = [folder / "art.py", *sorted(folder.glob("pictures/*"))]
    return [file for file in files if file.is_file()]
