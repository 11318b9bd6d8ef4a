from mastermind_core.fair_ranking import FairScore, Win, rank_ranges


def ranges(*players):
    return list(rank_ranges([FairScore.of([Win(4, mark) for mark in marks]) for marks in players]))


def test_a_place_is_clear_only_against_those_who_are_clearly_better_or_worse():
    steady = ([mark] * 5 for mark in (4.0, 4.6, 4.9, 5.2))
    assert ranges(*steady) == [(1, 1), (2, 3), (2, 4), (3, 4)]


def test_more_wins_are_clear_and_one_win_tells_nothing():
    assert ranges([9, 9], [3], [9], [], []) == [(1, 1), (2, 3), (2, 3), (4, 4), (4, 4)]
