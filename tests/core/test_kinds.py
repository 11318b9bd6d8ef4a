"""What depends on the kind of a game."""

import pytest

from mastermind_core import Game, Rules, Status
from mastermind_core.challenges import InChallenge
from mastermind_core.duels import InDuel
from mastermind_core.errors import NotAllowedInChallenge, NotAllowedInDuel
from mastermind_core.kinds import Kind, commitment, shows_code, shows_guesses
from mastermind_core.statistics import BoardShape, Tally, board_records

STARTED = Game.start(Rules(), "BFEB")
WON = STARTED.play("AAAA").play("BFEB")
ALONE, ENTRY = Kind(), InChallenge(challenge="c")


def test_a_challenge_and_a_duel_forbid_hints_and_deleting():
    ALONE.require_hints()
    ALONE.require_deletable()
    with pytest.raises(NotAllowedInChallenge, match="hints"):
        ENTRY.require_hints()
    with pytest.raises(NotAllowedInChallenge, match="second try"):
        ENTRY.require_deletable()
    for refused in (InDuel(duel="d").require_hints, InDuel(duel="d").require_deletable):
        with pytest.raises(NotAllowedInDuel):
            refused()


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


def test_statistics_count_fair_games_that_have_ended():
    board = BoardShape(4, 6, True)
    (record,) = board_records(
        [
            Tally(board, ALONE, Status.WON, 5, 0, games=3),
            Tally(board, ENTRY, Status.WON, 1, 0, games=1),
            Tally(board, ALONE, Status.WON, 2, 1, games=10),
            Tally(board, ALONE, Status.RESIGNED, 2, 0, games=100),
            Tally(board, ALONE, Status.IN_PROGRESS, 2, 1, games=1000),
            Tally(BoardShape(5, 8, True), Kind(code_chosen=True), Status.WON, 1, 0, games=1),
        ]
    )
    assert (record, record.average_attempts) == ((board, 114, 14, 10, {1: 1, 5: 3}), 4)
