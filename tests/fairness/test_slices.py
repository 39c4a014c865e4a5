"""Short seeded slices of `make fairness`."""

from dataclasses import replace
from functools import partial

import pytest

from pondside_fw.rules.registry import GAMES
from testbed import fairness
from testbed.children import CHILDREN, EIGHT, FIVE
from testbed.players import BlindCaller, Masher


def assert_met(finding):
    assert finding.met, finding


@pytest.mark.parametrize("players", [2, 5])
@pytest.mark.parametrize("game", GAMES)
def test_games_end_and_no_seat_is_favoured(game, players):
    assert_met(fairness.ends_evenly(game, players, {}, 40))


@pytest.mark.parametrize("level", [1, 4])
def test_mashing_does_not_pay(level):
    assert_met(fairness.wins_under(0.1, "bigfish", {"level": level}, partial(Masher, rate=5), 30))


@pytest.mark.parametrize("habit", [{"after_ms": 1}, {"rate": 4}])
def test_calling_blindly_does_not_pay(habit):
    """So few games can only show that it wins no more than an even share."""
    assert_met(fairness.wins_under(0.25, "snap", {}, partial(BlindCaller, **habit), 120))


def test_without_the_house_rule_calling_blindly_pays_and_the_check_fails():
    caller = partial(BlindCaller, after_ms=1)
    assert not fairness.wins_under(0.8, "snap", {"house": False}, caller, 20).met


@pytest.mark.parametrize("game", ["bigfish", "snap"])
def test_balancing_evens_out_a_hard_bot_and_three_easy_ones(game):
    assert_met(fairness.balancing_evens_out(game, {}))


def test_with_balancing_a_child_can_beat_a_parent():
    assert_met(fairness.a_child_can_beat_a_parent(4))


@pytest.mark.parametrize("pairs", [8, 12])
def test_the_perfect_bot_plays_solo_memory_at_the_optimum(pairs):
    assert_met(fairness.solo_memory_is_optimal(pairs, 200))


def test_unevenness_is_measured_in_standard_errors():
    assert fairness.errors_from_even([70, 30]) == pytest.approx(4)
    assert fairness.errors_from_even([25] * 4) == 0


@pytest.mark.parametrize("game", CHILDREN)
def test_a_little_one_wins_some_first_games_and_loses_some(game):
    assert_met(fairness.little_one_wins(0.2, 0.8, game, FIVE, EIGHT, 16))


@pytest.mark.parametrize("game", CHILDREN)
def test_mashing_on_a_little_ones_seat_does_not_pay(game):
    masher = replace(FIVE, card_ms=250)
    assert_met(fairness.little_one_wins(0, 0.2, game, masher, EIGHT, 6, mashes=True))
