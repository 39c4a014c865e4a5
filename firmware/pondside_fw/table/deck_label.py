"""What a table keeps of its deck. The shelf's own deck would keep the shelf's code in memory."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.table.typed import Deck


class DeckLabel:
    def __init__(self, deck: "Deck") -> None:
        self.name = deck.name
        self.kind = deck.kind
        self.count = deck.count
        self.hash = deck.hash
