from pondside_fw.games.memory.rules import Rules
from pondside_fw.rules.characters import CHARACTERS, deck_of
from tests.support.characters import play, turn
from tests.support.portable import raises


def game_of(players=3, turned=(), **options):
    """Places 0 and 1 are a pair, and so are 2 and 3, and so on."""
    options["pairs"] = 6
    game = Rules(players, 1, options, deck_of(6, 2))
    for at in turned:
        assert play(game, game.turn, turn(at)) == ("ok", None)
    return game


def test_the_grid_holds_two_each_of_the_first_characters():
    assert len(Rules(2, 1).grid) == 24
    for pairs in (12, 8, 6):
        assert sorted(Rules(2, 1, {"pairs": pairs}).grid) == sorted(CHARACTERS[:pairs] * 2)
    with raises(ValueError, "pairs"):
        Rules(2, 1, {"pairs": 7})


def test_a_stack_is_laid_out_from_place_0():
    assert game_of(dealer=1).grid == deck_of(6, 2)


def test_first_starts_whoever_deals():
    assert game_of(dealer=1).turn == 0
    assert game_of(first=2).turn == 2
    with raises(ValueError, "first"):
        game_of(first=3)


def test_a_turned_card_is_up_for_all_to_see():
    game = game_of(turned=[2])
    assert (game.up, game.turn) == (2, 0)
    for seat in (None, 0, 1):
        assert game.view(seat)["card"] == "queen"


def test_only_the_seat_whose_turn_it_is_may_turn():
    assert play(game_of(), 1, turn(99)) == ("refused", "not-your-turn")


def test_a_place_that_is_empty_or_up_or_off_the_grid_is_refused():
    game = game_of(turned=[0, 1, 2])
    for at in (0, 1, 2, 12, -1):
        assert play(game, 0, turn(at)) == ("refused", "bad-place")
    for at in (None, "3", True):
        with raises(ValueError, "at cannot"):
            play(game, 0, turn(at))


def test_a_pair_is_kept_and_its_finder_goes_again():
    game = game_of(turned=[3, 2])
    assert game.grid[:5] == ["king", "king", None, None, "knight"]
    assert (game.pairs, game.turn, game.up) == ([["queen"], [], []], 0, None)


def test_a_miss_goes_face_down_and_the_turn_passes_left():
    game = game_of(turned=[0, 2])
    assert (game.grid, game.turn, game.up) == (deck_of(6, 2), 1, None)
    assert game.facts == {"card": "queen", "first_at": 0, "first_card": "king", "pair": False}


def test_most_pairs_wins_when_the_grid_is_empty():
    game = game_of(2, [0, 1, 2, 3, 4, 6] + list(range(4, 11)))
    assert game.winners is None
    play(game, 1, turn(11))
    assert game.winners == [1] and game.scores() == [2, 4]


def test_a_tie_is_shared():
    assert game_of(2, list(range(6)) + [6, 8] + list(range(6, 12))).winners == [0, 1]


def test_most_pairs_wins_at_the_bell():
    game = game_of(turned=[0, 2, 0, 1, 2])
    game.apply({"move": "bell"})
    assert game.winners == [1]


def test_solo_play_counts_its_tries():
    game = game_of(1, [0, 2] + list(range(12)))
    assert game.winners == [0] and game.view(0)["tries"] == 7
