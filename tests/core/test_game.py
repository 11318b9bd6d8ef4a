import contextlib
import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind_core import Game, GameOver, IllegalGuess, InvalidRules, Rules, Status, score_guess
from mastermind_core.share import share_text


def played(*guesses, code="BFEB", **rules):
    game = Game.start(Rules(**rules), code)
    for guess in guesses:
        game = game.play(guess)
    return game


def test_a_move_leaves_the_old_game_as_it_was():
    game = played()
    assert game.play("ABCD").turns == (("ABCD", 0, 1),)
    assert game.turns == ()


def test_a_move_keeps_every_field_that_it_does_not_change():
    later = dataclasses.make_dataclass("Later", [("added", int, 0)], bases=(Game,), frozen=True)
    assert later(Rules(), "BFEB", added=7).play("ABCD").resign().added == 7


def test_a_right_guess_on_the_last_attempt_wins():
    assert played("AAAA", "BFEB", max_attempts=2).status is Status.WON


def test_a_wrong_guess_on_the_last_attempt_loses():
    game = played("AAAA", "AAAA", max_attempts=2)
    assert (game.status, game.attempts_left) == (Status.LOST, 0)
    with pytest.raises(GameOver):
        game.play("BFEB")


def test_without_a_limit_the_thousandth_wrong_guess_loses():
    game = played(*["AAAA"] * 999)
    assert (game.status, game.attempts_left) == (Status.IN_PROGRESS, None)
    assert game.play("AAAA").status is Status.LOST


def test_resigning_twice_is_resigning_once():
    game = played().resign()
    assert game.status is Status.RESIGNED
    assert game.resign() == game


def test_a_won_game_cannot_be_resigned():
    with pytest.raises(GameOver, match="won"):
        played("BFEB").resign()


def test_no_repeats_binds_the_code_and_the_guesses():
    rules = Rules(6, 6, allow_repeats=False)
    assert sorted(Game.start(rules).code) == list("ABCDEF")
    with pytest.raises(IllegalGuess, match="repeat"):
        Game.start(rules).play("AABCDE")
    with pytest.raises(InvalidRules, match="repeat"):
        Game.start(rules, "AABCDE")


@pytest.mark.parametrize(("guess", "attempt"), [("ABBB", 1), ("CBBB", 2), ("DBBB", 3), ("DCBB", 2)])
def test_hard_mode_names_the_first_attempt_that_a_guess_contradicts(guess, attempt):
    with pytest.raises(IllegalGuess, match=f"attempt {attempt}"):
        played("AAAA", "CCCC", "DDDD", guess, hard_mode=True)


@pytest.mark.parametrize(
    ("rules", "field"),
    [
        ({"code_size": 0}, "code_size"),
        ({"code_size": 33}, "code_size"),
        ({"code_size": True}, "code_size"),
        ({"nb_colors": 0}, "nb_colors"),
        ({"max_attempts": 1001}, "max_attempts"),
        ({"code_size": 27, "nb_colors": 99, "allow_repeats": False}, "allow_repeats"),
    ],
)
def test_impossible_rules_name_their_field(rules, field):
    with pytest.raises(InvalidRules) as refusal:
        Rules(**rules)
    assert refusal.value.field == field


def test_printing_a_game_keeps_its_secret():
    assert "BFEB" not in repr(played())


codes = st.text("ABC", min_size=3, max_size=3)


@given(codes, st.lists(codes, max_size=8), st.integers(1, 6), st.booleans())
def test_any_play_keeps_the_game_consistent(code, guesses, limit, hard_mode):
    game = Game.start(Rules(3, 3, limit, hard_mode=hard_mode), code)
    for guess in guesses:
        with contextlib.suppress(GameOver, IllegalGuess):
            game = game.play(guess)
    accepted = [turn.guess for turn in game.turns]
    assert all(turn[1:] == score_guess(code, turn.guess) for turn in game.turns)
    assert len(accepted) <= limit
    assert code not in accepted[:-1]
    assert (game.status is Status.WON) == (code in accepted)
    assert game.is_over == (code in accepted or len(accepted) == limit)
    if not game.is_over:
        assert game.play(code).status is Status.WON


def test_a_shared_result_shows_scores_and_no_letters():
    text = share_text(played("ABCD", "BFBE", "BFEB", max_attempts=10), hints_used=1, daily=None)
    assert text == "Mastermind 4×6: won in 3/10, 1 hint\n🟨⬜⬜⬜\n🟩🟩🟨🟨\n🟩🟩🟩🟩"


def test_a_long_game_is_shared_in_a_few_lines():
    lines = share_text(played(*["AAAA"] * 50, "BFEB"), hints_used=0, daily=None).splitlines()
    assert (len(lines), lines[-2:]) == (13, ["…", "🟩🟩🟩🟩"])
