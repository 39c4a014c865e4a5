"""Sets the board up and leaves it at the prompt, for a test to type at."""

import json

from pondside_fw.board import chips
from pondside_fw.board.board import Board
from pondside_fw.board.description import from_data
from pondside_fw.board.rp2.setup import start

chips.speed_up()
with open("/board.json") as file:
    hardware = start(from_data(json.load(file)))
board = Board(hardware)
