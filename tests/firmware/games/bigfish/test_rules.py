from pondside_fw.games.bigfish.rules import Rules, card_named, column, name_of
from tests.support.bigfish import (
    BLUE_PUFFER,
    GREEN_PUFFER,
    PURPLE_PUFFER,
    held,
    play,
    position,
)
from tests.support.portable import raises

OK = ("ok", None)


def test_the_deck_has_48_fish_and_three_puffers_of_each_colour():
    deck = Rules(3, 1).deck()
    assert len(deck) == 60
    assert deck[:5] == ["green-1", "blue-2", "purple-3", "orange-4", "green-5"]
    for colour in ("green", "blue", "purple", "orange"):
        assert deck.count(colour + "-puffer") == 3
        assert len([card for card in deck if card.startswith(colour)]) == 15


def test_the_short_deck_has_32_cards_and_is_the_default_for_two():
    deck = Rules(2, 1).deck()
    assert len(deck) == 32 and deck.count("blue-puffer") == 2
    assert "orange-24" in deck and "green-25" not in deck
    assert len(Rules(2, 1, {"short": False}).deck()) == 60
    assert Rules(5, 1, {"short": True}).deck() == deck


def test_levels_1_and_2_have_no_puffers():
    sizes = [len(Rules(3, 1, {"level": level}).deck()) for level in (1, 2, 3, 4)]
    assert sizes == [48, 48, 60, 60]


def test_all_cards_are_dealt_one_at_a_time_from_the_dealers_left():
    options = {"level": 1, "dealer": 1}
    game = Rules(5, 1, options, [name_of(card) for card in range(1, 49)])
    assert held(game, 2) == list(range(1, 49, 5))
    assert held(game, 1) == list(range(5, 49, 5))
    assert game.counts == [9, 9, 10, 10, 10]
    assert game.lead == 1


def test_a_fish_must_be_bigger():
    for level in (1, 2, 3, 4):
        assert play(position([[9, 1], [40]], [10], level=level), 0, 9) == ("foul", "not-bigger")
        assert play(position([[11, 1], [40]], [10], level=level), 0, 11) == OK


def test_from_level_2_a_fish_must_differ_in_colour():
    assert play(position([[14, 1], [40]], [10], level=1), 0, 14) == OK
    for level in (2, 3, 4):
        assert play(position([[14, 1], [40]], [10], level=level), 0, 14) == ("foul", "same-colour")


def test_a_card_that_breaks_both_rules_is_not_bigger():
    assert play(position([[6, 1], [40]], [10]), 0, 6) == ("foul", "not-bigger")


def test_a_puffer_goes_only_on_its_own_colour_whatever_the_size():
    for level in (3, 4):
        hands = [[BLUE_PUFFER, GREEN_PUFFER], [40]]
        assert play(position(hands, [46], level=level), 0, BLUE_PUFFER) == OK
        assert play(position(hands, [46], level=level), 0, GREEN_PUFFER)[1] == "puffer-colour"


def test_at_level_3_play_goes_on_and_a_puffer_is_size_0():
    def after_puffer():
        game = position([[BLUE_PUFFER, 40], [1, 2, BLUE_PUFFER]], [46], level=3)
        play(game, 0, BLUE_PUFFER)
        assert game.lead is None
        return game

    assert play(after_puffer(), 1, 1) == OK
    assert play(after_puffer(), 1, BLUE_PUFFER) == OK
    assert play(after_puffer(), 1, 2) == ("foul", "same-colour")


def test_at_level_4_a_puffer_stops_play_and_its_owner_leads():
    game = position([[BLUE_PUFFER, 2, 3], [47]], [46])
    play(game, 0, BLUE_PUFFER)
    assert game.lead == 0
    assert play(game, 0, 2) == OK and game.lead is None
    game = position([[BLUE_PUFFER, 2], [47]], [46])
    play(game, 0, BLUE_PUFFER)
    assert play(game, 1, 47) == ("foul", "paused")
    assert held(game, 1) == [46, 47, BLUE_PUFFER] and game.lead == 1


def test_the_lead_plays_any_card_and_a_led_puffer_leads_again():
    game = position([[GREEN_PUFFER, 48, 1], [2]], lead=0)
    assert play(game, 0, GREEN_PUFFER) == OK and game.lead == 0


def test_on_an_empty_pond_others_wait_at_no_cost():
    game = position([[1], [2, 3]], lead=0)
    before = game.state()
    assert play(game, 1, 2) == ("refused", "wait")
    assert game.state() == before


def test_a_card_not_in_the_hand_is_refused_before_anything_else():
    assert play(position([[1], [2]], lead=0), 1, 1) == ("refused", "not-in-hand")
    assert play(position([[1], [2]], [BLUE_PUFFER], 0), 1, 7) == ("refused", "not-in-hand")


def test_a_foul_keeps_the_card_takes_the_pond_and_leads():
    game = position([[1], [40]], [2, 3, 4, 5, 6, 7, 8])
    play(game, 0, 1)
    assert held(game, 0) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert (game.pond, game.out, game.lead) == ([], [], 0)


