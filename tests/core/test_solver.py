import contextlib
import math
import random
import weakref
from collections import Counter
from functools import cache
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from mastermind_core import (
    BoardTooLarge,
    ContradictoryHistory,
    Game,
    GameOver,
    IllegalGuess,
    InvalidGuess,
    Rules,
    Status,
    score_guess,
)
from mastermind_core.solver import Strategy, choice, evaluate, review, suggest
from mastermind_core.solver.board import Board, board_for
from tests.slow import sampled

CLASSIC = Rules()
BULLS_AND_COWS = Rules(4, 10, allow_repeats=False)


@cache
def all_codes(rules):
    size, colors = rules.code_size, rules.colors
    pegs = product(colors, repeat=size) if rules.allow_repeats else permutations(colors, size)
    return tuple(map("".join, pegs))


def fitting(rules, turns):
    return tuple(c for c in all_codes(rules) if all(score_guess(c, t[0]) == t[1:] for t in turns))


def random_turns(rules, seed, most_left):
    """The history of a random player, up to where few codes are left."""
    chance = random.Random(seed)
    code, turns = chance.choice(all_codes(rules)), []
    while len(fitting(rules, turns)) > most_left:
        guess = chance.choice(all_codes(rules))
        turns.append((guess, *score_guess(code, guess)))
    return turns


def follow_hints(rules, code, strategy=None):
    game = Game.start(rules, code)
    while not game.is_over:
        game = game.play(suggest(rules, game.turns, strategy).guess)
    return game


@pytest.mark.parametrize(
    ("strategy", "opener", "total", "worst"),
    [
        ("simple", "AAAA", 7471, 9),
        ("knuth", "AABB", 5801, 5),
        ("expected_size", "AABC", 5696, 6),
        ("entropy", "ABCD", 5722, 6),
        ("most_parts", "AABC", 5668, 6),
        ("optimal", "AABC", 5625, 6),
    ],
)
def test_playing_every_classic_secret_gives_the_published_totals(strategy, opener, total, worst):
    games = [follow_hints(CLASSIC, code, strategy) for code in all_codes(CLASSIC)]
    lengths = Counter(len(game.turns) for game in games)
    assert {game.turns[0].guess for game in games} == {opener}
    assert (sum(lengths.elements()), max(lengths)) == (total, worst)
    assert evaluate(CLASSIC, strategy).distribution == lengths


@pytest.mark.parametrize(
    ("strategy", "total", "worst"),
    [
        ("simple", 28024, 9),
        ("knuth", 27139, 7),
        ("expected_size", 26551, 7),
        ("entropy", 26424, 8),
        ("most_parts", 26751, 8),
    ],
)
def test_totals_without_repeats(strategy, total, worst):
    result = evaluate(BULLS_AND_COWS, strategy)
    assert (result.total, result.worst) == (total, worst)


@pytest.mark.slow
def test_knuth_on_the_super_board():
    result = evaluate(Rules(5, 8), "knuth")
    assert (result.total, result.worst) == (183966, 7)


@pytest.mark.parametrize(
    ("pegs", "totals"),
    [(2, [8, 21, 45, 81, 132]), (3, [18, 73, 206, 451, 854]), (4, [44, 246, 905, 2463, 5625])],
)
def test_the_optimal_totals_of_small_boards(pegs, totals):
    results = [evaluate(Rules(pegs, colors), "optimal") for colors in range(2, 7)]
    assert [result.total for result in results] == totals
    assert all(result.strategies == {Strategy.OPTIMAL} for result in results)


@pytest.mark.parametrize("seed", sampled([0, 1], range(2, 6)))
@pytest.mark.parametrize(
    "rules",
    [
        Rules(4, 7),
        Rules(5, 4),
        Rules(7, 3),
        Rules(4, 8, allow_repeats=False),
        Rules(4, 7, hard_mode=True),
    ],
)
def test_symmetry_never_changes_the_choice(rules, seed):
    turns = random_turns(rules, seed, most_left=80)
    codes = fitting(rules, turns)

    def rank(guess):
        return max(Counter(score_guess(c, guess) for c in codes).values()), guess not in codes

    hint = suggest(rules, turns, "knuth")
    assert hint.guess == min(codes if rules.hard_mode else all_codes(rules), key=rank)
    assert (hint.remaining, hint.candidates) == (len(codes), codes[:20])
    assert hint.could_win == (hint.guess in codes)


@pytest.mark.parametrize(
    "rules",
    [
        *(CLASSIC, Rules(24, 2), Rules(5, 26), Rules(32, 1)),
        *(Rules(7, 7, allow_repeats=False), Rules(10, 10, allow_repeats=False)),
    ],
)
@pytest.mark.parametrize(("guess_count", "code_count"), [(5, 70), (60, 260)])
def test_scoring_in_bulk_agrees_with_scoring_one_pair(rules, guess_count, code_count):
    board, chance = board_for(rules), np.random.default_rng(1)
    guesses, codes = chance.choice(board.codes, guess_count), chance.choice(board.codes, code_count)
    guesses[0] = codes[0] = board.codes[-1]  # It reaches the last of every table.
    sizes, spelt_codes = board.part_sizes(guesses, codes), list(map(board.spell, codes))
    for guess, column in zip(guesses, sizes.T, strict=True):
        spelt = board.spell(guess)
        scores = [score_guess(code, spelt) for code in spelt_codes]
        assert board.index(spelt) == guess
        assert board.grades(guess, codes).tolist() == [board.grade(score) for score in scores]
        assert column.tolist() == [scores.count(score) for score in board.scores]


