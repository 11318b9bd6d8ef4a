from statistics import fmean

import pytest

from mastermind_core import Game, GameInProgress, Rules
from mastermind_core.solver import review
from mastermind_core.verdicts import verdict_for
from tests.core.test_solver import all_codes, fitting, follow_hints

CLASSIC = Rules()


def reviewed(*guesses, code="BFEB", rules=CLASSIC):
    game = Game.start(rules, code)
    for guess in guesses:
        game = game.play(guess)
    return review(game if game.is_over else game.resign())


@pytest.mark.parametrize(
    ("opener", "skill", "verdict"),
    [
        ("AABC", 100, "best"),
        ("FDEF", 100, "best"),
        ("AABB", 94.1, "good"),
        ("AAAA", 46.5, "mistake"),
    ],
)
def test_openers_get_the_marks_a_player_would_expect(opener, skill, verdict):
    (move,) = reviewed(opener).moves
    assert (move.skill, move.verdict, move.best_guess) == (skill, verdict, "AABC")


def test_openers_keep_their_order_where_entropy_is_the_measure():
    def skill(opener):
        return reviewed(opener, code="HGFED", rules=Rules(5, 8)).skill

    assert skill("AAAAA") < 65 < skill("AAABB") < skill("AABBC") == skill("AABCD") == 100


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        (CLASSIC, "BFEB"),
        (Rules(max_attempts=5), "FFEC"),
        (Rules(max_attempts=3), "FFEC"),
        (Rules(hard_mode=True), "DDFA"),
        (Rules(5, 8), "HAGGB"),
        (Rules(4, 10, allow_repeats=False), "JCAH"),
        (Rules(6, 9), "IBBHAC"),
    ],
)
def test_following_the_hints_is_perfect_skill(rules, code):
    game = follow_hints(rules, code)
    result = review(game)
    assert {(move.skill, move.verdict) for move in result.moves} == {(100, "best")}
    if game.status == "won":
        assert result.solver_attempts == len(game.turns)
        assert result.moves[-1].remaining_after == 1


@pytest.mark.parametrize("rules", [CLASSIC, Rules(4, 12)])
def test_a_guess_that_can_neither_win_nor_rule_out_a_code_is_a_blunder(rules):
    move = reviewed("ABCD", "ABCD", rules=rules).moves[1]
    assert (move.skill, move.verdict, move.could_win, move.luck) == (0, "blunder", False, 50)
    assert move.remaining_after == move.remaining_before


def test_a_probe_on_the_last_attempt_is_a_blunder():
    assert reviewed("AAAA", "ABCD", rules=Rules(max_attempts=2)).moves[1].skill == 0
    assert reviewed("AAAA", "FFFF", rules=Rules(max_attempts=2)).moves[1].skill == 100


@pytest.mark.parametrize("guess", ["ABCD", "BBAC"])
def test_skill_ignores_the_code_and_luck_averages_fifty(guess):
    codes = fitting(CLASSIC, [("AABB", 0, 3)])
    moves = [reviewed("AABB", guess, code=code).moves[1] for code in codes]
    assert len({move.skill for move in moves}) == 1
    assert fmean(move.luck for move in moves) == pytest.approx(50, abs=0.01)


def test_winning_at_once_is_the_best_of_luck():
    rules = Rules(2, 3)
    lucks = {code: reviewed("AB", code=code, rules=rules).luck for code in all_codes(rules)}
    assert max(lucks, key=lucks.get) == "AB"


def test_the_marks_of_a_game_are_means_over_its_moves():
    result = reviewed("AAAA", "ABCD", "BFEB")
    assert result.skill == pytest.approx(fmean(move.skill for move in result.moves), abs=0.01)
    assert result.luck == pytest.approx(fmean(move.luck for move in result.moves), abs=0.01)
    assert (reviewed().skill, reviewed().luck, reviewed().moves) == (None, None, ())


def test_a_game_of_a_thousand_attempts_is_reviewed_whole():
    moves = reviewed(*["AAAA"] * 1000).moves
    assert [move.attempt for move in moves] == list(range(1, 1001))


def test_a_game_in_progress_has_no_review():
    with pytest.raises(GameInProgress):
        review(Game.start(CLASSIC))


@pytest.mark.parametrize(
    ("least", "verdict", "just_below"),
    [
        (100, "best", "good"),
        (85, "good", "inaccuracy"),
        (65, "inaccuracy", "mistake"),
        (30, "mistake", "blunder"),
    ],
)
def test_each_verdict_starts_where_the_manual_says(least, verdict, just_below):
    assert (verdict_for(least), verdict_for(least - 0.1)) == (verdict, just_below)
