"""The measurements behind `make fairness`. Each is seeded, and says whether it met its target."""

import math
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from zlib import crc32

from pondside.emulator import Emulator
from pondside.simulation import Simulation
from pondside_fw.rules.chance import Chance
from pondside_fw.rules.characters import deck_of
from pondside_fw.rules.checks import Data
from pondside_fw.table.bots import LEVELS
from pondside_fw.table.party import Party
from pondside_fw.table.seat import Seat
from pondside_fw.table.table import COUNTDOWN_MS, Table
from testbed import children
from testbed.players import FLIP, SNAP, Honest, play_out

MAX_ERRORS = 4  # standard errors
BEST_TRIES = {8: 12.39, 12: 18.85}  # Velleman and Warrington, "What to expect in a game of memory"


@dataclass(frozen=True)
class Finding:
    met: bool
    subject: str
    figures: str


def seed_for(*subject: object) -> int:
    """A seed for each check, so that no two of them share their deals."""
    return crc32(repr(subject).encode())


def errors_from_even(wins: list[float]) -> float:
    """How many standard errors the most uneven seat is from an even share."""
    games, even = sum(wins), 1 / len(wins)
    error = math.sqrt(games * even * (1 - even))
    return max(abs(won - games * even) for won in wins) / error if error else 0


def shares(results: list[Data]) -> list[float]:
    """Each seat's wins, with a tie split among its winners."""
    seats = range(len(results[0]["seats"]))
    return [sum(1 / len(r["winners"]) for r in results if seat in r["winners"]) for seat in seats]


def bot_results(game: str, bots: list[str], options: Data, games: int) -> list[Data]:
    """The results of the games that ended."""
    simulation = Simulation(game, bots, options, seed_for(game, bots, options))
    return [played.result for played in simulation.play(games) if played.result]


def person_results(
    game: str, options: Data, person: Callable[..., object], games: int
) -> list[Data]:
    """Seat 0 is a scripted person, against three normal bots."""
    party = Party(Chance(seed_for(game, options), "rematches").seed)
    party.start(game, 4, ["normal"] * 3, options)
    results = []
    for number in range(games):
        results.append(play_out(party, [person(seat=0, seed=number)]))
        party.rematch()
    return results


def ends_evenly(game: str, players: int, options: Data, games: int, bells: float = 1) -> Finding:
    results = bot_results(game, ["normal"] * players, options, games)
    rung = sum(result["bell"] for result in results) / games
    errors = errors_from_even(shares(results))
    seconds = statistics.median(result["ms"] for result in results) / 1000
    return Finding(
        len(results) == games and rung <= bells and errors <= MAX_ERRORS,
        f"{game} {options or ''} for {players}",
        f"{len(results)} of {games} end, {rung:.1%} by the bell, median {seconds:.0f} s, "
        f"seats within {errors:.1f} standard errors",
    )


def wins_under(limit: float, game: str, options: Data, person: partial[Any], games: int) -> Finding:
    results = person_results(game, options, person, games)
    share = sum(0 in result["winners"] for result in results) / games
    return Finding(
        share < limit,
        f"{game} {options or ''} {person.func.__name__} {person.keywords}",
        f"wins {share:.1%} of {games}",
    )


def slow_child_seldom_picks_up(level: int, games: int) -> Finding:
    results = person_results("bigfish", {"level": level}, partial(Honest, think_ms=2500), games)
    fouls = statistics.fmean(sum(result["seats"][0]["fouls"].values()) for result in results)
    return Finding(
        fouls < 1, f"bigfish level {level}, slow and honest", f"{fouls:.2f} fouls a game"
    )


def snap_ties_fall_evenly(players: int, games: int) -> Finding:
    wins = [0.0] * players
    for seed in range(games):
        seats = [Seat(pad) for pad in range(players)]
        table = Table("snap", seats, seed, {"dealer": players - 1}, deck_of(9, 4))
        for ms, pressing, move in ((0, [0], FLIP), (1000, [1], FLIP), (1400, range(players), SNAP)):
            table.advance(COUNTDOWN_MS + ms, True)
            for seat in pressing:
                table.press(seat, move)
            table.advance(COUNTDOWN_MS + ms)
        wins[table.referee.call["seat"]] += 1
    errors = errors_from_even(wins)
    return Finding(
        errors <= MAX_ERRORS,
        f"snap, exact ties of {players}",
        f"within {errors:.1f} standard errors",
    )


