"""Works out Memory's best play for perfect memories, exactly, and holds the bot to it."""

from fractions import Fraction
from functools import cache

import pytest

from pondside_fw.games.memory.bot import new_cards_wanted


def scored(gains):
    return (gains[0] + 1, *gains[1:])


def passed_on(gains):
    return gains[-1:] + gains[:-1]


def expected(*outcomes):
    outcomes = [(odds, gains()) for odds, gains in outcomes if odds]
    seats = range(len(outcomes[0][1]))
    return tuple(sum(odds * gains[seat] for odds, gains in outcomes) for seat in seats)


@cache
def choices(players, pairs, known):
    """By the number of new cards turned: the pairs that each seat expects, the mover first."""

    def best(pairs, known):
        if not pairs:
            return (0,) * players
        return max(choices(players, pairs, known).values(), key=lambda gains: gains[0])

    unseen = 2 * pairs - known
    hit = (Fraction(known, unseen), lambda: scored(best(pairs - 1, known - 1)))
    new = 1 - hit[0]
    each = new / (unseen - 1) if new else 0
    found = {
        2: expected(
            hit,
            (each, lambda: scored(best(pairs - 1, known))),
            (each * known, lambda: passed_on(scored(best(pairs - 1, known)))),
            (each * (unseen - 2 - known), lambda: passed_on(best(pairs, known + 2))),
        )
    }
    if known:
        found[1] = expected(hit, (new, lambda: passed_on(best(pairs, known + 1))))
    if known > 1 and players == 2:
        # If passing is best for one it is for the other too, and neither gains on the other.
        found[0] = (Fraction(pairs, 2),) * 2
    return found


@pytest.mark.parametrize("players", range(1, 7))
def test_the_perfect_bot_turns_as_many_new_cards_as_is_best(players):
    for pairs in range(1, 13):
        for known in range(pairs + 1):
            gains = {new: each[0] for new, each in choices(players, pairs, known).items()}
            assert gains[new_cards_wanted(players, pairs, known)] == max(gains.values())
