"""Small games, and a little one's help."""

from pondside_fw.games.bigfish.little import POND_WAITS_MS
from pondside_fw.games.bigfish.referee import SLIP_MS, Referee
from pondside_fw.games.bigfish.rules import Rules
from pondside_fw.table.seat import MOST_HELP, Seat
from tests.support.bigfish import Race, held, play, position


def race(hands, pond, **options):
    return Race(hands, pond, level=1, little=[0], little_seats=1, **options)


def test_the_new_options_stay_out_of_a_header_at_their_defaults_and_without_house_rules():
    printed = ["dealer", "house", "level", "pickup", "short"]
    assert sorted(Rules(2, 1, {"sizes": 48, "small_hands": False}).options) == printed
    small = {"sizes": 12, "small_hands": True, "little_seats": 1, "little_share": 50}
    small["house"] = False
    assert Rules(3, 1, small).state() == Rules(3, 1, {"house": False}).state()


def test_every_step_deals_a_few_cards_to_any_number_of_players():
    for players in range(2, 7):
        for step in Referee.STEPS[:2]:
            options = {"level": 1}
            options.update(step)
            game = Rules(players, 1, options)
            assert min(game.counts) >= 4 and max(game.counts) <= 6
            assert max([held(game, seat)[-1] for seat in range(players)]) <= step["sizes"]


def test_a_little_one_leads_first_with_a_smaller_hand():
    game = Rules(3, 1, {"level": 1, "little_seats": 4, "little_share": 50})
    assert game.counts == [19, 19, 10] and game.lead == 2


def test_more_help_never_deals_a_little_one_more_and_little_ones_alone_deal_evenly():
    seats = [Seat(0), Seat(1)]
    seats[1].little = True
    for first in ({"sizes": 12}, {}):
        hands = []
        for amount in range(MOST_HELP + 1):
            seats[1].help = amount
            options = Referee.help_little_ones(seats, first)
            options.update(first)
            hands.append(Rules(2, 1, options).counts[1])
        assert hands == sorted(hands, reverse=True) and hands[0] > hands[-1]
    seats[0].little = True
    assert Referee.help_little_ones(seats, {}) == {"little_seats": 3, "little_share": 100}


def test_a_little_ones_fouls_cost_one_two_and_then_three_cards_but_never_the_top():
    game = position([[1], [40]], range(2, 13), level=1, little_seats=1)
    costs = []
    for _ in range(5):
        assert play(game, 0, 1) == ("foul", "not-bigger")
        costs.append(game.facts["picked_up"])
    assert costs == [1, 2, 3, 3, 1] and game.pond == [12] and game.lead is None


def test_play_goes_on_while_a_little_one_rests_after_a_foul():
    table = race([[1, 30], [20, 21, 22, 23, 24, 25]], [2, 9])
    assert table.press(100, 0, 1) == "not-bigger"
    assert table.press(200, 1, 20) == "ok"
    assert table.press(100 + SLIP_MS, 0, 30) == "ok"


def test_after_two_cards_the_pond_waits_for_a_little_one_but_never_plays_for_them():
    for plays in (True, False):
        table = race([[1, 23], [11, 12, 13, 24, 25, 26, 27, 28]], [9])
        assert [table.press(100 * n, 1, 10 + n) for n in (1, 2, 3)] == ["ok", "ok", "bounce"]
        if plays:
            assert table.press(3000, 0, 23) == "ok"
        assert table.press(3100 if plays else 200 + POND_WAITS_MS, 1, 24) == "ok"
        assert table.table.tallies[0].auto == 0


def test_the_pond_does_not_wait_for_a_little_one_who_has_nothing_to_play():
    table = race([[1, 2], [11, 12, 13, 14]], [9])
    assert [table.press(100 * n, 1, 10 + n) for n in (1, 2, 3)] == ["ok"] * 3


def test_a_little_one_who_mashes_rests_until_they_stop():
    table = race([[1, 30], [20, 21]], [9])
    table.press(0, 0, 1)
    assert [table.press(ms, 0, 30) for ms in range(1000, 9000, 1000)] == [None] * 8
    assert table.press(9500, 0, 30) == "ok"
