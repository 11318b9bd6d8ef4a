import dataclasses
import random
from functools import reduce

import pytest

from mastermind_core import Game, Rules, Turn, score_guess
from mastermind_core.solver import bookmaking, classic_totals, evaluate, openings, review, suggest
from mastermind_core.solver.bookmaking import RECIPES, SOLVED, Effort, Recipe
from mastermind_core.solver.heuristics import separating_candidate
from mastermind_core.solver.plans import NO_LIMIT
from mastermind_core.solver.position import Position
from mastermind_core.solver.search import Search
from tests.core.test_solver import all_codes, follow_hints
from tests.slow import sampled

TOTALS = [
    ("4x7", False, 11228),
    ("4x7", True, 11362),
    ("4x10-no-repeats", False, 26274),
    ("4x10-no-repeats", True, 26688),
    ("5x8", False, 178420),
    ("5x8", True, 179974),
]


def start_of(name, hard_mode):
    return Position.start(dataclasses.replace(RECIPES[name].rules, hard_mode=hard_mode))


@pytest.mark.parametrize(("name", "hard_mode", "total"), sampled(TOTALS[:2], TOTALS[2:]))
def test_a_book_covers_every_secret_and_its_totals_add_up(name, hard_mode, total):
    unread = {move.turns: move for move in openings.read(name) if move.hard_mode == hard_mode}

    def play(position):
        if (move := unread.pop(position.turns, None)) is None:
            assert separating_candidate(position) is not None
            return 2 * position.remaining - 1
        guess = position.board.index(move.guess)
        assert position.board.spell(guess) == move.guess
        assert position.could_win(guess) or not hard_mode
        assert position.remaining + sum(map(play, position.parts(guess))) == move.total
        return move.total

    assert (play(start_of(name, hard_mode)), unread) == (total, {})


@pytest.mark.parametrize("name", RECIPES)
def test_the_exact_search_agrees_with_book_moves_marked_as_proven(name):
    proven = [move for move in openings.read(name) if move.is_proven and move.total < 100]
    for move in random.Random(1).sample(proven, 20):
        position = start_of(name, move.hard_mode)
        for turn in move.turns:
            position = position.after(turn)
        assert Search().total(position) == move.total


def test_hints_reach_the_books_total_after_its_opener_in_other_colors_and_places():
    rules = Rules(colors="ROYGBIV")

    def hinted(history, _):
        return suggest(rules, history).guess if history else "VYOV"

    assert evaluate(rules, hinted).total == 11228
    by_name = evaluate(rules, "optimal")
    assert (by_name.total, by_name.strategies) == (11228, {"optimal"})


@pytest.mark.parametrize(
    ("rules", "opener"),
    [
        (Rules(5, 8), "HCEHC"),
        (Rules(5, 8, hard_mode=True), "HCEHC"),
        (Rules(colors="0123456789", allow_repeats=False), "9350"),
    ],
)
def test_hints_after_a_relabelled_opener_stay_in_the_book_and_review_as_perfect(rules, opener):
    for code in random.Random(1).sample(all_codes(rules), 5):
        game = Game.start(rules, code).play(opener)
        while not game.is_over:
            hint = suggest(rules, game.turns)
            assert hint.strategy == "optimal"
            game = game.play(hint.guess)
        assert review(game).skill == 100


def test_only_a_proven_move_is_exhaustive():
    rules = Rules(5, 8)
    game = follow_hints(rules, "HAGGB")
    hints = [suggest(rules, game.turns[:played]) for played in range(len(game.turns))]
    assert [hint.exhaustive for hint in hints[:2]] == [False, False]
    assert all(hint.exhaustive for hint in hints if hint.remaining < 20)
    assert suggest(Rules()).exhaustive


@pytest.mark.parametrize("guesses", [["ABCDE"], ["AAABB"], ["AABBC", "HHHHH"]])
def test_a_game_that_leaves_the_book_is_answered_by_entropy(guesses):
    history = [Turn(guess, *score_guess("DEFAG", guess)) for guess in guesses]
    assert suggest(Rules(5, 8), history).strategy == "entropy"


