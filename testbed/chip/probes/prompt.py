"""Sets the board up and leaves it at the prompt, for a test to type at."""

from pondside_fw.board.board import Board
from pondside_fw.board.rp2 import Rp2Hardware

with open("/board.txt") as file:
    hardware = Rp2Hardware(file.read().strip())
board = Board(hardware)