def solo_memory_is_optimal(pairs: int, games: int) -> Finding:
    results = bot_results("memory", ["perfect"], {"pairs": pairs}, games)
    tries = [result["seats"][0]["moves"] / 2 for result in results]
    mean, error = statistics.fmean(tries), statistics.stdev(tries) / math.sqrt(games)
    return Finding(
        abs(mean - BEST_TRIES[pairs]) <= MAX_ERRORS * error,
        f"memory, perfect and solo, {pairs} pairs",
        f"{mean:.3f} turns, standard error {error:.3f}, optimum {BEST_TRIES[pairs]}",
    )


def balancing_evens_out(game: str, options: Data, games: int = 200) -> Finding:
    bots = ["hard", "easy", "easy", "easy"]
    before, after = (
        shares(bot_results(game, bots, options | {"balance": on}, games))[0] / games
        for on in (False, True)
    )
    return Finding(
        0.15 <= after <= 0.40,
        f"{game} {options or ''} balanced",
        f"hard wins {after:.1%} of {games} against three easy; {before:.1%} without",
    )


def a_child_can_beat_a_parent(level: int, games: int = 200) -> Finding:
    """Two people who join in the lobby, where balancing is on unless it is turned off."""
    won = []
    for balance in (False, True):
        party = Party(Chance(level, "deals").seed)
        party.plan.configure(
            {"level": level, "sizes": 48, "small_hands": False}
            | ({} if balance else {"balance": False})
        )
        child, _ = party.lobby.join(0), party.lobby.join(1)
        party.begin()
        for game in range(games):
            play_out(party, [Honest(0, 2500, game), Honest(1, 1300, game)])
            party.rematch()
        won.append(child.wins / games)
    return Finding(
        0.35 <= won[1] <= 0.65,
        f"bigfish level {level}, 2.5 s a card against 1.3 s",
        f"the child wins {won[1]:.1%} of {games}; {won[0]:.1%} without balancing",
    )


def levels_are_in_order(game: str, games: int) -> Finding:
    """Two top levels may be too close to tell apart, so each may fall short by chance."""
    won = [shares(bot_results(game, [level] + ["normal"] * 3, {}, games))[0] for level in LEVELS]
    slack = math.sqrt(games)
    return Finding(
        won[0] < won[1] < min(won[2:]) and won[2] < won[3] + slack,
        f"{game}, one bot against three normal",
        ", ".join(f"{level} {n / games:.0%}" for level, n in zip(LEVELS, won, strict=True)),
    )


def first_game(game: str, seed: int, little_pad: int) -> Emulator:
    """Two children switch on a new device, one of them as a little one, and start a game."""
    device = Emulator("starter", seed=seed)
    device.app.configure({"game": game})
    # Nobody here looks at pixels, which would take most of the time.
    device.app.composer.render = lambda *arguments: b""
    device.board.screens.send = lambda *arguments: None
    device.press(little_pad, "purple")
    device.press(1 - little_pad, "green")
    while device.party.table is None:
        device.run(500)
        for pad in (1 - little_pad, little_pad):  # where a game asks, the older one answers first
            device.press(pad, "green")
    return device


def small_go_fish_is_short(games: int) -> Finding:
    lengths = []
    for number in range(games):
        device = first_game("gofish", seed_for("gofish", number), 0)
        pair = enumerate((children.FIVE, children.EIGHT))
        players = [children.GoFishChild(device, seat, habits, number) for seat, habits in pair]
        lengths.append(children.play(device, players)["ms"] / 1000)
    return Finding(statistics.median(lengths) <= 120, "gofish, a first game", _lengths(lengths))


def _lengths(seconds: list[float]) -> str:
    return f"median {statistics.median(seconds):.0f} s, longest {max(seconds):.0f} s"


def little_one_wins(
    least: float,
    most: float,
    game: str,
    little: children.Habits,
    older: children.Habits,
    games: int,
    mashes=False,
) -> Finding:
    """First games through the whole firmware, with the two changing pads each time."""
    won, lengths = 0.0, []
    child = children.CHILDREN[game]
    for number in range(games):
        seed, seat = seed_for(game, number), number % 2
        device = first_game(game, seed, seat)
        younger = (children.MashingChild if mashes else child)(device, seat, little, seed)
        result = children.play(device, [younger, child(device, 1 - seat, older, seed)])
        assert result["seats"][seat]["little"]
        won += (seat in result["winners"]) / len(result["winners"])
        lengths.append(result["ms"] / 1000)
    who = "a masher" if mashes else "a guesser" if little.guesses == 1 else "a five-year-old"
    return Finding(
        least <= won / games <= most,
        f"{game}, {who} on a little one's seat at {little.card_ms:.0f} ms a card"
        + ", steady" * little.steady,
        f"wins {won / games:.1%} of {games}; {_lengths(lengths)}",
    )
