"""Whatever is played, no card is lost or doubled, and no view holds another seat's card."""

from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from pondside_fw.games.bigfish.rules import Rules, column, name_of, objection, playable
from tests.support.bigfish import held, play

OPTIONS = st.fixed_dictionaries(
    {
        "level": st.integers(1, 4),
        "short": st.booleans(),
        "pickup": st.sampled_from(["all", "five"]),
        "house": st.booleans(),
    }
)
# A seat, which of its cards, and whether to prefer a legal one.
MOVES = st.lists(st.tuples(st.integers(0, 5), st.integers(0, 59), st.integers(0, 5)), min_size=60)


def positions(players, seed, options, moves):
    game = Rules(players, seed, options)
    for seat, index, careful in moves:
        seat %= players
        cards = (careful and playable(game.view(seat))) or held(game, seat) or [1]
        play(game, seat, cards[index % len(cards)])
        yield game


def seeded(test):
    drawn = given(st.integers(2, 6), st.integers(0, 2**32 - 1), OPTIONS, MOVES)
    return settings(derandomize=True, max_examples=30, deadline=None, database=None)(drawn(test))


@seeded
def test_no_card_is_lost_or_doubled(players, seed, options, moves):
    for game in positions(players, seed, options, moves):
        state = game.state()
        cards = [card for pile in (*state["hands"], state["pond"], state["out"]) for card in pile]
        assert Counter(cards) == Counter(game.deck())
        assert game.counts == [len(hand) for hand in state["hands"]]


@seeded
def test_a_view_holds_its_own_hand_and_the_top_card_only(players, seed, options, moves):
    for game in positions(players, seed, options, moves):
        state = game.state()
        for seat in (None, *range(players)):
            view = game.view(seat)
            assert set(view) == {"seat", "hand", "top", "lead", "level"}
            hand = [name_of(card) for suit in view["hand"] for card in suit]
            assert hand == ([] if seat is None else state["hands"][seat])
            assert [name_of(view["top"])] * bool(view["top"]) == state["pond"][-1:]


@seeded
def test_somebody_can_always_play_and_their_columns_show_how(players, seed, options, moves):
    for game in positions(players, seed, options, moves):
        views = [game.view(seat) for seat in range(players)]
        assert game.winners or any(playable(view) for view in views)
        for view in views:
            shown = [column(view, colour) for colour in range(4)]
            assert any(card and not objection(view, card) for card in shown) == bool(playable(view))