@pytest.mark.slow
def test_a_book_of_first_moves_is_what_the_search_writes():
    written = (openings.FOLDER / "3x8.json").read_text()
    assert written == openings.text_of(bookmaking.search_book("3x8"))


@pytest.mark.parametrize("hard_mode", [False, True])
def test_the_search_finds_a_sample_of_the_classic_books_moves_again(hard_mode):
    start, search = Position.start(Rules(hard_mode=hard_mode)), Search()
    moves = [move for move in openings.read("4x6") if move.turns and move.hard_mode == hard_mode]
    for move in random.Random(1).sample(moves, 20):
        plan = search.best(start.after(*move.turns), move.left)
        assert (start.board.spell(plan.guess), plan.total) == (move.guess, move.total)


@pytest.mark.parametrize(
    ("colors", "repeats", "totals"),
    sampled(
        [(7, True, (1474, 1503)), (7, False, (836, 846))],
        [
            (8, True, (2359, 2439)),
            (9, True, (3596, 3749)),
            (10, True, (5242, 5529)),
            (8, False, (1449, 1474)),
            (9, False, (2337, 2398)),
            (10, False, (3575, 3701)),
        ],
    ),
)
def test_hints_are_optimal_on_every_secret_with_three_pegs(colors, repeats, totals):
    for hard_mode, total in zip((False, True), totals, strict=True):
        result = evaluate(Rules(3, colors, None, repeats, hard_mode), "optimal")
        assert (result.total, result.strategies) == (total, {"optimal"})


@pytest.mark.parametrize(
    ("rules", "history"),
    [
        (Rules(3, 10, allow_repeats=False), [("CHD", 0, 1)]),
        (Rules(3, 10), [("CBA", 0, 0), ("CCA", 0, 0), ("BBB", 0, 0)]),
        (Rules(3, 10, max_attempts=6), [("DGF", 0, 0)]),
    ],
)
def test_with_three_pegs_costly_positions_outside_the_book_are_proven_too(rules, history):
    hint = suggest(rules, history)
    assert (hint.strategy, hint.exhaustive) == ("optimal", True)


@pytest.mark.parametrize("name", SOLVED)
def test_a_solved_board_has_a_proven_opener_for_every_limit(name):
    for hard_mode in (False, True):
        start = Position.start(dataclasses.replace(SOLVED[name], hard_mode=hard_mode))
        totals = [openings.look_up(start, left).total for left in (*range(3, 13), NO_LIMIT)]
        assert totals == sorted(totals, reverse=True)


@pytest.mark.parametrize("opener", ["FFFF", "EBEE", "CDDC", "FBAB", "DAFC"])
def test_the_classic_book_answers_for_any_spelling_of_an_opener(opener):
    start, search = Position.start(Rules()), Search()
    for position in start.parts(start.board.index(opener)):
        move = openings.look_up(position)
        assert search.total_with(position, start.board.index(move.guess)) == move.total


def test_shortlists_alone_find_the_proven_optimum_of_a_small_board():
    effort = Effort(((20, 5),), max_proven=0)
    moves = bookmaking.whole_games(Recipe(Rules(4, 5), "AABC", effort), False)
    assert (moves[-1].total, {move.is_proven for move in moves}) == (2463, {False})


def test_the_classic_totals_are_what_the_search_finds_in_any_colors_and_places(effort):
    chance, start, checked = random.Random(1), Position.start(Rules()), 0
    while checked < effort(25, 500):
        code, *guesses = ("".join(chance.choices("ABCDEF", k=4)) for _ in range(3))
        position = reduce(Position.after, (Turn(g, *score_guess(code, g)) for g in guesses), start)
        if known := classic_totals.look_up(position):
            total, depth = known
            assert Search().total(position) == total == Search().total(position, depth)
            checked += 1


@pytest.mark.slow
def test_the_classic_totals_are_what_their_command_writes():
    assert classic_totals.FILE.read_text() == bookmaking.classic_totals_text()
