"""What depends on the kind of a game."""

import pytest

from mastermind_core import Game, Rules, Status
from mastermind_core.challenges import Challenge, Entry, placing
from mastermind_core.errors import NotAllowedInChallenge
from mastermind_core.kinds import Kind
from mastermind_core.secrecy import commitment, shows_code, shows_guesses
from mastermind_core.statistics import Board, Tally, board_records

STARTED = Game.start(Rules(), "BFEB")
WON = STARTED.play("AAAA").play("BFEB")
ALONE, ENTRY = Kind(), Entry(challenge="c")


def test_only_a_challenge_forbids_hints_and_deleting():
    ALONE.require_hints()
    ALONE.require_deletable()
    with pytest.raises(NotAllowedInChallenge, match="hints"):
        ENTRY.require_hints()
    with pytest.raises(NotAllowedInChallenge, match="second try"):
        ENTRY.require_deletable()


@pytest.mark.parametrize(
    ("kind", "to_spectator", "shown"),
    [(ALONE, False, True), (ALONE, True, True), (ENTRY, False, True), (ENTRY, True, False)],
)
def test_a_code_shows_at_the_end_but_never_to_a_challenges_spectators(kind, to_spectator, shown):
    assert not shows_code(STARTED, kind, to_spectator=to_spectator)
    assert shows_code(WON, kind, to_spectator=to_spectator) is shown
    assert shows_guesses(kind, to_spectator=to_spectator) is shown


def test_the_commitment_is_the_sha256_of_salt_and_code():
    assert commitment(STARTED, "salt") == commitment(WON, "salt")
    assert (
        commitment(WON, "salt")
        == "d9ec327d0e202465fe00c300f44a9385ba5054514660d595daf8aea745b08749"
    )


@pytest.mark.parametrize(
    ("code", "player", "ranked"),
    [("BFEB", "host", False), ("BFEB", "guest", True), (None, "host", True)],
)
def test_whoever_chose_the_code_earns_no_rank(code, player, ranked):
    game, kind = Challenge.set("c", Rules(), "host", code).start_for(player)
    assert (placing(game.play(game.code), kind, player, 0, 1) is not None) is ranked


def test_only_a_win_in_a_challenge_is_placed():
    assert placing(WON, ENTRY, "p", 1_000, 3_999) == (2, 2, 3_999, "p")
    assert placing(WON, ALONE, "p", 0, 1) is placing(STARTED.resign(), ENTRY, "p", 0, 1) is None


def test_fewer_attempts_rank_first_then_less_time_then_the_earlier_win():
    placings = [
        placing(STARTED.play("BFEB"), ENTRY, "d", 0, 90_000),
        placing(WON, ENTRY, "c", 8_000, 9_000),
        placing(WON, ENTRY, "b", 0, 2_000),
        placing(WON, ENTRY, "a", 1_000, 3_000),
    ]
    assert sorted(placings) == placings


def test_statistics_count_fair_games_that_have_ended():
    board = Board(4, 6, True)
    (record,) = board_records(
        [
            Tally(board, ALONE, Status.WON, 5, 0, games=3),
            Tally(board, ENTRY, Status.WON, 1, 0, games=1),
            Tally(board, ALONE, Status.WON, 2, 1, games=10),
            Tally(board, ALONE, Status.RESIGNED, 2, 0, games=100),
            Tally(board, ALONE, Status.IN_PROGRESS, 2, 1, games=1000),
            Tally(Board(5, 8, True), Kind(code_chosen=True), Status.WON, 1, 0, games=1),
        ]
    )
    assert (record, record.average_attempts) == ((board, 114, 14, 10, {1: 1, 5: 3}), 4)
