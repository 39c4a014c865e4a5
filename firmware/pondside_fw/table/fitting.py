"""Which games a deck suits, and which of their sizes it has enough faces for."""

from pondside_fw.rules.checks import Data

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.rules.base import Game
    from pondside_fw.table.typed import Deck


def suits(deck: "Deck", rules: "type[Game]") -> bool:
    return deck.kind == rules.FACES and deck.count >= rules.FEWEST_FACES


def faces_needed(rules: "type[Game]", players: int, options: Data) -> int:
    """`options` may hold others than the rules' own, and may leave any out."""
    known = rules.choices(players)
    own = {key: options[key] for key in options if key in known and key not in rules.SEAT_OPTIONS}
    return rules.faces_needed(rules.settle(players, own))


def shrunk(
    deck: "Deck", rules: "type[Game]", players: int, options: Data, fixed: bool = False
) -> Data:
    """The options, with one changed if need be, for the largest game that the deck allows.

    If they are `fixed`, only one that they leave out may change.
    """
    needed = faces_needed(rules, players, options)
    if needed <= deck.count:
        return options
    best, most = None, 0
    choices = rules.choices(players)
    for key in sorted(choices):
        for value in () if fixed and key in options else choices[key]:
            trial = dict(options)
            trial[key] = value
            faces = faces_needed(rules, players, trial)
            if most < faces <= deck.count:
                best, most = trial, faces
    if best is None:
        raise ValueError(
            f"the deck {deck.name} has {deck.count} faces, and this game needs {needed}"
        )
    return best
