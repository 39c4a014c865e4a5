"""A quick slice of each part of `make soak`. The parts make their own checks as they go."""

import re
import sys

import pytest

from pondside.errors import BadInput
from pondside_fw.board.profiles import PROFILES
from pondside_fw.rules.registry import GAMES
from tests.soak import games, mashing, outside_games, parsers, sealed, uptime

each_reader = pytest.mark.parametrize("reader", parsers.READERS, ids=lambda reader: reader.name)


def test_games_end_whoever_plays_them():
    endings = games.play_all(range(400))
    assert all(endings[game, "won"] > 50 for game in GAMES)


def test_an_hour_of_mashing_harms_nothing():
    seen = mashing.mash(1, 60, "starter")
    assert seen["results"] > 10 and seen["LobbyPage"] and seen["Screen"]


@pytest.mark.parametrize("board", PROFILES)
def test_faults_at_random_moments_harm_nothing(board):
    runs = (mashing.mash(seed, 5, board, faults=True) for seed in range(2, 6))
    assert any(seen["results"] for seen in runs), "there was nothing to harm"


@pytest.mark.trap("pimoroni-pico 631, Thumby-Games 9")
@pytest.mark.trap("circuitpython 9434")
def test_switching_games_across_the_tick_wrap_leaks_nothing_on_micropython():
    assert uptime.stay_up(switches=40, minutes=15)["finished"] >= 40


@each_reader
def test_a_mangled_file_is_read_or_refused_as_bad_input(reader):
    parsers.fuzz_reader(reader, 150)


@each_reader
@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
def test_a_huge_file_is_refused_under_a_memory_cap(reader):
    assert re.search("[KM]B", parsers.refuse_huge(reader)[0])


def test_a_mangled_link_is_refused_whole_or_opened_whole():
    sealed.fuzz_links(300)


def test_a_mangled_results_code_is_refused_or_adds_up():
    sealed.fuzz_codes(150)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(8))
def test_a_slip_in_a_game_from_outside_gets_a_message(seed):
    outside_games.slip(seed)


def test_mangled_requests_are_refused_by_a_check_and_never_stop_the_firmware():
    parsers.fuzz_protocol(300)


def test_damage_that_passes_the_checksum_costs_only_its_own_file():
    parsers.fuzz_stored_data(30)


@pytest.mark.parametrize("error", [KeyError("row"), BadInput("clears the screen: \x1b[2J")])
def test_the_fuzzer_catches_a_reader_that_crashes_or_echoes_control_codes(error):
    def read(path):
        if path.read_bytes() != b"good":
            raise error

    with pytest.raises((KeyError, AssertionError)):
        parsers.fuzz_reader(parsers.Reader("faulty", lambda size: b"good", read), 20)
