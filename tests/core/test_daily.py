from datetime import UTC, date, datetime, time, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind_core import daily

at = datetime.fromisoformat


def wins(*days):
    return {date(2026, 6, day): at(f"2026-06-{day:02}T12:00Z") for day in days}


def test_daily_means_today_in_utc():
    assert daily.resolve("daily", at("2026-06-10T23:30-05:00")) == "daily-2026-06-11"


@pytest.mark.parametrize("text", ["daily-2026-02-30", "daily-20260101", "daily-2026-1-1", None])
def test_a_date_has_one_spelling(text):
    assert daily.date_of(text) is None


def test_a_date_opens_when_it_begins_in_kiribati():
    assert not daily.is_open(date(2026, 6, 11), at("2026-06-10T09:59:59Z"))
    assert daily.is_open(date(2026, 6, 11), at("2026-06-10T10:00Z"))
    assert not daily.is_open(date(2025, 12, 31), at("2026-06-10T10:00Z"))


@pytest.mark.parametrize(
    ("days", "length"),
    [((), 0), ((8, 9, 10), 3), ((8, 9), 2), ((7, 8), 0), ((6, 7, 9, 10), 2), ((9, 10, 11), 3)],
)
def test_a_streak_counts_back_from_the_latest_win(days, length):
    assert daily.streak(wins(*days), at("2026-06-10T15:00Z")) == length


@pytest.mark.parametrize(
    ("days", "now", "length"),
    [
        ((7, 8), "2026-06-09T18:00-07:00", 2),
        ((7, 8), "2026-06-10T11:59Z", 2),
        ((7, 8), "2026-06-10T12:00Z", 0),
        ((7, 8, 10), "2026-06-10T11:59Z", 1),
    ],
)
def test_a_streak_stands_while_the_next_daily_can_extend_it(days, now, length):
    won = {day: min(won_at, at(now)) for day, won_at in wins(*days).items()}
    assert daily.streak(won, at(now)) == length


@pytest.mark.parametrize(("won", "length"), [("2026-06-10T11:59Z", 3), ("2026-06-10T12:00Z", 1)])
def test_a_win_counts_while_its_date_lasts_somewhere(won, length):
    late = {**wins(8, 10), date(2026, 6, 9): at(won)}
    assert daily.streak(late, at("2026-06-10T15:00Z")) == length


@given(
    quarter_hours=st.integers(-12 * 4, 14 * 4),
    days=st.lists(st.tuples(st.sampled_from(["won", "won", "failed", "skipped"]), st.times())),
)
def test_in_every_zone_the_streak_is_what_its_player_would_count(quarter_hours, days):
    zone = timezone(timedelta(minutes=15 * quarter_hours))
    results, run, shown, best, deadline = {}, 0, 0, 0, None
    for number, (outcome, hour) in enumerate(days):
        day = date(2026, 1, 1) + timedelta(days=number)
        now = datetime.combine(day, hour, zone)
        if outcome != "skipped":
            results[day] = now if outcome == "won" else None
        if outcome == "won":
            shown = run = run + 1
            # The next date ends everywhere at noon UTC of the day after it.
            deadline = datetime.combine(day + timedelta(days=2), time(12), UTC)
        else:
            if (outcome == "failed" and run) or (deadline and now >= deadline):
                shown = 0
            run = 0
        best = max(best, run)
        assert (daily.streak(results, now), daily.best_streak(results)) == (shown, best)


def test_a_skipped_daily_that_is_still_won_in_time_joins_two_runs():
    now = at("2026-06-10T09:00+12:00")
    results = {**wins(7, 8), date(2026, 6, 10): now}
    assert daily.streak(results, now) == 1
    assert daily.streak(results | {date(2026, 6, 9): now}, now) == 4
