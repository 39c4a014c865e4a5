"""Go Fish at the table."""

from tests.support.characters import Sitting, ask, gofish_stack

HANDS = (
    "king queen knight dragon wizard",
    "king queen knight dragon frog",
    "owl " * 3 + "troll " * 2,
)


def gofish(**options):
    return Sitting("gofish", 3, gofish_stack(HANDS), **options)


def test_an_ask_shows_for_2_s_and_presses_do_nothing_meanwhile():
    sitting = gofish()
    sitting.press(100, 0, ask(1, "king"))
    sitting.press(2099, 0, ask(1, "queen"))
    assert sitting.table.showing["card"] == "king"
    sitting.press(2100, 0, ask(1, "knight"))
    assert [line["card"] for line in sitting.record] == ["king", "knight"]


def test_the_next_wait_starts_after_the_answer():
    sitting = gofish()
    sitting.press(100, 0, ask(1, "king"))
    sitting.until(32100)
    assert sitting.moves()[1:] == [(32100, 0, "ask")]


def test_the_last_few_asks_are_kept():
    sitting = gofish()
    for number, card in enumerate(("king", "queen", "knight", "dragon")):
        sitting.press(3000 * number, 0, ask(1, card))
    assert [event["card"] for event in sitting.referee.asks] == ["queen", "knight", "dragon"]
