from pathlib import Path

from pondside import boards

# An ILI9341 with no chip select and no backlight pin, and keys above GPIO 15.
OWN_BOARD = boards.load(str(Path(__file__).parents[1] / "samples" / "board-1.toml"))
