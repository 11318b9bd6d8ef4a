from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mastermind_core
import solution


def score_by_crossing_out(code, guess):
    """As on paper: cross out the exact pairs, then pair up what is left."""
    left = [
        (hidden, played) for hidden, played in zip(code, guess, strict=True) if hidden != played
    ]
    hidden_left = [hidden for hidden, _ in left]
    played_left = [played for _, played in left]
    misplaced = sum(min(hidden_left.count(c), played_left.count(c)) for c in set(played_left))
    return len(code) - len(left), misplaced


pairs = st.lists(st.tuples(*[st.sampled_from("ABCDZ")] * 2), min_size=1, max_size=32)


def codes_of(columns):
    return ["".join(row) for row in zip(*columns, strict=True)]


def test_every_classic_pair_scores_as_on_paper(effort):
    """In one test for both, and both ways round, as working on paper is the slow part."""
    codes = ["".join(pegs) for pegs in product("ABCDEF", repeat=4)]
    for place, code in enumerate(codes):
        others = codes[place :: effort(37, 1)]
        expected = [score_by_crossing_out(code, other) for other in others]
        for score in (mastermind_core.score_guess, solution.score_guess):
            assert [score(code, other) for other in others] == expected
            assert [score(other, code) for other in others] == expected


@pytest.mark.parametrize(
    ("code", "printed"),
    [("ABCD", "(4, 0)"), ("AAAA", "(1, 0)"), ("AADA", "(1, 1)"), ("ADDB", "(1, 2)")],
)
def test_a_score_prints_as_a_plain_tuple(five, code, printed):
    assert str(five.score_guess(code=code, guess="ABCD")) == printed


@given(pairs)
def test_scoring_is_symmetric_and_right_at_any_size(five, columns):
    code, guess = codes_of(columns)
    assert five.score_guess(code, guess) == five.score_guess(guess, code)
    assert five.score_guess(code, guess) == score_by_crossing_out(code, guess)


@given(pairs, st.randoms())
def test_moving_places_in_both_codes_keeps_the_score(five, columns, random):
    shuffled = random.sample(columns, len(columns))
    assert five.score_guess(*codes_of(shuffled)) == five.score_guess(*codes_of(columns))


def test_codes_of_unequal_length_have_no_score(five):
    with pytest.raises(ValueError, match="4 pegs"):
        five.score_guess("ABCD", "ABC")


def test_colors_are_the_first_letters_and_stop_at_z(five):
    assert five.gen_colors(code_size=6) == "ABCDEF"
    assert five.gen_colors(295) == "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    with pytest.raises(ValueError, match="negative"):
        five.gen_colors(-1)


def test_random_codes_cover_the_board_evenly(five):
    drawn = Counter(five.gen_code(code_size=2, colors="ABC") for _ in range(9000))
    assert set(drawn) == {"".join(pegs) for pegs in product("ABC", repeat=2)}
    assert all(750 < count < 1250 for count in drawn.values())  # Eight standard deviations.


@pytest.mark.parametrize(
    ("guess", "valid"), [("AABB", True), ("ZZZZ", False), ("EEBBAA", False), ("aabb", False)]
)
def test_check_guess_is_strict(five, guess, valid):
    assert five.check_guess(guess=guess, code_size=4, colors="ABCDEF") is valid
