"""The rules of a contest. Times are in microseconds."""

import pytest

from mastermind_core import Game, GameOver, InvalidRules, Rules
from mastermind_core.challenges import Challenge
from mastermind_core.errors import (
    ChallengeClosed,
    ChallengeNotJoinable,
    ChallengeNotStarted,
    NotAllowedInChallenge,
    RemovedFromChallenge,
)
from mastermind_core.standings import Entrant, Totals, shared_ranks

LARGE = Rules(12, 26)  # No two draws agree by chance.
STARTED = Game.start(Rules(max_attempts=2), "BFEB")
WON, LOST = STARTED.play("AAAA").play("BFEB"), STARTED.play("AAAA").play("AAAA")
OPEN = Challenge.create("c", STARTED.rules, "host", "BFEB")
CLOSING = OPEN.schedule(0, closes_at=100)


def codes(challenge, player):
    return [challenge.start(challenge.newcomer(player, "Ada"), n, 0)[0].code for n in (1, 2, 3)]


def entrant(*totals):
    return Entrant("c", "p", totals=Totals(*totals))


def test_rounds_differ_and_all_players_get_the_same_ones():
    challenge = Challenge.create("c", LARGE, "host", None, rounds=3, same_codes=True)
    assert codes(challenge, "ada") == codes(challenge, "bo")
    other = Challenge.create("c", LARGE, "host", None, rounds=3)
    assert len({*codes(challenge, "ada"), *codes(other, "ada")}) == 6


def test_without_same_codes_no_two_games_share_one():
    challenge = Challenge.create("c", LARGE, "host", None, rounds=3, same_codes=False)
    assert len({*codes(challenge, "ada"), *codes(challenge, "bo")}) == 6


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ({"rounds": 0}, "rounds"),
        ({"rounds": 1001}, "rounds"),
        ({"rounds": 2}, "code"),
        ({"same_codes": False}, "same_codes"),
    ],
)
def test_a_chosen_code_serves_one_round_for_everyone(asked, field):
    with pytest.raises(InvalidRules) as refusal:
        Challenge.create("c", Rules(), "host", "BFEB", **asked)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("code", "player", "ranked"),
    [("BFEB", "host", False), ("BFEB", "guest", True), (None, "host", True)],
)
def test_whoever_chose_the_code_earns_no_rank(code, player, ranked):
    newcomer = Challenge.create("c", Rules(), "host", code).newcomer(player, "Ada")
    winner = newcomer.recount(Totals(), OPEN.totals_of(WON, 0, 1), rounds=1, now=1)
    assert (winner.rank_key is not None, winner.won_at is not None) == (ranked, ranked)


def test_only_a_win_adds_attempts_and_time():
    assert OPEN.totals_of(WON, 1_000, 3_999) == Totals(1, 1, 1, 2, 2)
    assert OPEN.totals_of(LOST, 0, 5000) == OPEN.totals_of(STARTED.resign(), 0, 1) == Totals(1, 1)
    assert OPEN.totals_of(STARTED.play("AAAA"), 0, 5000) == Totals(1)


def test_a_round_resigned_after_the_closing_was_not_played():
    assert CLOSING.totals_of(STARTED.resign(), 0, CLOSING.time_of_move(99)).played == 1
    assert CLOSING.totals_of(STARTED.resign(), 0, CLOSING.time_of_move(100)).played == 0


def test_a_closing_by_hand_binds_a_server_whose_clock_is_slow():
    closed = OPEN.schedule(100, closes_at=0)
    assert (closed.closes_at, closed.is_closed(50), CLOSING.is_closed(50)) == (100, True, False)
    assert closed.totals_of(STARTED.resign(), 0, closed.time_of_move(50)).played == 0


def test_more_wins_come_first_then_fewer_attempts_and_time_plays_no_part():
    ranked = [entrant(1000, 1000, 1000, 10**6), entrant(999, 999, 999, 999), entrant(9, 9, 1, 3)]
    ranked += [entrant(1, 1, 1, 4), entrant(1)]
    standings = [one.rank_key for one in ranked]
    assert sorted(set(standings)) == standings
    assert entrant(2, 2, 1, 4, 9999).rank_key == entrant(1, 1, 1, 4, 0).rank_key


def test_equals_share_a_rank_on_any_page():
    assert list(shared_ranks([5, 5, 6, 7, 7, 8])) == [1, 1, 3, 4, 4, 6]
    assert list(shared_ranks([7, 8], better=3, equal=1)) == [4, 6]


