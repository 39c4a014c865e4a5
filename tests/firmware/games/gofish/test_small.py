"""The small game: pairs, and fewer characters."""

from pondside_fw.games.gofish.rules import Rules

SMALL = {"alike": 2, "characters": 8}
STACK = "king king queen dragon knight wizard queen knight dragon wizard jester jester"


def test_the_defaults_stay_out_of_the_options():
    assert sorted(Rules(2, 1, {"alike": 4}).options) == ["dealer", "house", "lucky"]


def test_every_table_gets_hands_and_a_stock():
    for players in range(2, 7):
        for alike in (2, 4):
            for seed in range(10):
                game = Rules(players, seed, {"alike": alike, "characters": 8})
                assert all(game.hands) and len(game.stock) >= 4


def test_two_alike_go_down_and_an_empty_hand_takes_a_card():
    stack = STACK.split() + ["baker", "baker", "archer", "archer"]
    game = Rules(2, 1, dict(SMALL, dealer=1), stack)
    game.hands[1] = ["king"]
    game.apply({"move": "ask", "seat": 0, "target": 1, "card": "king"})
    assert game.sets == [["king"], []] and game.hands[1] == ["queen"] and game.winners is None


def test_without_house_rules_it_is_the_printed_game():
    assert Rules(3, 5, dict(SMALL, house=False)).state() == Rules(3, 5).state()
