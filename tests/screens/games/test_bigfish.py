"""Big Fish through the whole firmware: buttons in, pixels and words out."""

import itertools

import pytest

from pondside.emulator import Emulator
from pondside_fw.describe import Description
from pondside_fw.draw.painter import BREATHER
from pondside_fw.games.bigfish import parts
from pondside_fw.games.bigfish.rules import colour_of, name_of
from pondside_fw.table.settings import LANGUAGES
from testbed.fingers import play_on
from tests.support.bigfish import arrange
from tests.support.motion import film, save_strip
from tests.support.screens import screen_faults
from tests.support.tour import CALM, every_exercise, stacked, tap, touch
from tests.support.walks import check_walk, region

POND = 6


def sit(e, hands, pond=(), lead=None, **options):
    e.start("bigfish", len(hands), 0, {"short": False} | options, 1)
    arrange(e.party.table.game, hands, pond, lead)
    e.run(3000 + CALM)


def little_game(e):
    hands = [[1, 11, 12], [4, 6, 7, 8, 9], [5, 10]]
    sit(e, hands, [2, 3], sizes=12, level=1, little=[True], left_handed=[True])
    yield "race"
    tap(e, 1, "orange")
    assert e.party.table.referee.whose_go() == 0
    e.run(1000)
    yield "waits"
    tap(e, 0, "green")
    assert e.app.shell.page.slip()
    yield "slip"
    tap(e, 1, "purple")
    yield "play-goes-on"
    e.run(3000)
    yield "slip-over"
    sit(e, [[5, 6], [7, 12]], [1, 5], sizes=12, level=1)
    tap(e, 0, "green")
    assert e.app.shell.page.say("bigfish.same-size") in e.text(POND)
    yield "same-size"
    sit(e, [[3, 10, 49], [7, 12, 50]], [2, 9], sizes=12, deck="fractions", guide=[False, True])
    yield "deck"
    tap(e, 0, "purple")
    yield "deck-foul"


def small_tutorial(e):
    tap(e, 0, "blue")
    yield from every_exercise(e, "tutorial")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_state_of_a_small_game_is_whole_and_fits(language):
    check_walk(little_game, language)


def test_the_small_tutorial_is_whole_and_keeps_to_twelve_sizes():
    check_walk(small_tutorial, "en")


@pytest.mark.parametrize("sizes", [12, 24, 48])
def test_few_sizes_spread_over_all_the_pictures_in_order_and_keep_their_colours(sizes):
    drawn = list(parts.Looks(sizes).drawn_as[1 : sizes + 1])
    assert drawn == sorted(set(drawn)) and (drawn[0], drawn[-1]) == (1, 48)
    assert [colour_of(n) for n in drawn] == [colour_of(n + 1) for n in range(sizes)]


@pytest.mark.parametrize("screen", [1, POND])
@pytest.mark.parametrize(("name", "button"), [("eat", 3), ("swell", 1), ("slide", 0)])
def test_each_motion_plays_and_leaves_the_top_card_alone(e, name, button, screen):
    sit(e, [[5, 20, 50], [10, 33, 34]], [3], level=3)
    tap(e, 1, "blue")
    e.run(1000)
    e.press_at(e.now, 0, button)
    frames = film(e, screen)
    save_strip(frames, f"bigfish-{name}-{screen}")
    place = (40, 0, 120, 76) if screen == POND else (40, 0, 120, 40)
    assert len({frame.crop(place).tobytes() for frame in frames}) == 1


def test_only_the_one_who_fouled_sees_it_in_red(e):
    sit(e, [[5, 20], [33, 34], [40]], [10])
    tap(e, 0, "green")
    mine, second, third, pond = [region(e, n, *parts.BANNER) for n in (0, 1, 2, POND)]
    assert mine == pond != second == third


def test_a_tap_plays_the_card_under_it_and_a_tap_on_nothing_does_nothing(e):
    sit(e, [[13, 20], [33, 34]], [10], level=1)
    description = Description(e.app)
    assert description.is_race
    for screen, x, y in ((0, 80, 20), (0, 20, 20), (0, 60, 60), (POND, 20, 60)):
        assert description.region_at(screen, x, y) is None
    assert description.buttons(0) == ["green 13", "", "", "orange 20", "", ""]
    touch(e, 0, 20, 60)
    assert e.record[-1]["card"] == "green-13"


def test_it_says_who_leads_and_why_a_card_was_wrong_but_no_good_card(e):
    said = []
    e.listeners.append(lambda event: said.append(Description(e.app).speech(event)))
    sit(e, [[13, 20], [3, 34]], [10], level=1)
    tap(e, 0, "green")
    tap(e, 1, "purple")
    assert [line for line in said if line] == ["Dog. Too small!"]
    e.run(1000)
    assert Description(e.app).turn_speech() == "Turn: Dog"


def test_two_decks_give_the_same_moves_and_other_pixels():
    records, pictures = [], set()
    for deck in ("", "fractions", "alphabet"):
        e = Emulator("starter")
        e.start("bigfish", 2, 1, {"sizes": 12, "level": 3, "deck": deck, "bell": 20}, 4)
        pictures.add(e.pixels(0))
        for _ in play_on(e, [0]):
            assert screen_faults(e) == []
        records.append(e.record)
    assert records[0] == records[1] == records[2] and len(pictures) == 3


def test_with_a_deck_only_the_face_tells_a_size(e):
    rests = set()
    for size in (1, 21):
        sit(e, [[size, 2], [23]], [size + 2], sizes=24, deck="alphabet")
        rests.add(region(e, 0, 0, 76, 160, 52) + region(e, 0, 83, 0, 37, 40))
    assert len(rests) == 1 and "green U" in e.text(0)


def test_a_press_means_the_card_that_the_column_showed_when_it_was_latched():
    options = {"level": 1, "short": False}
    hands = [[1, 2, 3, 5, 9, 13, 17, 21, 25, 29, 33, 37, 41, 45, 8], [4, 12]]
    for after, top in ((1, 8), (5, 12)):
        emulator = Emulator()
        emulator.start("bigfish", 2, 0, options, 1, stacked(hands, options))
        emulator.press_at(4000, 0, "green")
        emulator.press_at(6000, 0, "orange")
        emulator.press_at(6000 + after, 1, "orange")
        emulator.run_to(6100)
        assert emulator.record[-1]["card"] == name_of(top)
        assert all(event.get("result") != "foul" for event in emulator.events)


def test_a_card_goes_first_then_the_numerals_that_changed_and_only_then_the_rest():
    e = Emulator()
    sit(e, [[5, 9, 2], [6, 10, 4], [7, 11]], [3], level=1)
    tap(e, 1, "orange")
    page = e.app.shell.page
    assert page.urgent_tiles() is None
    e.party.table.submit(0, {"move": "play", "card": name_of(5)})
    urgent = list(page.urgent_tiles())
    assert [tile[2] for tile in urgent] == [b"fish-5"] * 2 + [b"top-5"] * 2
    page.hear(e.party.table.events[-1])
    tiles = list(page.tiles())
    assert tiles[:4] == urgent
    first = itertools.takewhile(lambda tile: tile is not BREATHER, tiles[4:])
    assert [(mask, rect, card) for mask, rect, _, card in first] == [(1, parts.NUMERALS[0], 9)]
