import string

import pytest

from pondside_fw.kit.language import load
from pondside_fw.table.settings import LANGUAGES
from tests.support.screens import screen_faults, stale_screens
from tests.support.tour import tour


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_shared_screen_is_whole_and_has_a_text_form(language):
    stops = 0
    for name, emulator in tour(language):
        assert screen_faults(emulator) == [], name
        if language == "en":
            assert stale_screens(emulator) == [], name
        stops += 1
    assert stops > 300


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("part", ["shown", "spoken"])
def test_each_language_has_the_same_words_and_blanks_as_english(language, part):
    def blanks(words):
        parse = string.Formatter().parse
        return {key: {field[1] for field in parse(text)} - {None} for key, text in words.items()}

    assert blanks(load(language, part)) == blanks(load("en", part))
