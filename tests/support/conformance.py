"""What must hold for any game. Each check takes a game's name and knows none of its rules.

The checks rely on two habits of a game's state: `hands` is private to each seat, and under the
keys in LAID_DOWN one name stands for every copy of that card.
"""

import json

from pondside_fw.rules import registry
from pondside_fw.rules.chance import Chance
from pondside_fw.table.bots import LEVELS
from pondside_fw.table.seat import Seat
from pondside_fw.table.table import OVER, Table

LAID_DOWN = ("sets", "pairs")
HOUR_MS = 3600000


def setups(name):
    """Every seat count and every value of every option, each with a seed of its own."""
    rules = registry.rules_of(name)
    least, most = rules.SEATS
    found = [(players, {}) for players in range(least, most + 1)]
    choices = rules.choices(most)
    for key in sorted(choices):
        if key in rules.SEAT_OPTIONS:
            found.append((most, {key: most - 1}))
        else:
            found += [(max(least, 2), {key: value}) for value in choices[key][1:]]
    return [(players, seed, options) for seed, (players, options) in enumerate(found)]


def bot_table(name, players, seed, options):
    seats = [Seat(pad, LEVELS[(seed + pad) % len(LEVELS)]) for pad in range(players)]
    return Table(name, seats, seed, options)


def record_of(table):
    record = [table.header()]
    table.recorder = record.append
    while table.phase != OVER and table.clock < HOUR_MS:
        table.advance(table.due)
    return record


def game_of(header):
    rules = registry.rules_of(header["game"])
    return rules(header["players"], header["seed"], header["options"], header.get("stack"))


def rowdy_record(name, players, seed, options):
    """A game of bots in which, now and then, any seat makes any move from another game."""
    strays = record_of(bot_table(name, players, seed + 1000, options))[1:]
    strays = [move for move in strays if move["move"] != "bell"]
    chance = Chance(seed, "rowdy")
    table = bot_table(name, players, seed, options)
    record = [table.header()]
    table.recorder = record.append
    while table.phase != OVER and len(record) < 120:
        table.advance(table.due)
        if table.open and chance.below(5) == 0:
            stray = chance.pick(strays)
            move = {key: stray[key] for key in stray if key not in ("t", "seat")}
            table.submit(chance.below(players), move)
    return record


def names_in(value):
    if isinstance(value, list):
        return [name for item in value for name in names_in(item)]
    return [value] if isinstance(value, str) else []


def cards_in(state, deck):
    cards = []
    for key in state:
        for card in names_in(state[key]):
            cards += [card] * (deck.count(card) if key in LAID_DOWN else 1)
    return sorted(cards)


def views_of(game):
    return json.dumps([[game.view(seat) for seat in range(game.players)], game.view(None)])


def cards_are_conserved_and_refusals_change_nothing(name):
    refusals = 0
    for setup in setups(name):
        record = rowdy_record(name, *setup)
        game = game_of(record[0])
        deck = sorted(game.deck())
        state = game.state()
        assert cards_in(state, deck) == deck, (name, setup)
        for move in record[1:]:
            before, views = state, views_of(game)
            game.check(move)
            result, reason = game.apply(move)
            state = game.state()
            assert result in ("ok", "foul", "refused") and (reason is None) == (result == "ok")
            assert cards_in(state, deck) == deck, (name, setup, move)
            if result == "refused":
                refusals += 1
                assert state == before and views_of(game) == views, (name, setup, move)
    assert refusals, name


def games_end_and_their_records_replay(name):
    for setup in setups(name):
        table = bot_table(name, *setup)
        record = json.loads(json.dumps(record_of(table)))
        assert table.phase == OVER and table.game.winners, (name, setup)
        game = game_of(record[0])
        for move in record[1:]:
            assert game.winners is None
            game.apply(move)
        assert game.state() == table.game.state(), (name, setup)


def the_bell_ends_a_game_and_later_moves_are_refused(name):
    for setup in setups(name)[:3]:
        record = record_of(bot_table(name, *setup))
        game = game_of(record[0])
        for move in record[1 : len(record) // 2]:
            game.apply(move)
        assert game.apply({"move": "bell"}) == ("ok", None)
        scores = game.scores()
        best = game.best(scores)
        assert game.winners == [seat for seat in range(game.players) if scores[seat] == best]
        state = game.state()
        for move in record[1:] + [{"move": "bell"}]:
            assert game.apply(move) == ("refused", "game-over")
        assert game.state() == state


def twin_stacks(name, players, seed, options):
    """The seed's deck, and the same with two different cards swapped."""
    rules = registry.rules_of(name)
    game = rules(players, seed, options)
    game.chance = Chance(seed, "rules")
    stack = game.shuffled()
    twin = list(stack)
    chance = Chance(seed, "swap")
    while twin == stack:
        one, other = chance.below(len(stack)), chance.below(len(stack))
        twin[one], twin[other] = twin[other], twin[one]
    return stack, twin


def own_cards(game, seat):
    state = game.state()
    return sorted(state["hands"][seat]) if "hands" in state else []


def laid_down(game):
    state = game.state()
    return [state.get(key) for key in LAID_DOWN]


def views_tell_nothing_of_hidden_cards(name):
    """Until a swapped card shows in play, only those who hold it can tell two deals apart."""
    compared = 0
    for players, seed, options in setups(name):
        stacks = twin_stacks(name, players, seed, options)
        bots = [Seat(pad, "normal") for pad in range(players)]
        moves = record_of(Table(name, bots, seed, options, stacks[0]))[1:]
        one, other = [
            Table(name, [Seat(pad) for pad in range(players)], seed, options, stack)
            for stack in stacks
        ]
        assert one.events == other.events, name
        holders = set()
        for move in moves:
            if one.events != other.events or laid_down(one.game) != laid_down(other.game):
                break
            assert one.game.public() == other.game.public(), (name, seed)
            assert one.view(None) == other.view(None), (name, seed)
            for seat in range(players):
                if own_cards(one.game, seat) != own_cards(other.game, seat):
                    holders.add(seat)
                if seat not in holders:
                    assert one.view(seat) == other.view(seat), (name, seed, seat)
            compared += 1
            for table in (one, other):
                table.events = []
                table.submit(move.get("seat"), move)
    # Events that told of hidden cards would part the twins at once.
    assert compared >= 3 * len(setups(name)), (name, compared)


CHECKS = (
    cards_are_conserved_and_refusals_change_nothing,
    games_end_and_their_records_replay,
    the_bell_ends_a_game_and_later_moves_are_refused,
    views_tell_nothing_of_hidden_cards,
)
