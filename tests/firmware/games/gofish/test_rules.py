from pondside_fw.games.gofish.rules import Rules
from tests.support.characters import ask, gofish_stack, play
from tests.support.portable import raises

OK = ("ok", None)
HANDS = (
    "king king queen knight dragon",
    "king wizard wizard jester baker",
    "queen queen queen frog owl",
)
THREE_QUEENS = (HANDS[2], HANDS[1], "king king troll knight dragon")


def game_of(hands=HANDS, stock="", **options):
    options["dealer"] = len(hands) - 1
    return Rules(len(hands), 1, options, gofish_stack(hands, stock))


def test_the_deck_is_four_each_of_thirteen_characters_in_order():
    names = "king queen knight dragon wizard jester baker archer fairy frog owl unicorn troll"
    assert Rules(2, 1).deck() == [name for name in names.split() for _ in range(4)]


def test_two_players_get_seven_cards_and_more_players_get_five():
    for players in range(2, 7):
        state = Rules(players, 3).state()
        each = 7 if players == 2 else 5
        for hand, sets in zip(state["hands"], state["sets"]):
            assert len(hand) + 4 * len(sets) == each
        assert len(state["stock"]) == 52 - players * each


def test_the_deal_and_the_first_turn_go_to_the_dealers_left():
    stack = gofish_stack(HANDS, "troll")
    game = Rules(3, 1, {"dealer": 1}, stack)
    assert game.turn == 2
    assert game.hands == [HANDS[1].split(), HANDS[2].split(), HANDS[0].split()]
    assert game.stock == stack[15:]


def test_refusals_come_in_order():
    game = game_of()
    assert play(game, 1, ask(1, "troll")) == ("refused", "not-your-turn")
    for target in (0, 3, -1):
        assert play(game, 0, ask(target, "troll")) == ("refused", "bad-target")
    assert play(game, 0, ask(1, "wizard")) == ("refused", "not-in-hand")


def test_unknown_cards_and_targets_are_bad_input():
    with raises(ValueError, "goblin"):
        play(game_of(), 0, ask(1, "goblin"))
    for target in ("1", None, True, 1.0):
        with raises(ValueError, "target"):
            play(game_of(), 0, ask(target, "king"))


def test_all_of_the_character_is_handed_over_and_the_asker_goes_again():
    game = game_of(("wizard king queen knight dragon",) + HANDS[1:])
    assert play(game, 0, ask(1, "wizard")) == OK
    assert game.hands[0].count("wizard") == 3 and "wizard" not in game.hands[1]
    assert (game.turn, len(game.stock)) == (0, 37)
    assert game.facts == {"given": 2, "drew": 0, "lucky": 0, "sets": []}


def test_a_missed_draw_is_kept_in_secret_and_the_turn_passes_left():
    game = game_of(stock="troll")
    assert play(game, 0, ask(2, "king")) == OK
    assert "troll" in game.hands[0] and game.turn == 1
    assert game.facts == {"given": 0, "drew": 1, "lucky": 0, "sets": []}


def test_a_lucky_draw_is_shown_and_the_asker_goes_again():
    game = game_of(stock="knight knight")
    play(game, 0, ask(1, "knight"))
    assert (game.hands[0].count("knight"), game.turn, game.facts["lucky"]) == (2, 0, 1)


def test_lucky_card_draws_until_a_miss_and_then_passes():
    game = game_of(stock="knight knight troll knight", lucky="card")
    play(game, 0, ask(1, "knight"))
    assert game.hands[0][5:] == ["knight", "knight", "troll"] and game.turn == 1
    assert (game.facts["drew"], game.facts["lucky"]) == (3, 2)


def test_lucky_card_stops_at_an_empty_stock():
    game = game_of(lucky="card")
    game.stock = ["knight"]
    assert play(game, 0, ask(1, "knight")) == OK
    assert game.turn == 1 and game.winners == [0, 1, 2]


def test_lucky_card_can_lay_two_sets_in_a_move():
    hands = ("king king king queen queen queen frog", "owl owl owl troll troll baker baker")
    game = game_of(hands, "king queen", lucky="card")
    play(game, 0, ask(1, "king"))
    assert game.sets[0] == game.facts["sets"] == ["king", "queen"]


def test_four_of_a_character_go_down_at_once():
    game = game_of()
    play(game, 0, ask(2, "queen"))
    assert game.sets == [["queen"], [], []] and "queen" not in game.hands[0]
    assert game.turn == 0 and game.winners is None


def test_a_missed_draw_can_complete_a_set_and_the_turn_still_passes():
    game = game_of(THREE_QUEENS, "queen")
    play(game, 0, ask(1, "frog"))
    assert (game.sets[0], game.facts["sets"], game.turn) == (["queen"], ["queen"], 1)


def test_a_set_in_the_deal_goes_down_at_once():
    game = game_of((HANDS[0], "troll troll owl troll troll", HANDS[2]))
    assert game.sets == [[], ["troll"], []] and game.hands[1] == ["owl"]


def test_the_game_ends_when_the_asked_hand_is_empty():
    game = game_of((HANDS[2], "troll troll owl troll troll", HANDS[0]))
    play(game, 0, ask(1, "owl"))
    assert game.winners == [1]


def test_the_game_ends_when_a_set_empties_the_askers_hand():
    game = game_of(("troll troll owl troll troll", "owl owl owl king queen", HANDS[0]))
    play(game, 0, ask(1, "owl"))
    assert game.hands[0] == [] and game.scores() == [2, 0, 0] and game.winners == [0]


def test_the_last_card_of_the_stock_counts_before_the_game_ends():
    game = game_of(THREE_QUEENS)
    game.stock = ["queen"]
    play(game, 0, ask(1, "frog"))
    assert game.winners == [0]


def test_most_sets_wins_at_the_bell_and_ties_share():
    game = game_of(("troll troll owl troll troll", HANDS[0], "frog frog frog frog owl"))
    game.apply({"move": "bell"})
    assert game.winners == [0, 2]
