"""Prints what becomes of each list and deck file that it is given. It runs on both Pythons."""

import sys
from binascii import crc32

from pondside.decks import deck, lists, pack


class Fonts:
    def open(self, name):
        return open(sys.argv[1], "rb")


for path in sys.argv[2:]:
    with open(path, "rb") as file:
        data = file.read()
    notes = []
    try:
        if path.endswith(".txt"):
            made = lists.from_text("Wörter 1", data.decode(), None, notes)
        else:
            made = deck.read(data, "file")
        print(
            made.hash, crc32(deck.write(made)), crc32(pack.pack(made, Fonts(), notes=notes)), *notes
        )
    except deck.DeckError as error:
        print("refused:", str(error).replace("\n", " "))
