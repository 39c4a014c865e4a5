"""What Memory's bots do with what they have seen."""

from pondside_fw.games.memory import bot as memory
from pondside_fw.rules.chance import Chance
from pondside_fw.table.bots import LEVELS
from tests.support.bots import TRIALS, plans


def seen(at, card, seat=1, **facts):
    facts.update({"move": "turn", "seat": seat, "at": at, "card": card})
    return facts


def grid(players=1, up=None, card=None, places=24):
    down = [at for at in range(places) if at != up]
    return {"turn": 0, "down": down, "up": up, "card": card, "scores": [0] * players}


def turns(level, events, view):
    return [move["at"] for _, move in plans(memory, level, events, view)]


def test_memory_bots_take_a_pair_that_they_know():
    events = [seen(3, "owl"), seen(9, "king"), seen(17, "owl")]
    assert set(turns("perfect", events, grid())) == {3, 17}
    assert set(turns("perfect", events, grid(up=5, card="king"))) == {9}


def test_a_solo_bot_wastes_no_turn_on_a_card_that_it_knows():
    events = [seen(0, "owl"), seen(1, "king")]
    assert set(turns("perfect", events, grid(places=6))) == {2, 3, 4, 5}
    assert set(turns("perfect", events, grid(up=2, card="frog", places=6))) == {3, 4, 5}


def test_the_memory_of_memory_bots_grows_with_the_level():
    events = [seen(3, "owl")] + [seen(9, "king")] * 9
    recalled = [turns(level, events, grid(up=5, card="owl")).count(3) for level in LEVELS]
    assert recalled[0] < TRIALS // 4 and recalled[3] == TRIALS
    assert recalled[0] < recalled[1] < recalled[2] < recalled[3]


def test_a_perfect_bot_passes_when_it_pays_but_not_twice_running():
    bot = memory.Bot("perfect", 0, Chance(1, "bot"))
    cards = ("king", "queen", "knight", "dragon")
    for at, card in enumerate(cards):
        bot.observe(seen(at, card))
    first = bot.plan(grid(2, places=10))[0][1]["at"]
    bot.observe(seen(first, cards[first], 0))
    second = bot.plan(grid(2, first, cards[first], 10))[0][1]["at"]
    bot.observe(seen(second, cards[second], 0, pair=False))
    assert bot.plan(grid(2, places=10))[0][1]["at"] >= 4
