import pytest

from mastermind_core import Rules
from mastermind_core.solver import BadStrategy, candidates, evaluate, suggest
from tests.core.test_solver import CLASSIC, fitting


def test_candidates_are_every_code_that_fits_in_order():
    assert candidates(CLASSIC, [("a a b b", 1, 1)]) == fitting(CLASSIC, [("AABB", 1, 1)])
    assert candidates(Rules(2, colors="ZA")) == ("ZZ", "ZA", "AZ", "AA")
    assert candidates(CLASSIC, [("AAAA", 3, 1)]) == ()


@pytest.mark.parametrize("rules", [CLASSIC, Rules(colors="654321")])
def test_a_function_is_played_over_every_secret(rules):
    result = evaluate(rules, lambda _, candidates: candidates[0])
    assert (result.total, result.distribution) == (7471, evaluate(CLASSIC, "simple").distribution)


def test_a_function_gets_its_whole_history_and_pays_for_a_wasted_guess():
    def wasteful_knuth(history, fits):
        assert fits == candidates(rules, history)
        return history[0].guess if len(history) == 1 else suggest(rules, history, "knuth").guess

    rules = Rules(3, 4)
    assert evaluate(rules, wasteful_knuth).total == evaluate(rules, "knuth").total + 63


@pytest.mark.parametrize(
    ("rules", "answer", "cause"),
    [
        (CLASSIC, "ZZZZ", "'ZZZZ' after no guess. 'Z' is not a color"),
        (CLASSIC, None, "None .* must return a code"),
        (Rules(allow_repeats=False), "AAAA", "may not repeat"),
        (Rules(hard_mode=True), "AAAA", "after AAAA=.* contradicts attempt 1"),
        (Rules(max_attempts=3), "AAAA", "never finishes"),
    ],
)
def test_an_illegal_or_endless_strategy_raises_bad_strategy(rules, answer, cause):
    with pytest.raises(BadStrategy, match=cause):
        evaluate(rules, lambda *_: answer)
