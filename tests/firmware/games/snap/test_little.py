"""Short games, and a little one's help."""

from pondside_fw.games.snap.referee import Referee
from pondside_fw.games.snap.rules import Rules
from tests.support.characters import FLIP, SNAP, Sitting, snap_stack


def two_cards(cards):
    """Seat 0 is a little one. The second card is flipped at 1000."""
    sitting = Sitting("snap", 2, snap_stack(cards))
    sitting.table.seats[0].little = True
    sitting.referee = sitting.table.referee = Referee(sitting.table)
    sitting.press(0, 0, FLIP)
    sitting.press(1000, 1, FLIP)
    return sitting


def test_a_short_game_has_few_characters_unless_it_is_played_as_printed():
    assert [len(set(Rules(2, 1, {"kinds": n}).deck())) for n in (4, 6, 9)] == [4, 6, 9]
    assert "kinds" not in Rules(2, 1, {"kinds": 9}).options
    assert Rules(2, 1, {"kinds": 4, "house": False}).deck() == Rules(2, 1).deck()


def test_anothers_call_gives_a_little_one_time_in_proportion_to_its_own():
    for older, little, winner in ((500, 890, 0), (500, 910, 1), (1000, 1790, 0), (1000, 1810, 1)):
        sitting = two_cards("king king")
        sitting.press(1000 + older, 1, SNAP)
        sitting.press(1000 + little, 0, SNAP)
        sitting.until(4000)
        assert sitting.referee.call["seat"] == winner
        assert sitting.referee.times == [little, older]


def test_a_match_stays_on_top_while_a_call_gives_time():
    sitting = two_cards("king king")
    sitting.press(1900, 1, SNAP)
    sitting.press(2100, 0, FLIP)
    sitting.until(3000)
    assert sitting.moves()[2:] == [(2620, 1, "snap")]


def test_a_little_ones_wrong_call_costs_no_card_and_only_the_next_flip():
    sitting = two_cards("king queen baker baker")
    sitting.press(1500, 0, SNAP)
    assert sitting.game.scores() == [17, 17]
    assert sitting.table.tallies[0].fouls == {"no-match": 1}
    sitting.press(2000, 0, FLIP)
    sitting.press(3000, 1, FLIP)
    sitting.press(3500, 0, SNAP)
    assert sitting.referee.call["seat"] == 0


def test_a_little_one_who_calls_on_every_card_wins_none():
    sitting = two_cards("king queen baker baker")
    for flip in range(2):
        sitting.press(1500 + 1000 * flip, 0, SNAP)
        sitting.press(2000 + 1000 * flip, flip, FLIP)
    sitting.press(3500, 0, SNAP)
    assert sitting.referee.call is None and sitting.referee.view(0)["benched"] == [3, 0]
