from datetime import date, datetime

import pytest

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
def test_a_streak_runs_up_to_today_or_yesterday(days, length):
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
    won = {day: min(time, at(now)) for day, time in wins(*days).items()}
    assert daily.streak(won, at(now)) == length


@pytest.mark.parametrize(("won", "length"), [("2026-06-10T11:59Z", 3), ("2026-06-10T12:00Z", 1)])
def test_a_win_counts_while_its_date_lasts_somewhere(won, length):
    late = {**wins(8, 10), date(2026, 6, 9): at(won)}
    assert daily.streak(late, at("2026-06-10T15:00Z")) == length
