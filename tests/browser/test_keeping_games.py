"""No game is stranded, and no player forgotten."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.clocked_server import serving_with_a_clock
from tests.harness.server import Server, free_port


@pytest.fixture
def in_los_angeles(visit, new_database):
    """A visitor, and a function that sets both their clock and the server's."""
    with serving_with_a_clock(new_database("sqlite")) as server:
        me = visit(server=server, timezone_id="America/Los_Angeles")

        def set_time(time):
            server.clock.set(time)
            me.page.clock.set_fixed_time(time)

        yield me, set_time
        me.page.goto("about:blank")


def test_an_open_game_can_be_resumed_after_a_new_game_or_the_daily(visit):
    me = visit()
    me.rig("BFEB")
    me.play("AAAA", "BBBB")
    me.start("Super", "5 pegs, 8 colors")
    me.follow("Daily", "Daily")
    me.play(me.newest("code"))
    me.button("Play again").click()
    expect(me.page.locator("#title")).to_have_text("Your game")
    me.resume("Open, 2 attempts made")
    me.play("BFEB")
    me.resume(re.compile("Daily .* Solved in 1"))
    expect(me.page.locator(".chart")).to_be_visible()


def test_the_daily_is_that_of_the_local_date(in_los_angeles):
    me, set_time = in_los_angeles
    for time, streak, wait in [
        ("2026-06-08T09:00-07:00", 1, "(15 hr 0|14 hr 59) min"),
        ("2026-06-09T18:00-07:00", 2, "(6 hr 0|5 hr 59) min"),
    ]:
        set_time(time)
        me.follow("Daily", f"Daily Jun {time[9]}, 2026")
        me.play(me.newest("code"))
        expect(me.page.locator("#daily")).to_have_text(re.compile(f"Next daily in {wait}."))
        expect(me.figure("Daily streak")).to_have_text(f"Daily streak{streak}")
    set_time("2026-06-20T09:00-07:00")
    me.menu("Stats")
    me.sees("Daily streak0Best streak2", "dialog")


def test_a_daily_left_over_midnight_is_offered_on_the_home_page(in_los_angeles):
    me, set_time = in_los_angeles
    set_time("2026-06-08T23:50-07:00")
    me.follow("Daily", "Daily")
    me.rig("BFEB")
    me.play("AAAA")
    set_time("2026-06-09T02:55-07:00")
    me.open(me.server.url).follow("Finish it", "Daily Jun 8, 2026")
    me.play("BFEB")
    expect(me.page.locator("#standings")).to_contain_text("3 hr 5 min")
    me.follow("Play today's daily", "Daily Jun 9, 2026")


def test_yesterdays_daily_is_offered_while_it_can_save_a_streak(in_los_angeles):
    me, set_time = in_los_angeles
    set_time("2026-06-08T09:00-07:00")
    me.follow("Daily", "Daily")
    me.play(me.newest("code"))
    set_time("2026-06-10T01:00-07:00")
    me.open().follow("Play it", "Daily Jun 9, 2026")
    me.play(me.newest("code"))
    expect(me.figure("Daily streak")).to_have_text("Daily streak2")


def test_each_tab_keeps_its_game_and_its_unsent_pegs(visit):
    one = visit()
    one.page.keyboard.type("ab")
    other = one.another_tab()
    other.start("Super", "5 pegs, 8 colors")
    other.page.keyboard.type("hgf")
    for tab, rules, pegs in [(one, "4 pegs, 6 colors", "AB"), (other, "5 pegs, 8 colors", "HGF")]:
        tab.page.reload()
        expect(tab.page.locator("#rules")).to_have_text(rules)
        expect(tab.row).to_have_text(pegs)


def test_a_player_is_back_when_their_database_is(visit, new_database):
    usual, port = new_database("sqlite"), free_port()
    with Server(usual, port=port) as server:
        me = visit(server=server)
        me.rig("BFEB")
        me.play("AAAA", "BBBB")
    with Server(new_database("sqlite"), port=port):
        me.page.reload()
        me.button("Go on as a new player").click()
        expect(me.page.locator("#title")).to_have_text("Your game")
    with Server(usual, port=port):
        me.page.reload()
        me.page.get_by_role("button", name="Go on as Player").click()
        expect(me.played).to_have_count(2)
        me.play("BFEB")
        expect(me.page.locator(".chart")).to_be_visible()
    me.forgive("401", "404", "ERR_")


def test_after_an_erasure_a_second_tab_on_the_daily_plays_it_anew(visit, sqlite_api):
    me = visit("#challenge=daily", player=(ada := sqlite_api.new_player()))
    me.forgive("401", "404")
    me.play("AAAA")
    other = me.another_tab("#games")
    sqlite_api.delete("/players/me", headers=ada)
    other.come_back().button("Go on as a new player").click()
    expect(other.title).to_have_text("My games")
    me.page.get_by_role("button", name="Go on as Player").click()
    me.follow("Daily", "Daily")
    expect(me.played).to_have_count(0)
    me.play("ABCD")