@pytest.mark.parametrize("strategy", list(Strategy))
def test_hints_are_legal_in_hard_mode_without_repeats(strategy):
    rules = Rules(4, 7, allow_repeats=False, hard_mode=True)
    for code in all_codes(rules)[::83]:
        assert follow_hints(rules, code, strategy).status is Status.WON


@pytest.mark.parametrize("strategy", list(Strategy))
@pytest.mark.parametrize("hard_mode", [False, True])
def test_a_history_won_at_the_first_guess_gives_that_code(hard_mode, strategy):
    hint = suggest(Rules(hard_mode=hard_mode), [("BFEB", 4, 0)], strategy)
    assert (hint.guess, hint.remaining, hint.could_win) == ("BFEB", 1, True)


@st.composite
def small_games(draw):
    size, colors = draw(st.just((4, 6)) | st.tuples(st.integers(1, 4), st.integers(1, 5)))
    repeats = size > colors or draw(st.booleans())
    rules = Rules(size, colors, draw(st.none() | st.integers(1, 6)), repeats, draw(st.booleans()))
    codes = st.sampled_from(all_codes(rules))
    game = Game.start(rules, draw(codes))
    for guess in draw(st.lists(codes | st.just(game.code), max_size=6)):
        with contextlib.suppress(GameOver, IllegalGuess):
            game = game.play(guess)
    return game


@settings(max_examples=300)
@given(small_games(), st.none() | st.sampled_from(Strategy))
@example(Game.start(CLASSIC, "BFEB").play("BFEB"), None)
def test_any_true_history_gets_a_legal_hint_and_any_ended_game_a_review(game, strategy):
    if game.status is not Status.LOST:
        hint = suggest(game.rules, game.turns, strategy)
        assert hint.remaining == len(fitting(game.rules, game.turns))
        if game.is_over:
            assert hint.guess == game.code
        else:
            game = game.play(hint.guess)
    moves = review(game if game.is_over else game.resign()).moves
    assert [move.guess for move in moves] == [turn.guess for turn in game.turns]
    assert all(0 <= move.skill <= 100 and 0 <= move.luck <= 100 for move in moves)


def test_a_hint_for_the_last_attempt_could_win():
    turns = [("AABB", 3, 0)]
    assert not suggest(CLASSIC, turns).could_win
    assert suggest(Rules(max_attempts=2), turns).could_win
    with pytest.raises(GameOver):
        suggest(Rules(max_attempts=1), turns)


def test_a_large_board_is_sampled_the_same_way_each_time():
    rules, turns = Rules(7, 8), [("ABCDEFG", 1, 3)]
    hint = suggest(rules, turns)
    choice._remembered.clear()
    assert (hint.strategy, hint.exhaustive) == ("entropy", False)
    assert suggest(rules, turns) == hint


@pytest.mark.parametrize(
    ("rules", "turn", "remaining"),
    [
        (Rules(8, 8), ("AAAAAAAA", 2, 0), math.comb(8, 2) * 7**6),
        (Rules(6, 12, hard_mode=True), ("ABCDEF", 0, 0), 6**6),
        (Rules(19, 2), ("A" * 19, 17, 0), math.comb(19, 2)),  # Its grades pass 255.
        (Rules(10, 10, allow_repeats=False), ("ABCDEFGHIJ", 0, 10), 1_334_961),  # Derangements.
    ],
)
def test_the_codes_left_on_the_largest_boards_are_counted_exactly(rules, turn, remaining):
    hint = suggest(rules, [turn])
    assert hint.remaining == remaining
    assert all(score_guess(code, turn[0]) == turn[1:] for code in hint.candidates)
    assert hint.could_win or not rules.hard_mode


def test_a_board_is_freed_once_it_leaves_the_cache():
    for rules in (Rules(3, 11), Rules(6, 7)):
        suggest(rules)
    small, large = weakref.ref(board_for(Rules(3, 11))), weakref.ref(board_for(Rules(6, 7)))
    for rules in (*(Rules(2, colors) for colors in range(2, 10)), Rules(6, 6)):
        board_for(rules)
    assert (small(), large()) == (None, None)


def test_guesses_in_colors_that_are_ruled_out_are_scored_once(monkeypatch):
    rules, scored = Rules(5, 10), []
    board, grades = board_for(rules), Board.grades
    monkeypatch.setattr(Board, "grades", lambda *asked: scored.append(asked[1]) or grades(*asked))
    useless = [("".join(guess), 0, 0) for guess in product("ABC", repeat=5)]
    assert suggest(rules, [("AABBC", 0, 0), *useless], "simple").remaining == 7**5
    assert list(map(board.spell, scored)) == ["AABBC", "AAAAA"]
    with pytest.raises(ContradictoryHistory):
        suggest(rules, [("AABBC", 0, 0), ("AAAAA", 0, 0), ("BBBBB", 1, 0)])


@pytest.mark.parametrize("score", [(1, 0), (3, 1), (5, 0), (0, 5), (-1, 5)])
def test_a_contradiction_names_its_attempt(score):
    with pytest.raises(ContradictoryHistory) as refusal:
        suggest(CLASSIC, [("AABB", 0, 0), ("ABAB", *score), ("CCCC", 1, 0)])
    assert refusal.value.attempt == 2


def test_a_bad_guess_in_a_history_names_its_attempt():
    with pytest.raises(InvalidGuess, match=r"Attempt 2 .* ABCDEF"):
        suggest(CLASSIC, [("a a b b", 0, 0), ("ZZZZ", 0, 0)])


def test_a_board_past_the_limit_is_refused():
    with pytest.raises(BoardTooLarge, match="16,777,216"):
        suggest(Rules(25, 2))
