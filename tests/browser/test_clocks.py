"""Clocks, and the computer."""

import re
from datetime import UTC, datetime, timedelta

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
    me.menu("New game")
    me.page.get_by_label("Clock").select_option("10 minutes for the game")
    me.button("Start").click()
    timer, spoken = me.page.get_by_role("timer"), me.page.locator("#announcer")
    expect(timer).to_have_text(re.compile(r"Time left: (9:\d\d|10:00)"))
    take_away(me, 545)
    expect(me.come_back().page.locator(".countdown.near")).to_be_visible()
    expect(spoken).to_contain_text("Time left")
    warning = spoken.text_content()
    expect(timer).not_to_have_text(timer.text_content())
    assert spoken.text_content() == warning
    me.check_usability()
    take_away(me, 60)
    me.sees("Out of time. The code was", "#outcome")
    me.button("Play again").click()
    expect(timer).to_have_text(re.compile(r"Time left: (9:\d\d|10:00)"))
    me.open_my_games()
    me.sees(re.compile(r"Classic Open, 0 attempts made, (9|10) min \d+ sec left"))
    me.menu("New game")
    expect(me.page.get_by_label("Clock").locator(":checked")).to_have_text(
        "10 minutes for the game"
    )


def test_the_computer_is_one_tap_away_and_a_duel_says_who_ran_out(visit):
    me = visit(**PHONE)
    me.menu("Duel")
    expect(me.button("Start")).to_be_in_viewport(ratio=1)
    me.page.get_by_label("Clock").select_option("3 minutes for the game")
    me.check_usability()
    me.button("Start").tap()
    me.sees("Computer (Medium): no guess yet")
    take_away(me, 180)
    me.sees("Computer (Medium) wonYou ran out of time.", "#result")
    me.button("Rematch").click()  # A tap where Start just was would count as a double tap.
    me.button("Play").tap()
    expect(me.row).to_be_visible()
    me.play("ABCD")
    expect(me.page.locator(".watched .played").first).to_be_attached()


def test_opening_a_timed_challenges_link_starts_no_clock(visit, sqlite_api):
    contest = sqlite_api.new_challenge(sqlite_api.new_player(), guess_time_limit=120)
    me = visit(f"#challenge={contest}")
    me.sees("2 minutes for each guess", "#rules")
    me.join("Ada")
    me.page.locator("#rounds").get_by_role("button", name="Play").click()
    expect(me.page.get_by_role("timer")).to_be_visible()


def test_a_duel_lost_on_attempts_stays_so_when_the_losers_clock_runs_out(visit, sqlite_api):
    api, ada, bo = sqlite_api, sqlite_api.new_player("Ada"), sqlite_api.new_player("Bo")
    path, hers, his = api.new_duel(ada, bo, time_limit=600)
    api.play(hers, "CAFE", headers=ada), api.play(his, "AAAA", headers=bo)
    me = visit(f"#duel={path.split('/')[-1]}", player=bo)
    take_away(me, 600)
    me.sees("BFEB", "#board .secret")
    me.sees("Ada wonAda solved it in 1. You needed more attempts.", "#result")
    me.open_my_games()
    me.sees("Duel with Ada Lost")


def test_the_daily_and_a_closing_time_go_by_the_servers_clock(visit):
    me = visit("#games", timezone_id="UTC")
    me.page.clock.set_fixed_time((now := datetime.now(UTC)) + timedelta(days=3))
    me.page.reload()
    me.follow("Daily", "Daily")
    assert me.title.text_content() in {
        f"Daily {day:%b} {day.day}, {day.year}" for day in (now, datetime.now(UTC))
    }
    me.menu("Challenge")
    me.page.get_by_text("Make it a contest").click()
    me.page.get_by_label("Closes at").fill(f"{now + timedelta(days=1):%Y-%m-%dT%H:%M}")
    me.button("Open the lobby").click()
    me.sees("Not started", "#rules")