def test_pickup_five_takes_the_top_five_and_the_rest_leave():
    game = position([[1], [40]], [2, 3, 4, 5, 6, 7, 8], pickup="five")
    play(game, 0, 1)
    assert held(game, 0) == [1, 4, 5, 6, 7, 8] and game.out == [2, 3]
    game = position([[1], [40]], [2, 3], pickup="five")
    play(game, 0, 1)
    assert held(game, 0) == [1, 2, 3] and game.out == []


def test_an_empty_hand_wins_even_on_a_puffer_or_a_freezing_card():
    for last in (BLUE_PUFFER, 48):
        game = position([[1], [last]], [46])
        play(game, 1, last)
        assert game.winners == [1] and game.freezes == 0
        assert play(game, 0, 1) == ("refused", "game-over")
        assert game.apply({"move": "bell"}) == ("refused", "game-over")


def test_a_pond_that_nobody_can_follow_freezes_and_the_deal_passes_left():
    game = position([[48, 1], [2], [3]], [10, 20, 30])
    play(game, 0, 48)
    assert (game.freezes, game.dealer, game.lead, game.pond) == (1, 1, 1, [])
    assert game.counts == [2, 2, 3]  # from the new dealer's left
    assert sorted(held(game, 0) + held(game, 1) + held(game, 2)) == [1, 2, 3, 10, 20, 30, 48]


def test_only_a_playable_card_keeps_the_pond_from_freezing():
    for card, level, freezes in (
        (47, 2, 1),
        (47, 1, 0),
        (PURPLE_PUFFER, 4, 0),
        (BLUE_PUFFER, 4, 1),
        (44, 4, 0),
    ):
        game = position([[43, 1], [card, 2]], [10], level=level)
        play(game, 0, 43)
        assert game.freezes == freezes, (card, level)
    game = position([[43, 1], [46, BLUE_PUFFER]], [10])
    play(game, 0, 43)
    assert game.freezes == 0


def test_from_the_fourth_freeze_the_pond_leaves_the_game():
    for earlier, out in ((2, []), (3, [10, 48]), (4, [10, 48])):
        game = position([[48, 1], [2]], [10])
        game.freezes = earlier
        play(game, 0, 48)
        assert game.out == out and game.lead == 1


def test_without_house_rules_the_dealer_stays_and_every_pond_is_dealt():
    game = position([[48, 1], [2]], [10], house=False)
    game.freezes = 7
    play(game, 0, 48)
    assert (game.dealer, game.lead, game.out, game.counts) == (0, 0, [], [2, 2])


def test_at_the_bell_the_fewest_cards_win_and_ties_share():
    game = position([[1, 2], [3], [4]], [10])
    assert game.apply({"move": "bell"}) == OK
    assert game.winners == [1, 2]


def test_a_column_shows_its_smallest_bigger_fish_else_its_biggest_else_its_puffer():
    view = position([[5, 21, 33, 2, 6, BLUE_PUFFER, PURPLE_PUFFER], [1]], [20]).view(0)
    assert [column(view, colour) for colour in range(4)] == [21, 6, PURPLE_PUFFER, 0]


def test_the_column_of_the_top_cards_colour_shows_its_puffer_first():
    view = position([[22, BLUE_PUFFER], [1]], [10]).view(0)
    assert column(view, 1) == BLUE_PUFFER


def test_for_the_lead_a_column_shows_its_smallest_fish_else_its_puffer():
    view = position([[2, 22, BLUE_PUFFER, GREEN_PUFFER], [1]], [BLUE_PUFFER], 0).view(0)
    assert [column(view, 0), column(view, 1)] == [GREEN_PUFFER, 2]


def test_steps_reach_every_card_of_a_column():
    view = position([[2, 22, 30, BLUE_PUFFER, BLUE_PUFFER], [1]], [9]).view(0)
    assert [column(view, 1, step) for step in range(-1, 5)] == [2, 22, 30, BLUE_PUFFER, 2, 22]


def test_names_that_are_no_card_are_bad_input():
    for name in ("blue-13", "blue-014", "blue-0", "orange-0", "blue-50", "red-1", "", "blue-", 14):
        with raises(ValueError, "unknown card"):
            card_named(name)
    assert [card_named(name_of(card)) for card in range(1, 53)] == list(range(1, 53))


def test_bad_options_and_stacks_name_their_fault():
    deck = Rules(2, 1).deck()
    for players, options, stack, text in (
        (1, {}, None, "players cannot be 1"),
        (2, {"level": 5}, None, "level cannot be 5"),
        (2, {"level": True}, None, "level cannot be true"),
        (2, {"dealer": 2}, None, "dealer cannot be 2"),
        (2, {"pairs": 6}, None, "no option pairs"),
        (2, {}, deck[1:], "lacks green-1"),
        (2, {}, deck + ["green-1"], "green-1 too often"),
        (2, {}, deck + ["green-25"], "green-25 but this deck does not"),
    ):
        with raises(ValueError, text):
            Rules(players, 1, options, stack)
