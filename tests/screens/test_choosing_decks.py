"""A deck is chosen in the lobby, in a lesson or by a command, and its result names it."""

import pytest

from pondside_fw.rules import registry
from pondside_fw.table import fitting
from pondside_fw.table.settings import LANGUAGES
from tests.support.screens import screen_faults
from tests.support.tour import CALM, confirm, grown_ups, tap


def to_row(e, title):
    for _ in range(25):
        if e.text(0).startswith(title):
            return
        tap(e, 0, "down")
    raise AssertionError(f"no row is called {title}")


def smallest_deck(e, game):
    plan = e.party.plan
    return min(map(plan.find_deck, plan.decks_for(game)), key=lambda deck: deck.count)


def test_a_deck_is_picked_by_its_cover_and_named_in_the_result(e):
    tap(e, 0, "green", "orange")
    to_row(e, "Cards")
    covers = set()
    for _ in e.party.plan.decks_for("bigfish"):
        tap(e, 0, "purple")
        covers.add(e.pixels(0))
        assert screen_faults(e) == []
    assert len(covers) >= 5
    deck = e.party.plan.deck
    tap(e, 0, "green", "green")
    e.run(1000)
    e.party.table.ring_bell()
    e.run(CALM)
    (result,) = e.app.store.results()
    assert (result["deck"], result["deck_hash"]) == (deck.name, deck.hash)
    assert "deck" not in result["options"] and "deck" not in e.record[0]["options"]


def test_a_game_that_the_deck_does_not_suit_has_its_own_cards(e):
    e.app.configure({"deck": smallest_deck(e, "memory").name})
    tap(e, 0, "green")
    e.party.begin()
    e.party.table.ring_bell()
    e.run(CALM)
    assert "deck" not in e.party.result


@pytest.mark.parametrize("game", registry.GAMES)
def test_only_sizes_that_fit_are_offered_or_dealt(e, game):
    rules = registry.rules_of(game)
    deck = smallest_deck(e, game)
    deck.count = rules.FEWEST_FACES
    e.party.shelf.find = lambda name: deck
    e.party.plan.forget_decks()
    e.party.settings.restore({"game": game, "deck": deck.name, "options": {game: {}}})
    tap(e, 0, "green", "orange")
    for row in e.app.shell.page.sheets[0].menu().rows:
        for value in row.values if row.key != "deck" else ():
            options = e.party.plan.options() | {row.key: value}
            assert fitting.faces_needed(rules, 6, options) <= deck.count, row.key
    e.party.start(game, 3, 0, {"deck": deck.name})
    assert rules.faces_needed(e.party.table.game.options) <= deck.count


def test_a_command_is_told_what_is_wrong_with_its_deck(e):
    deck = smallest_deck(e, "memory")
    with pytest.raises(ValueError, match=f"no deck nope: there are .*{deck.name}"):
        e.app.configure({"deck": "nope"})
    with pytest.raises(ValueError, match="does not suit bigfish"):
        e.start("bigfish", 2, 0, {"deck": deck.name})
    e.party.plan.find_deck(deck.name).count = 8
    with pytest.raises(ValueError, match="has 8 faces, and this game needs 12"):
        e.start("memory", 2, 0, {"deck": deck.name, "pairs": 12})
    assert e.party.table is None


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_table_that_lacks_a_lessons_deck_says_so_and_plays_its_own_cards(e, language):
    e.app.configure({"language": language})
    cable = e.connect()
    cable.write(b'{"id": 1, "cmd": "lesson", "set": {"class": "sun", "deck": "nope"}}\n')
    assert b'"lacks_deck":true' in cable.read()
    tap(e, 0, "green", "green", "green")
    assert e.app.shell.words.say("lobby.no-deck") in e.text(6) and screen_faults(e) == []
    e.party.begin()
    assert e.party.table.deck is None


def test_a_grown_up_sets_a_lessons_deck_and_ends_the_lesson(e):
    grown_ups(e, "green", "up", "purple")
    assert screen_faults(e) == []
    confirm(e)
    assert e.party.lesson["deck"] == e.party.plan.decks_for("bigfish")[0]
    grown_ups(e)
    assert "End the lesson" in e.text(0) and screen_faults(e) == []
    tap(e, 0, "down", "green")
    assert e.party.lesson
    confirm(e)
    assert e.party.lesson is None
