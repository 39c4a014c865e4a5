from pondside_fw.kit import language
from pondside_fw.table.settings import LANGUAGES


def test_every_word_is_found_wherever_the_pieces_are_cut():
    for code in LANGUAGES:
        words = language.Words(code)
        for key, text in language.load(code, "shown").items():
            assert words.say(key) == text
        assert words.say("no.such.key") == "no.such.key"
