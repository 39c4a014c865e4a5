from pondside_fw.games.snap.rules import Rules, is_match
from pondside_fw.rules.characters import CHARACTERS
from tests.support.characters import FLIP, SNAP, play, snap_stack

OK = ("ok", None)
FOUL = ("foul", "no-match")


def game_of(top="", flips=0, players=3, seed=1, **options):
    options["dealer"] = players - 1
    game = Rules(players, seed, options, snap_stack(top))
    flip(game, flips)
    return game


def flip(game, times):
    for _ in range(times):
        assert play(game, game.turn, FLIP) == OK


def position(piles, centre, turn=0):
    game = game_of(players=len(piles))
    game.piles = [pile.split() for pile in piles]
    game.centre = centre.split()
    game.turn = turn
    return game


def meets_a_match(game):
    while game.winners is None and not is_match(game.centre):
        flip(game, 1)
    return game.winners is None


def test_the_deck_is_four_each_of_the_first_nine_characters():
    assert Rules(2, 1).deck() == [name for name in CHARACTERS[:9] for _ in range(4)]


def test_all_is_dealt_from_the_dealers_left_with_the_first_card_on_top():
    stack = snap_stack()
    game = Rules(5, 1, {"dealer": 2}, stack)
    assert game.piles[3] == [stack[at] for at in range(0, 36, 5)]
    assert game.scores() == [7, 7, 7, 8, 7] and game.turn == 3


def test_a_house_shuffle_always_leads_to_a_match():
    dull = 0
    for seed in range(150):
        players = 2 + seed % 5
        plain, house = Rules(players, seed, {"house": False}), Rules(players, seed)
        kept = plain.piles == house.piles
        assert meets_a_match(house)
        assert meets_a_match(plain) == kept
        dull += not kept
    assert dull > 0


def test_a_stack_is_never_shuffled_again():
    assert not meets_a_match(game_of())


def test_a_flip_turns_the_top_card_and_passes_the_turn_left():
    game = game_of("baker queen")
    assert play(game, 1, FLIP) == ("refused", "not-your-turn")
    flip(game, 2)
    assert (game.centre, game.turn, game.scores()) == (["baker", "queen"], 2, [11, 11, 12])


def test_the_turn_skips_seats_without_cards():
    game = position(("king king", "", "queen"), "")
    flip(game, 1)
    assert game.turn == 2


def test_a_good_call_takes_the_centre_under_the_pile_and_flips_next():
    game = game_of("baker queen king king", 4)
    before = list(game.piles[2])
    assert play(game, 2, SNAP) == OK
    assert game.piles[2][:11] == before
    assert sorted(game.piles[2][11:]) == ["baker", "king", "king", "queen"]
    assert (game.centre, game.turn) == ([], 2)


def test_a_won_centre_is_shuffled():
    orders = set()
    for seed in range(20):
        game = game_of("baker queen king king", 4, seed=seed)
        play(game, 2, SNAP)
        orders.add(tuple(game.piles[2][11:]))
    assert len(orders) > 5


def test_a_seat_without_cards_may_call_its_way_back_in():
    game = position(("king", "", "queen"), "baker baker")
    assert play(game, 1, SNAP) == OK
    assert (game.scores(), game.turn) == ([1, 2, 1], 1)


def test_a_call_on_fewer_than_two_cards_is_free():
    for flips in (0, 1):
        assert play(game_of(flips=flips), 1, SNAP) == ("refused", "nothing-to-snap")


def test_a_wrong_call_pays_a_card_under_the_centre():
    game = game_of("baker queen king", 2)
    assert play(game, 2, SNAP) == FOUL
    assert game.centre == ["king", "baker", "queen"]
    assert (game.scores(), game.benched, game.turn) == ([11, 11, 11], [0, 0, 3], 2)


def test_a_wrong_caller_is_benched_for_three_flips():
    game = game_of("baker queen king dragon dragon jester jester", 2)
    play(game, 2, SNAP)
    for left in (3, 2, 1):
        assert game.benched[2] == left
        assert play(game, 2, SNAP) == ("refused", "benched")
        flip(game, 1)
    assert play(game, 2, SNAP)[0] != "refused"


def test_benched_is_judged_first_and_outlasts_a_won_centre():
    game = position(("queen king", "baker king", "dragon king"), "baker queen")
    play(game, 2, SNAP)
    flip(game, 1)
    assert play(game, 2, SNAP) == ("refused", "benched")
    assert play(game, 1, SNAP) == OK
    assert play(game, 2, SNAP) == ("refused", "benched") and game.benched[2] == 2


def test_a_wrong_caller_without_cards_is_only_benched():
    game = position(("king", "", "queen"), "baker dragon")
    assert play(game, 1, SNAP) == FOUL
    assert (len(game.centre), game.benched) == (2, [0, 3, 0])


def test_paying_the_last_card_passes_the_turn():
    game = position(("king", "jester", "queen"), "baker dragon")
    play(game, 0, SNAP)
    assert game.turn == 1 and game.winners is None
    play(game, 1, SNAP)
    assert game.winners == [2]


def test_without_house_rules_a_wrong_call_costs_nothing():
    game = game_of("baker queen", 2, house=False)
    before = game.state()
    assert play(game, 2, SNAP) == FOUL
    assert game.state() == before


def test_the_last_seat_with_cards_wins_unless_there_is_a_match():
    game = position(("king", "queen"), "baker")
    flip(game, 1)
    assert game.winners == [1]


def test_on_a_last_match_the_others_may_still_call():
    game = position(("king", "queen"), "king")
    flip(game, 1)
    assert game.winners is None
    assert play(game, 0, SNAP) == OK
    assert game.winners is None and game.scores() == [2, 1]


def test_on_a_last_match_the_flip_turns_no_card_and_wins():
    game = position(("king", "queen"), "king")
    flip(game, 2)
    assert (game.winners, game.piles[1], game.centre) == ([1], ["queen"], ["king", "king"])


def test_calling_the_last_match_wins_too():
    game = position(("king", "queen"), "king")
    flip(game, 1)
    play(game, 1, SNAP)
    assert game.winners == [1]


def test_the_biggest_pile_wins_at_the_bell_and_ties_share():
    game = game_of(flips=1)
    game.apply({"move": "bell"})
    assert game.winners == [1, 2]
