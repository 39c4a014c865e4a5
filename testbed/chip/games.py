"""Plays one game twice, on the chip and on CPython, with the same seed and the same presses."""

from dataclasses import dataclass

from pondside.device import payload
from pondside.emulator import Emulator
from pondside_fw.board.profiles import BUTTONS, PROFILES
from pondside_fw.rules.registry import GAMES
from testbed.chip.rig import PROBES, Rig, firmware
from tests.support.fingers import next_button

SEATS = 6
HEAP_SECONDS = 15
CALM_MS = 400  # before a press; a press means what was on the screen, and the chip draws later


@dataclass
class Outcome:
    moves: list
    result: dict


def _outcome(events):
    moves = [event for event in events if event["event"] == "move"]
    (over,) = [event for event in events if event["event"] == "over"]
    return Outcome(
        [{key: move[key] for key in move if key != "seq"} for move in moves], over["result"]
    )


def _script(board, game):
    """What sensible people press, as (ms since the deal, pad, button)."""
    emulator = Emulator(board)
    emulator.start(**game)
    presses = []
    pads = list(range(game["players"] - game["bots"]))
    while emulator.party.phase == "playing":
        version = emulator.party.table.version
        emulator.run(CALM_MS)
        pads = pads[1:] + pads[:1]
        for pad in pads if version == emulator.party.table.version else ():
            if button := next_button(emulator, pad):
                presses.append((emulator.now, pad, BUTTONS.index(button)))
                emulator.press(pad, button)
                break
    return presses, emulator.now


def _on_cpython(board, game, presses):
    emulator = Emulator(board)
    emulator.start(**game)
    for press in presses:
        emulator.press_at(*press)
    emulator.run_until(lambda: emulator.party.phase != "playing")
    return _outcome(emulator.events)


def _first_move_by_a_person(outcome, people):
    return next(move["t"] for move in outcome.moves if move["seat"] < people and not move["auto"])


def _game(board, name, seed, bots, options):
    players = min(PROFILES[board].pads + bots, SEATS)
    return {"game": name, "players": players, "bots": bots, "seed": seed, "options": options or {}}


def _deal(rig, game, presses):
    rig.request("subscribe")
    rig.request("start", **game)
    dealt_at = int(rig.now) + 0.5
    for t, pad, button in presses:
        rig.press(pad, button, at=dealt_at + t)


def play_twice(runtime, name, seed, board="table", bots=0, options=None):
    """Gives the Outcome on the chip, and the one on CPython.

    The host cannot tell the millisecond of the chip's deal, so all its presses come a little
    late. The first move shows by how much, and CPython then gets them exactly as late.
    """
    game = _game(board, name, seed, bots, options)
    presses, length = _script(board, game)
    with Rig(runtime, board) as rig:
        _deal(rig, game, presses)
        rig.run_until(lambda: rig.events("over"), length + 60_000, step=1000)
        chip = _outcome([message for message in rig.messages if "event" in message])
    people = game["players"] - bots
    on_time = _on_cpython(board, game, presses)
    lag = _first_move_by_a_person(chip, people) - _first_move_by_a_person(on_time, people)
    return chip, _on_cpython(board, game, [(t + lag, *key) for t, *key in presses])


def least_heap(runtime, name, seed, in_class):
    """The least free heap from power-on to the winner's page, with five people and a bot.

    At a party the other games have been played first, and their names stay in memory. In class a
    teacher's computer asks for the status, and fetches an earlier result, during the game.
    """
    game = _game("table", name, seed, 1, {"bell": HEAP_SECONDS})
    presses, length = _script("table", game)
    files = firmware("table")
    files[payload.MAIN] = (PROBES / "least_heap.py").read_bytes() + files[payload.MAIN]
    with Rig(runtime, "table", files) as rig:
        for earlier in [name] if in_class else GAMES:
            rig.request("start", game=earlier, players=SEATS, bots=1, options={"bell": 1})
            rig.run(4500 if in_class else 0)
            rig.request("stop")
        _deal(rig, game, presses)
        for _ in range(2 * in_class):
            rig.run(length / 3)
            rig.request("status")
            assert rig.request("results")["results"]
        rig.run_until(lambda: rig.events("over"), length + 60_000, step=1000)
        rig.run(3000)
        rig.type(b"\x03")
        rig.wait_for_text(">>> ")
        return int(rig.evaluate("least"))
