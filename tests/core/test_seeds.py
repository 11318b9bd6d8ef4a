from collections import Counter

import pytest

from mastermind_core import InvalidRules, Rules
from mastermind_core.seeds import code_from, code_of_round, key_from


@pytest.mark.parametrize(
    ("seed", "rules", "code"),
    [
        (7, Rules(), "EFDD"),
        ("7", Rules(max_attempts=3, hard_mode=True), "EFDD"),
        ("Zoë", Rules(5, 8), "GEEEG"),
        ("zoë", Rules(5, 8), "FFGGG"),
        (0, Rules(4, allow_repeats=False, colors="0123456789"), "1406"),
        (-1, Rules(32, 26), "CHDTZYYYYLTPMBNLHFLJZZNUWKFCNNTZ"),
    ],
)
def test_a_seed_gives_the_same_code_in_every_release(seed, rules, code):
    assert code_from(seed, rules) == code


def test_a_seed_gives_the_same_later_rounds_in_every_release():
    codes = [code_of_round(key_from(7), round, Rules()) for round in (2, 3, 1000)]
    assert (codes, key_from(7)) == (["DDAF", "DFDE", "BBEF"], key_from("7"))


@pytest.mark.parametrize("rules", [Rules(2, 3), Rules(3, 3, allow_repeats=False)])
def test_seeds_cover_the_board_evenly(rules):
    drawn = Counter(code_from(seed, rules) for seed in range(1000 * rules.code_count))
    assert len(drawn) == rules.code_count
    assert all(880 < count < 1120 for count in drawn.values())


@pytest.mark.parametrize("seed", ["", "x" * 256, True, 1.5, ["7"]], ids=lambda seed: str(seed)[:5])
def test_a_seed_is_a_whole_number_or_short_text(seed):
    with pytest.raises(InvalidRules, match="255"):
        code_from(seed, Rules())
