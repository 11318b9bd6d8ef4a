from itertools import product

import pytest

from mastermind_core import Game, GameInProgress, Rules
from mastermind_core.duels import Duel
from mastermind_core.errors import DuelFull, NotAllowedInDuel

RULES = Rules(1, 2, max_attempts=3)
WAITING = Duel.open("d", RULES, "ada", "A")
STARTED = WAITING.join("bo", "b", ("ada's", "bo's"))


def game(moves):
    """A wins, B misses, and R resigns."""
    played = Game.start(RULES, "A")
    for move in moves:
        played = played.resign() if move == "R" else played.play(move)
    return played


def result(first, second):
    duel = STARTED.judge([game(first), game(second)])
    return duel.winner if duel.status == "finished" else "open"


def test_each_player_breaks_the_code_that_the_other_chose():
    assert [STARTED.start(index)[0].code for index in (0, 1)] == ["B", "A"]


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [("BBA", "BBB", 0), ("R", "BBA", 1), ("BA", "A", 1), ("BA", "BA", None), ("BBB", "R", None)],
)
def test_a_win_beats_a_loss_and_a_quicker_win_a_slower(first, second, winner):
    assert result(first, second) == winner


def test_a_duel_is_finished_as_soon_as_its_result_cannot_change():
    endings = ["A", "BA", "BBA", "BBB", "R", "BR", "BBR"]
    for first, second in product(["", "B", "BB", *endings], repeat=2):
        futures = ([end for end in endings if end.startswith(so_far)] for so_far in (first, second))
        possible = {result(*ended) for ended in product(*futures)}
        assert result(first, second) == (possible.pop() if len(possible) == 1 else "open")


def test_joining_again_changes_nothing_and_a_third_finds_it_full():
    assert WAITING.join("ada", None, "xy") is WAITING
    assert STARTED.join("ada", None, "xy") is STARTED.join("bo", None, "xy") is STARTED
    for duel in (STARTED, STARTED.without_player(1), STARTED.without_game(0).rematch("r", 0, None)):
        with pytest.raises(DuelFull):
            duel.join("cy", None, "xy")


def test_leaving_loses_only_an_undecided_duel():
    assert (STARTED.without_player(0).winner, STARTED.without_game(1).winner) == (1, 0)
    left = STARTED.judge([game("A"), game("B")]).without_player(0)
    assert (left.winner, left.wins(0), left.player_ids) == (0, 1, ["bo"])


def test_wins_follow_their_player_through_rematches():
    second = STARTED.judge([game("A"), game("B")]).rematch("r", 1, None).join("ada", None, "xy")
    second = second.judge([game("R"), game("A")])
    assert (second.player_ids, second.wins(0), second.wins(1)) == (["bo", "ada"], 0, 2)


def test_in_a_rematch_each_breaks_the_new_code_of_the_other():
    rules = Rules(8, 26)  # So that no drawn code passes for a chosen one.
    first = Duel.open("d", rules, "ada", None).join("bo", None, "xy").without_game(0)
    second = first.rematch("r", 1, "B" * 8).join("ada", "A" * 8, "xy")
    assert [second.start(index)[0].code for index in (0, 1)] == ["A" * 8, "B" * 8]


def test_an_erased_players_seat_keeps_its_earlier_wins():
    second = STARTED.judge([game("A"), game("B")]).rematch("r", 0, None).join("bo", None, "xy")
    assert [second.without_player(0).wins(index) for index in (0, 1)] == [1, 1]


def test_a_rematch_needs_a_result_and_an_opponent():
    with pytest.raises(GameInProgress):
        STARTED.require_rematch()
    with pytest.raises(NotAllowedInDuel):
        STARTED.without_player(0).require_rematch()
