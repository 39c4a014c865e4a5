from pondside_fw.rules.chance import Chance
from pondside_fw.table.party import Party
from pondside_fw.table.progress import Standing, suggest_level
from pondside_fw.table.settings import Settings
from testbed.players import Honest, play_out
from tests.support.portable import raises


def party_of(*pads):
    party = Party(Chance(1, "deals").seed)
    party.settings.update({"fill": 4})
    for pad in pads:
        party.lobby.join(pad)
    return party


def win(party, seat):
    party.table.game.counts[seat] = 0
    party.table.ring_bell()
    party.advance(party.now)


def test_bots_fill_up_and_seats_run_in_the_order_of_the_pads():
    party = party_of(4, 1)
    party.begin()
    seats = party.table.seats
    assert [(seat.pad, seat.bot) for seat in seats] == [
        (0, "easy"),
        (1, None),
        (2, "easy"),
        (4, None),
    ]
    assert len({seat.animal for seat in seats}) == 4


def test_nobody_cannot_begin():
    with raises(ValueError, "nobody"):
        party_of().begin()


def test_a_new_device_starts_at_level_1_but_a_skipped_lobby_takes_the_rules_defaults():
    party = party_of(0)
    party.begin()
    assert party.table.game.options["level"] == 1
    party.start("bigfish", 2)
    assert party.table.game.options["level"] == 4


def test_a_rematch_passes_the_deal_left_and_keeps_the_score():
    party = party_of(0, 1)
    party.begin()
    dealers = []
    for _ in range(5):
        dealers.append(party.table.game.options["dealer"])
        win(party, 1)
        party.rematch()
    assert dealers == [0, 1, 2, 3, 0]
    assert [seat.wins for seat in party.table.seats] == [0, 5, 0, 0]


def test_players_join_and_leave_between_games():
    party = party_of(0, 1)
    party.begin()
    win(party, 0)
    party.lobby.leave(1)
    party.lobby.join(5)
    party.rematch()
    assert [seat.pad for seat in party.table.seats if not seat.bot] == [0, 5]
    assert len(party.table.seats) == 4


def test_balancing_delays_a_winner_and_guides_a_child_who_keeps_losing():
    party = party_of(0, 1)
    party.begin()
    for _ in range(3):
        assert not party.table.seats[1].guide
        win(party, 0)
        party.rematch()
    winner, child, bot = party.table.seats[:3]
    assert winner.delay > 0 and child.delay == 0
    assert child.guide and not winner.guide and not bot.guide
    win(party, 1)
    party.rematch()
    assert not child.guide


def test_balancing_is_off_in_lessons_outside_the_lobby_and_when_switched_off():
    lesson, skipped, off = party_of(), party_of(), party_of(0)
    lesson.set_lesson({"class": "sun"})
    lesson.lobby.take_badge(0, 5)
    lesson.begin()
    skipped.start("bigfish", 2)
    off.plan.choose("balance", False)
    off.begin()
    for party in (lesson, skipped, off):
        win(party, 0)
        party.rematch()
        assert party.table.seats[0].delay == 0


def test_the_next_level_is_offered_after_three_games_with_few_fouls():
    party = party_of(0)
    party.plan.configure(party.plan.referee.STEPS[-1])
    party.begin()
    offers = []
    for game in range(3):
        play_out(party, [Honest(0, 1500, game)])
        offers.append(party.next_level)
        party.rematch()
    assert offers == [None, None, 2]


def test_levels_are_suggested_from_enough_play_only():
    assert suggest_level(2, 2, 50, 0) == 2
    assert suggest_level(2, 3, 0, 0) == 2
    assert [suggest_level(2, 3, 100 - fouls, fouls) for fouls in (10, 11, 34, 35)] == [3, 2, 2, 1]
    assert suggest_level(4, 3, 50, 0) == 4 and suggest_level(1, 3, 5, 50) == 1


def test_a_standing_judges_recent_games_at_the_newest_level():
    standing = Standing()
    for level, fouls in [(1, 0)] * 3 + [(2, 9)] * 4 + [(None, 1)]:
        standing.add(level, 10, {"not-bigger": fouls})
    assert (standing.games, standing.fouls, standing.next_level()) == (8, {"not-bigger": 37}, 1)
    for _ in range(6):
        standing.add(2, 10, {})
    assert standing.next_level() == 3


def test_a_lesson_sets_the_game_and_marks_its_results():
    party = party_of(3)
    party.set_lesson({"class": "moon", "level": 2, "bell": 60})
    assert party.lobby.people() == []
    party.lobby.take_badge(0, 17)
    party.lobby.take_badge(1, None)
    party.begin()
    assert len(party.table.seats) == 2 and party.table.ms_left() == 60000
    win(party, 0)
    result = party.result
    assert (result["class"], result["lesson"], result["options"]["level"]) == ("moon", 1, 2)
    assert [seat["badge"] for seat in result["seats"]] == [17, None]


def test_a_badge_follows_its_child_to_another_pad():
    party = party_of()
    party.lobby.take_badge(0, 17)
    party.lobby.take_badge(4, 17)
    assert [(seat.pad, seat.badge) for seat in party.lobby.people()] == [(4, 17)]


def test_the_lesson_counter_grows_with_each_lesson_and_each_power_on():
    party = party_of()
    party.set_lesson({"class": "sun"})
    party.set_lesson({"class": "moon"})
    assert party.lesson["number"] == 2
    rebooted = party_of(0)
    rebooted.settings.restore(party.settings.values)
    rebooted.begin()
    rebooted.begin()
    assert rebooted.lesson["number"] == 3


def test_a_bad_start_changes_nothing():
    party = party_of(0)
    party.begin()
    table = party.table
    table.seats[0].handicap = 500
    for arguments, text in (
        (("chess", 2), "unknown game"),
        (("bigfish", 7), "players"),
        (("bigfish", 2, 3), "bots"),
        (("bigfish", 2, ["clever"]), "clever"),
        (("bigfish", 2, 0, {"sound": False, "level": 9}), "level"),
        (("bigfish", 2, 0, {"delay": [1] * 7}), "delay"),
        (("bigfish", 2, 0, None, -1), "seed"),
    ):
        with raises(ValueError, text):
            party.start(*arguments)
    assert party.table is table and party.plan.sound and table.seats[0].handicap == 500


def test_settings_change_together_or_not_at_all():
    settings = Settings()
    with raises(ValueError, "language"):
        settings.update({"sound": False, "language": "xx"})
    assert settings.get("sound") and not settings.changed


def test_a_bad_stored_setting_costs_only_itself_and_an_unknown_one_is_kept():
    settings = Settings()
    options = {"bigfish": {"level": 9, "pickup": "five"}, "snap": 3}
    settings.restore({"language": 7, "sound": False, "later": [1], "options": options})
    assert (settings.get("language"), settings.get("sound")) == ("en", False)
    assert settings.values["later"] == [1]
    assert settings.options("bigfish") == {"level": 1, "pickup": "five"}
    assert settings.options("snap") == {}


def test_configure_reaches_settings_and_each_games_options():
    party = party_of()
    party.plan.configure({"level": 3, "pairs": 8, "house": False, "pace": "relaxed"})
    options = party.plan.options()
    assert (options["level"], options["house"], options["pace"]) == (3, False, "relaxed")
    assert party.settings.options("memory") == {"pairs": 8, "house": False}
    with raises(ValueError, "no option or setting colour"):
        party.plan.configure({"colour": 1})
