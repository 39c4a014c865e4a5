from tests.support.bigfish import BLUE_PUFFER, Race, held

SPARE = [47, 48]  # keeps the pond from freezing


def after_30_covers_9(hand, **options):
    race = Race([[30] + SPARE, hand + [1]], [9], **options)
    assert race.press(2000, 0, 30) == "ok"
    return race


def test_a_card_that_was_good_under_800_ms_ago_bounces_at_no_cost():
    race = after_30_covers_9([15])
    assert race.press(2799, 1, 15) == "bounce"
    assert held(race.game, 1) == [1, 15] and len(race.record) == 1
    assert after_30_covers_9([15]).press(2800, 1, 15) == "not-bigger"


def test_a_card_that_was_never_good_fouls_inside_the_window():
    assert after_30_covers_9([7]).press(2100, 1, 7) == "not-bigger"


def test_a_card_bounces_if_its_column_changed_in_the_window():
    assert after_30_covers_9([14, 34]).press(2799, 1, 34) == "bounce"
    assert after_30_covers_9([14, 34]).press(2800, 1, 34) == "same-colour"


def test_the_window_is_2500_ms_for_a_helped_seat_and_at_the_relaxed_pace():
    assert after_30_covers_9([15], pace="relaxed").press(4499, 1, 15) == "bounce"
    assert after_30_covers_9([15], pace="relaxed").press(4500, 1, 15) == "not-bigger"
    for ms, fouls in ((4499, {}), (4500, {"not-bigger": 1})):
        race = after_30_covers_9([15], helped={1: (True, 0)})
        assert race.press(ms, 1, 15) == "bounce"
        assert race.table.tallies[1].fouls == fouls


def test_one_card_bounces_free_for_each_top_card_even_if_pressed_twice():
    race = after_30_covers_9([15, 16])
    assert race.press(2100, 1, 15) == "bounce"
    assert race.press(2300, 1, 15) == "bounce"
    assert race.press(2500, 1, 16) == "not-bigger"


def test_a_race_against_a_puffer_is_free():
    race = Race([[BLUE_PUFFER, 1], [15, 16]], [10])
    race.press(1000, 0, BLUE_PUFFER)
    assert race.press(1300, 1, 15) == "bounce"
    assert race.press(1800, 1, 15) == "paused"


def test_a_press_on_an_empty_pond_bounces_and_tells_nobody_the_card():
    race = Race([[1, 5], [15, 16]], lead=0)
    assert race.press(1000, 1, 15) == "bounce"
    assert race.table.events == [{"event": "bounce", "seat": 1}]


def test_waiting_badly_costs_nothing_and_is_recorded():
    race = Race([[1, 47], [15, 16]], lead=0)
    for ms in range(100, 1000, 100):
        race.press(ms, 1, 15)
    race.press(1000, 0, 1)
    assert race.press(1100, 1, 15) == "ok" and len(race.record) == 11


def test_a_foul_shows_for_1_s_then_the_player_leads_and_rests_3_s():
    for pace in ("normal", "relaxed"):
        race = Race([[1, 15, 20], SPARE], [10], pace=pace)
        assert race.press(1000, 0, 1) == "not-bigger"
        assert race.press(1999, 0, 1) is None
        assert race.press(2000, 0, 1) == "ok"
        assert race.press(4999, 0, 15) is None
        assert race.press(5000, 0, 15) == "ok"


def test_the_rest_waits_until_a_led_puffer_has_been_followed():
    race = Race([[1, 15, BLUE_PUFFER], SPARE], [10])
    race.press(1000, 0, 1)
    assert race.press(2000, 0, BLUE_PUFFER) == "ok"
    assert race.press(4000, 0, 1) == "ok"
    assert race.press(6999, 0, 15) is None
    assert race.press(7000, 0, 15) == "ok"


def test_mashing_starts_the_rest_again_but_impatience_does_not():
    for gap, outcome in ((250, None), (400, "ok")):
        race = Race([[1, 15, 20], SPARE], [10])
        race.press(1000, 0, 1)
        race.press(2000, 0, 1)
        for ms in range(2100, 4900, gap):
            race.press(ms, 0, 15)
        assert race.press(5100, 0, 15) == outcome


