from pondside_fw.table.seat import Seat
from pondside_fw.table.table import COUNTDOWN_MS, Table
from tests.support.bigfish import Race, move
from tests.support.portable import raises, trap

HANDS = [[11, 13, 17, 21, 47], [12, 14, 18, 22, 48]]


def new_table(**options):
    return Table("bigfish", [Seat(0), Seat(1)], 1, options)


def test_a_3_s_countdown_follows_the_deal_and_presses_in_it_do_nothing():
    table = new_table()
    card = table.game.state()["hands"][0][0]
    for now, pond in ((2999, []), (3000, [card])):
        table.advance(now, True)
        table.press(0, {"move": "play", "card": card})
        table.advance(now)
        assert table.game.state()["pond"] == pond


@trap("boardgame.io 828")
def test_presses_of_one_millisecond_are_all_judged_in_an_order_drawn_by_lot():
    first = 0
    for seed in range(200):
        race = Race(HANDS, [10], seed=seed)
        race.table.advance(4000, True)
        race.table.press(0, move(11))
        race.table.press(1, move(12))
        race.table.advance(4000)
        kinds = [event["event"] for event in race.table.events[-2:]]
        assert kinds == (["move", "move"] if race.game.pond[1] == 11 else ["move", "bounce"])
        first += race.game.pond[1] == 11
    assert 72 <= first <= 128


@trap("boardgame.io 92")
def test_a_pause_stops_every_clock_and_going_on_starts_with_a_countdown():
    race = Race(HANDS, lead=0, bell=60)
    race.at(4000)
    race.table.pause()
    assert race.press(500000, 0, 11) is None
    assert race.table.ms_left() == 56000
    race.table.resume()
    race.at(500000 + COUNTDOWN_MS + 999)
    assert race.game.pond == []
    race.at(500000 + COUNTDOWN_MS + 1000)
    assert race.game.pond == [11] and race.table.ms_left() == 55000


def test_a_pause_stops_a_reveal_too():
    race = Race([[1, 2], [47, 48]], [10])
    race.press(1000, 0, 1)
    race.table.pause()
    race.at(9000)
    race.table.resume()
    assert race.press(12999, 0, 1) is None
    assert race.press(13000, 0, 1) == "ok"


def test_after_three_automatic_moves_the_table_pauses_instead_of_making_a_fourth():
    race = Race(HANDS, [10])
    race.at(100000)
    assert len(race.record) == 3 and race.table.phase == "paused"
    assert race.table.events[-1] == {"event": "pause", "reason": "unattended"}
    race.table.resume()
    race.at(100000 + COUNTDOWN_MS + 9999)
    assert len(race.record) == 3


def test_any_press_starts_that_count_again():
    race = Race(HANDS, [10])
    race.at(25000)
    race.table.touch()
    race.at(100000)
    assert len(race.record) == 5


def test_the_bell_rings_on_time_and_is_recorded():
    race = Race(HANDS, [10], bell=7)
    race.at(6999)
    assert race.table.phase == "playing"
    race.at(7000)
    assert race.record == [{"t": 10000, "move": "bell"}]
    assert race.table.result()["bell"] and race.table.result()["winners"] == [0, 1]


def test_the_bell_is_300_s_unless_it_is_set_or_house_rules_are_off():
    assert new_table().ms_left() == 300000
    assert new_table(pace="relaxed").ms_left() == 300000
    assert new_table(bell=0).ms_left() is None
    assert new_table(house=False).ms_left() is None
    assert new_table(house=False, bell=5).ms_left() == 5000


def test_bad_table_settings_are_named():
    for options, text in (({"bell": -1}, "bell"), ({"bell": 1.5}, "bell"), ({"pace": 1}, "pace")):
        with raises(ValueError, text):
            new_table(**options)


def test_a_bot_plays_on_for_a_seat_and_its_moves_are_not_the_childs():
    race = Race([[11, 13], [1, 2]], [10])
    race.table.give_to_bot(0, "perfect")
    race.at(3000)
    result = race.table.result()
    assert result["winners"] == [0]
    assert (result["seats"][0]["left"], result["seats"][0]["moves"]) == (True, 0)


def test_better_bots_are_quicker_and_slip_less():
    figures = []
    for level in ("easy", "normal", "hard", "perfect"):
        moves = ms = fouls = 0
        for seed in range(12):
            table = Table("bigfish", [Seat(pad, level) for pad in range(3)], seed)
            table.advance(400000)
            for seat in table.result()["seats"]:
                moves += seat["moves"]
                ms += seat["think_ms"]
                fouls += sum(seat["fouls"].values())
        figures.append((ms / moves, fouls / moves))
    for worse, better in zip(figures, figures[1:]):
        assert better[0] < worse[0] and better[1] < worse[1], figures


def test_a_move_submitted_from_outside_may_leave_nothing_to_do_at_the_old_time():
    table = Table("memory", [Seat(0), Seat(1)], 1)
    table.advance(COUNTDOWN_MS + 1000)
    due = table.due
    table.submit(0, {"move": "turn", "at": 0})
    table.advance(due)
    assert table.due == due + 1000
