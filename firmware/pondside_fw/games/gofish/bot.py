"""Go Fish bots learn from the asks: who must hold a character, and who cannot."""

from pondside_fw.games.gofish.rules import SET, kinds
from pondside_fw.rules.chance import Chance
from pondside_fw.table.recall import Forgetful

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.games.gofish.typed import Ask, AskEvent, View

THINK_MS = (2400, 2000, 1700, 1500)
COUNTS_ODDS = 2  # from this skill on
CERTAIN = 1000
ANY_CARD = 99


class Bot(Forgetful):
    SPANS = (2, 7, 20)

    def __init__(self, level: str, seat: int, chance: Chance) -> None:
        super().__init__(level, seat, chance)
        # For each seat and character: how many it is known to hold, how many of its unknown
        # cards might be more of them, and when that is forgotten.
        self._facts: list[dict[str, list[int]]] = [{} for _ in range(6)]

    def observe(self, event: "AskEvent") -> None:
        if event.get("move") != "ask":
            return
        self.moves += 1
        asker, card = event["seat"], event["card"]
        held, maybe = self._recall(asker, card)
        if event["drew"] > event["lucky"]:
            for fact in self._facts[asker].values():
                fact[1] += 1
        fades_at = self.fades_at()
        held = max(1, held) + event["given"] + event["lucky"]
        self._facts[asker][card] = [held, maybe, fades_at]
        self._facts[event["target"]][card] = [0, 0, fades_at]
        for laid in event["sets"]:
            for facts in self._facts:
                facts.pop(laid, None)

    def plan(self, view: "View") -> "list[tuple[int, Ask]]":
        if view["turn"] != self.seat:
            return []
        unknown = [
            count - sum([self._recall(seat, card)[0] for card in self._facts[seat]])
            for seat, count in enumerate(view["counts"])
        ]
        asks = [ask for card in kinds(view["hand"]) for ask in self._weigh(view, card, unknown)]
        best = max(asks)[0]
        _, target, card = self.chance.pick([ask for ask in asks if ask[0] == best])
        move: Ask = {"move": "ask", "target": target, "card": card}
        return [(self.about(THINK_MS[self.skill]), move)]

    def _recall(self, seat: int, card: str) -> tuple[int, int]:
        fact = self._facts[seat].get(card)
        return (fact[0], fact[1]) if fact and fact[2] > self.moves else (0, ANY_CARD)

    def _weigh(self, view: "View", card: str, unknown: list[int]) -> list[tuple[int, int, str]]:
        """What asking each other seat for this character is worth: (worth, seat, character)."""
        mine = view["hand"].count(card)
        missing = view.get("alike", SET) - mine
        room = view["stock"]  # the cards that the missing ones could be
        others = []
        for seat in range(len(unknown)):
            if seat != self.seat:
                held, maybe = self._recall(seat, card)
                maybe = max(0, min(maybe, unknown[seat]))
                others.append((seat, held, maybe))
                missing -= held
                room += maybe
        asks = []
        for seat, held, maybe in others:
            if held:
                worth = 100 * CERTAIN + mine + held
            elif self.skill < COUNTS_ODDS:
                worth = 1 if maybe else 0
            else:
                # Every ask gives a character away, so it pays most when a set is near.
                worth = _odds(missing, maybe, room) * mine * mine
            asks.append((worth, seat, card))
        return asks


def _odds(copies: int, cards: int, among: int) -> int:
    """The chance, out of CERTAIN, that so many cards include one of the copies."""
    none = CERTAIN
    for copy in range(min(copies, among)):
        none = none * max(0, among - cards - copy) // (among - copy)
    return CERTAIN - none