def test_quick_good_plays_are_not_mashing():
    race = Race([[11, 12, 13, 14, 15, 16], SPARE], [10])
    assert [race.press(100 * card, 0, card) for card in range(11, 16)] == ["ok"] * 5


def test_a_lead_not_played_in_5_s_is_played_smallest_fish_first():
    for pace, wait in (("normal", 5000), ("relaxed", 10000)):
        race = Race([[BLUE_PUFFER, 9, 4], SPARE], lead=0, pace=pace)
        race.at(wait - 1)
        assert race.game.pond == []
        race.at(wait)
        assert race.game.pond == [4] and race.table.events[-1]["auto"]
        assert race.record == [{"t": 3000 + wait, "seat": 0, "move": "play", "card": "orange-4"}]


def test_a_stall_hints_at_5_s_and_plays_the_smallest_legal_card_at_10():
    for pace, wait in (("normal", 5000), ("relaxed", 10000)):
        race = Race([[1, 2], [14, 15, 20]], [10], pace=pace)
        race.at(wait - 1)
        assert not race.table.referee.hinting
        race.at(2 * wait - 1)
        assert race.table.referee.hinting and race.game.pond == [10]
        race.at(2 * wait)
        assert race.game.pond == [10, 15] and not race.table.referee.hinting


def test_the_seat_that_ends_a_stall_is_drawn_by_lot():
    first = 0
    for seed in range(200):
        race = Race([[11, 47], [12, 48]], [10], seed=seed)
        race.at(10000)
        first += race.game.pond[-1] == 11
    assert 72 <= first <= 128


def test_a_freeze_shows_for_1500_ms_and_presses_do_nothing():
    race = Race([[48, 1], [2, 3]], [10])
    race.press(1000, 0, 48)
    assert race.press(2499, 1, 2) is None
    assert race.press(2500, 1, 2) == "ok"


def test_the_guide_forgives_a_wrong_card_but_notes_it():
    race = Race([[1, 15], SPARE], [10], helped={0: (True, 0)})
    assert race.press(1000, 0, 1) == "bounce"
    assert race.game.pond == [10] and race.table.tallies[0].own["wrong"] == [[1, 10]]
    assert race.press(1699, 0, 15) is None
    assert race.press(1700, 0, 15) == "ok"


def test_the_guide_forgives_any_number_of_mistakes_but_not_quick_guessing():
    for gap, fourth in ((1700, "bounce"), (1600, "not-bigger")):
        race = Race([[1, 15], SPARE], [10], helped={0: (True, 0)})
        outcomes = [race.press(1000 + gap * n, 0, 1) for n in range(4)]
        assert outcomes == ["bounce"] * 3 + [fourth]


def test_a_delay_holds_a_card_back_and_an_overtaken_one_costs_nothing():
    race = Race([[15, 1], [30] + SPARE], [9], helped={0: (False, 3000)})
    assert race.press(1000, 0, 15) is None and race.table.is_waiting(0)
    race.at(4000)
    assert race.game.pond == [9, 15]
    race = Race([[15, 1], [30] + SPARE], [9], helped={0: (False, 3000)})
    race.press(1000, 0, 15)
    race.press(1100, 1, 30)
    race.at(4000)
    assert race.game.pond == [9, 30] and race.table.events[-1]["event"] == "bounce"


def test_a_lead_is_no_race_so_it_has_no_delay():
    race = Race([[15, 1], SPARE], lead=0, helped={0: (False, 3000)})
    assert race.press(1000, 0, 1) == "ok"


def test_the_result_counts_moves_time_fouls_and_wrong_pairs():
    race = Race([[15, 1, 2], SPARE], [10])
    race.press(1200, 0, 15)
    race.press(3000, 0, 1)
    race.at(9000)
    race.table.ring_bell()
    seat = race.table.result()["seats"][0]
    assert (seat["moves"], seat["think_ms"], seat["auto"]) == (1, 1200, 1)
    assert seat["fouls"] == {"not-bigger": 1} and seat["wrong"] == [[1, 15]]
