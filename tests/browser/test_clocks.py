"""Clocks, and the computer."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.helpers import sql


def take_away(me, seconds):
    """From the newest timed game, as if it had begun that much earlier."""
    earlier = "created_at = created_at - :gone, deadline = deadline - :gone"
    newest = "SELECT max(number) FROM games WHERE deadline > 0"
    change = f"UPDATE games SET {earlier} WHERE number = ({newest})"
    sql(me.server.database_url, change, gone=seconds * 10**6)


def test_a_board_counts_down_by_the_servers_time_warns_once_and_runs_out(visit):
    me = visit()
    me.page.clock.install(time=datetime.now(UTC) + timedelta(hours=3))
    me.button("New game").click()
    me.page.get_by_label("Clock").select_option("10 minutes for the game")
    me.button("Start").click()
    timer, spoken = me.page.get_by_role("timer"), me.page.locator("#announcer")
    expect(timer).to_have_text(re.compile("Time left: (9|10) min"))
    take_away(me, 545)
    expect(me.come_back().page.locator(".countdown.near")).to_be_visible()
    expect(spoken).to_contain_text("Time left")
    warning = spoken.text_content()
    expect(timer).not_to_have_text(warning)
    assert spoken.text_content() == warning
    me.check_usability()
    take_away(me, 60)
    me.sees("Out of time. The code was", "#outcome")
    me.button("Play again").click()
    expect(timer).to_have_text(re.compile("Time left: (9|10) min"))


@pytest.mark.slow
def test_the_computer_is_one_tap_away_and_a_duel_says_who_ran_out(visit):
    me = visit(**PHONE)
    me.button("Duel").tap()
    expect(me.button("Start")).to_be_in_viewport(ratio=1)
    me.page.get_by_label("Clock").select_option("3 minutes for the game")
    me.check_usability()
    me.button("Start").tap()
    me.sees("Computer (medium): no guess yet")
    take_away(me, 180)
    me.sees("Computer (medium) wonYou ran out of time.", "#result")
    me.button("Rematch").tap()
    me.button("Play").tap()
    expect(me.row).to_be_visible()
    me.play("ABCD")
    expect(me.page.locator(".watched .played").first).to_be_attached()


def test_opening_a_timed_challenges_link_starts_no_clock(visit, sqlite_api):
    contest = sqlite_api.new_challenge(sqlite_api.new_player(), guess_time_limit=120)
    me = visit(f"#challenge={contest}")
    me.sees("2 minutes for each guess", "#rules")
    me.button("Play round 1").click()
    expect(me.page.get_by_role("timer")).to_be_visible()
