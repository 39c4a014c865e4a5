"""What Go Fish's bots do with what they have seen."""

from pondside_fw.games.gofish import bot as gofish
from pondside_fw.table.bots import LEVELS
from tests.support.bots import TRIALS, plans
from tests.support.characters import ask


def heard(seat, target, card, given=0, lucky=0, sets=()):
    event = {"seat": seat, "given": given, "drew": int(not given), "lucky": lucky, "sets": sets}
    event.update(ask(target, card))
    return event


def asks(level, events, hand="king queen knight"):
    view = {"turn": 0, "hand": hand.split(), "counts": [3, 5, 5, 5], "stock": 20}
    return [(move["target"], move["card"]) for _, move in plans(gofish, level, events, view)]


def test_gofish_bots_ask_the_seat_that_just_asked_for_their_card():
    for level in LEVELS:
        assert set(asks(level, [heard(2, 1, "queen")])) == {(2, "queen")}


def test_gofish_bots_follow_a_card_that_was_handed_on():
    events = [heard(2, 1, "queen"), heard(3, 2, "queen", given=1)]
    assert set(asks("perfect", events)) == {(3, "queen")}


def test_gofish_bots_do_not_ask_a_seat_that_cannot_have_the_card():
    events = [heard(0, 1, "king"), heard(0, 2, "king")]
    assert set(asks("perfect", events, "king")) == {(3, "king")}


def test_a_seat_that_has_drawn_since_may_have_the_card_again():
    events = [heard(0, seat, "king") for seat in (1, 2, 3)] + [heard(2, 1, "owl")]
    assert set(asks("perfect", events, "king")) == {(2, "king")}


def test_gofish_memory_grows_with_the_level():
    events = [heard(2, 1, "queen")] + [heard(3, 1, "owl")] * 8
    recalled = [asks(level, events).count((2, "queen")) for level in LEVELS]
    assert recalled[0] < TRIALS // 4 and recalled[3] == TRIALS
    assert recalled[0] < recalled[1] < recalled[2] < recalled[3]