def test_the_leaderboard_takes_those_who_won_every_round():
    win = OPEN.totals_of(WON, 0, 1000)
    one = entrant().recount(Totals(), win, rounds=2, now=5)
    both = one.recount(Totals(), win, rounds=2, now=7)
    assert (one.won_at, both.won_at, both.totals) == (None, 7, Totals(2, 2, 2, 4, 2))
    assert both.recount(win, Totals(), rounds=2, now=9) == one
    assert (both.remove().won_at, both.remove().rank_key) == (None, None)


def test_a_guess_is_refused_for_removal_then_the_games_end_then_the_closing():
    for who, game, refusal in [
        (entrant().remove(), WON, RemovedFromChallenge),
        (entrant(), WON, GameOver),
        (entrant(), STARTED, ChallengeClosed),
    ]:
        with pytest.raises(refusal):
            CLOSING.require_guess(who, game, 100)


def test_joinable_false_stops_only_new_players():
    shut = OPEN.change(None, False, None)
    assert shut.start(entrant(1), 1, 0)[0].code == "BFEB"
    with pytest.raises(ChallengeNotJoinable):
        shut.start(entrant(), 1, 0)


def test_a_host_sees_guesses_unless_they_could_use_them_to_play():
    drawn = Challenge.create("c", Rules(), "host", None).schedule(0, 100)
    own = Challenge.create("c", Rules(), "host", None, same_codes=False)
    assert (drawn.host_sees_play(99), drawn.host_sees_play(100)) == (False, True)
    assert (OPEN.host_sees_play(0), own.host_sees_play(0)) == (True, True)


def reopened(challenge):
    return challenge.schedule(100, None, closed=True).schedule(200, None, closed=False)


def test_a_reopening_counts_late_rounds_as_played_once():
    again = reopened(OPEN)
    counted = again.bring_up_to_date(entrant(3, 1, 0, 0, 0, 2))
    assert (counted.totals, counted.reopened_at) == (Totals(3, 3), 200)
    twice = again.schedule(300, None, closed=True).schedule(400, None, closed=False)
    assert twice.bring_up_to_date(counted).totals == Totals(3, 3)


def test_a_round_that_ends_after_a_second_closing_is_late_until_a_second_reopening():
    closed = reopened(OPEN).schedule(300, None, closed=True)
    late = closed.totals_of(STARTED.resign(), 0, closed.time_of_move(300))
    counted = closed.bring_up_to_date(closed.newcomer("p", "Ada").recount(Totals(), late, 1, 300))
    assert counted.totals == Totals(started=1, late=1)


@pytest.mark.parametrize(
    ("player", "same_codes", "ranked"),
    [("host", True, False), ("host", False, True), ("p", True, True)],
)
def test_a_reopening_unranks_only_a_host_who_was_shown_the_codes(player, same_codes, ranked):
    drawn = Challenge.create("c", Rules(), "host", None, same_codes=same_codes)
    winner = drawn.newcomer(player, "Ada").recount(Totals(), drawn.totals_of(WON, 0, 1), 1, now=5)
    after = reopened(drawn).bring_up_to_date(winner)
    assert (after.rank_key is not None, after.won_at) == (ranked, 5 if ranked else None)


def test_only_closed_can_reopen_and_it_must_agree_with_the_time():
    with pytest.raises(ChallengeClosed):
        CLOSING.schedule(100, closes_at=200)
    for closes_at, closed in [(200, True), (50, False)]:
        with pytest.raises(InvalidRules, match="disagrees"):
            CLOSING.schedule(100, closes_at, closed)
    assert CLOSING.schedule(50, None, closed=False) == OPEN


def test_a_removed_winner_gets_their_place_back():
    winner = entrant().recount(Totals(), OPEN.totals_of(WON, 0, 1), rounds=1, now=5)
    assert winner.remove().restore(1, last_played_at=5) == winner.enter()


def test_a_waiting_challenge_admits_players_and_starts_no_round():
    waiting = Challenge.create("c", Rules(), "host", None, waiting=True, same_codes=True)
    entrant = waiting.admit(waiting.newcomer("p", "Ada"), 0)
    with pytest.raises(ChallengeNotStarted):
        waiting.start(entrant, 1, 0)
    started = waiting.set_waiting(None).set_waiting(False)
    assert started.start(entrant, 1, 0)[0].code == waiting.code
    with pytest.raises(NotAllowedInChallenge):
        started.set_waiting(True)
