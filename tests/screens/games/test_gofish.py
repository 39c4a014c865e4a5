"""Go Fish through the whole firmware: buttons in, pixels and words out."""

import pytest

from pondside_fw.rules.characters import CHARACTERS
from pondside_fw.table.settings import LANGUAGES
from tests.support.characters import gofish_stack
from tests.support.tour import CALM, every_exercise, tap
from tests.support.walks import check_walk, deal, last_move, region

HANDS = (
    "king queen queen dragon frog",
    "king king king owl troll",
    "dragon dragon baker baker fairy",
    "archer archer archer archer fairy",
    "knight knight wizard wizard jester",
    "knight unicorn unicorn jester jester",
)


def states(e):
    e.party.settings.update({"left_handed": [False, True]})
    e.start("gofish", 6, 0, {"dealer": 5, "bell": 300}, 1, gofish_stack(HANDS, "queen owl"))
    e.run(CALM)
    yield "countdown"
    e.run(3000)
    yield "dealt-set"
    tap(e, 0, "purple")
    yield "whom"
    tap(e, 0, "down")
    yield "whom-page-2"
    tap(e, 0, "up", "blue")
    yield "given"
    e.run(2000)
    tap(e, 0, "green", "green")
    yield "given-set"
    e.run(2000)
    tap(e, 0, "green", "green")
    yield "lucky"
    e.run(2000)
    tap(e, 0, "green", "green")
    yield "go-fish"
    e.run(2000)
    yield "history"
    e.run(15000)
    yield "prompt"
    hands = ("king king king queen queen queen frog", "owl owl owl troll troll baker baker")
    for name, stock, button in (
        ("two-sets", "king queen", "green"),
        ("lucky-set", "king troll", "green"),
        ("drawn-set", "queen", "green"),
        ("lucky-twice", "frog frog troll", "purple"),
        ("lucky-then-set", "frog king", "purple"),
    ):
        deal(e, "gofish", 2, gofish_stack(hands, stock), lucky="card")
        tap(e, 0, button)
        yield name
    deal(e, "gofish", 3, None, bots=1)
    e.party.table.game.hands[0] = list(CHARACTERS)
    tap(e, 0, "up")
    yield "thirteen"


def tutorial(e):
    tap(e, 0, "blue")
    e.party.choose("game", "gofish")
    yield from every_exercise(e, "tutorial")


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("walk", [states, tutorial])
def test_every_state_is_whole_and_fits(walk, language):
    check_walk(walk, language)


def test_gofish_takes_a_character_and_then_a_player(e):
    deal(e, "gofish", 6, gofish_stack(HANDS))
    tap(e, 1, "green", "green")
    tap(e, 0, "blue")
    assert len(e.record) == 1 and "Queen: who will you ask?" in e.text(0)
    tap(e, 0, "up", "orange", "down", "blue")
    assert len(e.record) == 1
    tap(e, 0, "green")
    assert last_move(e) == {"seat": 0, "move": "ask", "target": 5, "card": "frog"}


def test_gofish_for_two_asks_at_once(e):
    deal(
        e,
        "gofish",
        2,
        gofish_stack(("owl king king troll frog frog frog", "queen " * 3 + "baker " * 3 + "owl")),
    )
    tap(e, 0, "purple")
    assert last_move(e) == {"seat": 0, "move": "ask", "target": 1, "card": "owl"}


def test_an_automatic_ask_drops_a_half_made_choice(e):
    deal(e, "gofish", 6, gofish_stack(HANDS))
    tap(e, 0, "blue")
    e.run(32000)
    assert len(e.record) == 2
    assert all("who will you ask" not in e.text(pad) for pad in range(6))


@pytest.mark.parametrize("at", range(13))
def test_each_of_thirteen_characters_is_within_two_steps_of_paging(e, at):
    deal(e, "gofish", 2, None)
    e.party.table.game.hands[0] = list(CHARACTERS)
    tap(e, 0, *([], ["down"], ["down", "down"], ["up"])[at // 4], at % 4)
    assert last_move(e)["card"] == CHARACTERS[at]


def test_an_ask_shows_alike_on_every_screen_but_only_the_asker_sees_a_missed_draw(e):
    deal(e, "gofish", 6, gofish_stack(HANDS, "troll"))
    tap(e, 0, "blue", "green")
    assert len({region(e, screen, 0, 0, 160, 36) for screen in e.screens}) == 1
    answers = [region(e, screen, 0, 36, 160, 36) for screen in e.screens]
    assert len(set(answers[1:])) == 1 and answers[0] != answers[1]
    assert ["You drew: Troll" in e.text(screen) for screen in e.screens] == [True] + [False] * 6
    assert all("Cat asked Dog for: Queen. Go fish!" in e.text(screen) for screen in e.screens)
