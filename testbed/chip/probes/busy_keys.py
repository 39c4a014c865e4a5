"""Prints every press, while drawing on every screen and collecting garbage without a break."""

import gc
import json

from pondside_fw.board import chips
from pondside_fw.board.board import Board
from pondside_fw.board.description import from_data
from pondside_fw.board.rp2.setup import start

chips.speed_up()
with open("/board.json") as file:
    board = Board(start(from_data(json.load(file))))
ballast = [[index] for index in range(3500)]  # a full heap makes each collection long
print("ready")
passes = 0
while True:
    board.tick()
    for press in board.keys.poll():
        print("press", *press)
    board.screens.send(board.screens.fitted, 40, 40, 40, 40, board.screens.scratch())
    passes += 1
    if passes % 4 == 0:
        gc.collect()
