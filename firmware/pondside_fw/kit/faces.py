"""Which picture a card shows: the game's own, or a face from the table's deck."""

from pondside_fw.draw import decks
from pondside_fw.rules.chance import Chance
from pondside_fw.rules.characters import CHARACTERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.kit.typed import Shell
    from pondside_fw.table.table import Table


class Faces:
    def __init__(self, shell: "Shell", table: "Table") -> None:
        self._shell = shell
        self._assets = shell.painter.composer.assets
        self.deck = decks.find(self._assets, table.deck.name) if table.deck else None
        self._sets: list[int] = []  # for each character: twice its set, plus its first side
        if self.deck and self.deck.kind == decks.MATCHING:
            # A stream of its own, so that the deal is the same with any deck.
            chance = Chance(table.game.seed, "faces")
            sets = [2 * n + chance.below(2) for n in range(self.deck.count)]
            chance.shuffle(sets)
            self._sets = sets[: len(CHARACTERS)]

    def sprite(self, character: str, big: bool = False, copy: int = 0) -> str:
        """36 pixels square, or 56. Even and odd copies show the two sides of a set."""
        name = character
        if self.deck:
            number, side = self._place(character, copy)
            name = self.deck.face(number, side, self._shell.words.language)
        return name + "-big" if big else name

    def sized(self, size: int) -> str:
        """An ordered deck's face: opaque, 40 by 34."""
        return "face-%d" % size

    def name(self, card: "str | int", copy: int = 0) -> str:
        """A character's face or a size's, for a text form."""
        words = self._shell.words
        if not self.deck:
            return words.tell("card." + card) if isinstance(card, str) else str(card)
        number, side = self._place(card, copy) if isinstance(card, str) else (card - 1, 0)
        pack = decks.open_deck(self._assets, self.deck.name)
        names: dict[str, list[list[str]]] = dict(pack.json("names"))
        pack.file.close()
        sides = (names.get(words.language) or names[""])[number]
        return sides[side % len(sides)]

    def _place(self, character: str, copy: int) -> tuple[int, int]:
        chosen = self._sets[CHARACTERS.index(character) % len(self._sets)]
        return chosen >> 1, chosen + copy & 1
