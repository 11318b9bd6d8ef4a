"""A league in the daily, from the link to the table."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.clocked_server import serving_with_a_clock
from tests.browser.visitor import USUAL_PHONE
from tests.helpers import Api


@pytest.fixture
def clocked(new_database, visit):
    """The server, an API, a function that opens a page, and one that sets every clock."""
    visitors = []

    def open_page(url="", **options):
        visitors.append(visit(url, server=server, locale="en-GB", **options))
        return visitors[-1]

    def set_time(time):
        server.clock.set(time)
        for visitor in visitors:
            visitor.page.clock.set_fixed_time(time)

    with serving_with_a_clock(new_database("sqlite")) as server, Api(server.url) as api:
        yield api, open_page, set_time
        for visitor in visitors:
            visitor.page.goto("about:blank")


def rows(visitor):
    return visitor.come_back().page.locator(".league tbody tr")


def win(visitor, attempts):
    code = visitor.newest("code")
    visitor.play(*[miss for miss in ("AAAA", "BBBB", "CCCC") if miss != code][: attempts - 1], code)


def test_three_friends_in_two_zones_get_from_the_link_to_a_weeks_table(clocked):
    _, open_page, set_time = clocked
    set_time("2026-06-09T21:30Z")  # Tuesday, half an hour before midnight in Berlin.
    mia = open_page("#groups", timezone_id="Europe/Berlin", **USUAL_PHONE)
    mia.page.get_by_label("The group's name").fill("<b>Office</b>")
    mia.page.get_by_label("Your name").fill("Mia")
    mia.button("Make it").click()
    link = mia.copied_link()
    mia.button("Close").click()
    mia.follow("Play today's", "Daily 9 Jun 2026")
    win(mia, 3)

    bo, lee = (open_page(link, timezone_id=zone) for zone in ("Europe/Berlin", "America/New_York"))
    for friend, name in [(bo, "Bo"), (lee, "@everyone")]:
        expect(friend.title).to_have_text("<b>Office</b>")
        expect(rows(friend).first).to_have_text("1Mia·8·····8")
        friend.join(name)
        expect(friend.title).to_have_text("Daily 9 Jun 2026")
    win(bo, 2)
    bo.sees("9 points<b>Office</b>: 1st of 3", "#points")
    mia.sees(re.compile("2nd of 3Bo9You8@everyone is playing"), "#friends")
    expect(lee.button("See their guesses")).to_have_count(0)
    mia.button("See their guesses").click()
    expect(mia.page.locator("dialog .played")).to_have_count(5)
    mia.check_usability()
    mia.button("Close").click()

    set_time("2026-06-09T22:30Z")  # Wednesday in Berlin, and still Tuesday in New York.
    win(lee, 1)
    lee.button("Share the table").click()
    lee.sees("copied", "#friends")
    assert "<b>Office</b>\n1. \uff20everyone: 10\n2. Bo: 9\n3. Mia: 8" in lee.clipboard()
    mia.come_back().follow("Play today's daily", "Daily 10 Jun 2026")
    win(mia, 1)
    for friend in (mia, lee):
        friend.follow("The week", "Office")
    expect(rows(mia)).to_have_text(["1Mia (you)·810····18", "2@everyone·10·····10", "3Bo·9·····9"])
    mia.check_usability()
    for friend, day in [(mia, "10"), (lee, "9")]:
        friend.button("Today").click()
        expect(friend.page.locator("#period")).to_contain_text(f" {day} Jun 2026")

    set_time("2026-06-15T13:00Z")
    bo.open(link)
    expect(rows(bo).first).to_have_text("\u2013@everyone·······0")
    bo.button("Earlier").click()
    bo.sees("Mia won, with 18 points", "#leader")
    with bo.page.expect_download() as download:
        bo.button("Spreadsheet").click()
    assert "'@everyone,,10" in download.value.path().read_text()


def test_the_owner_runs_the_group_and_every_open_page_follows(visit, sqlite_api):
    api, owner, member = sqlite_api, sqlite_api.new_player("Mia"), sqlite_api.new_player("Bo")
    address = f"#group={api.new_group(owner, owner, member)[8:]}"
    mia, bo = visit(address, player=owner), visit(address, player=member)
    mia.page.get_by_label("The group's name").fill("Renamed")
    mia.button("Rename").click()
    expect(bo.title).to_have_text("Renamed")
    bo.button("Leave").click()
    bo.button("Leave it").click()
    expect(mia.page.locator("#rules")).to_have_text("1 member")
    bo.button("Join").click()
    expect(bo.title).to_contain_text("Daily")
    bo.page.go_back()
    mia.page.get_by_label("New members may join").uncheck()
    mia.button("Remove Bo").click()
    mia.button("Remove").click()
    expect(bo.page.locator("#view")).to_contain_text("The owner lets no new members join.")
    bo.forgive("404")
    mia.forgive("404")
    mia.button("Delete").click()
    mia.button("Delete it").click()
    expect(bo.title).to_have_text("No such group")
    expect(mia.title).to_have_text("Groups")


def test_the_calendar_opens_any_day_and_says_that_a_late_game_does_not_count(clocked):
    api, open_page, set_time = clocked
    player = api.new_player()
    for date, attempts in [("2026-05-31", 0), ("2026-06-02", 4)]:
        set_time(f"{date}T12:00Z")
        api.play_daily(player, attempts)
    set_time("2026-06-10T12:00Z")
    me = open_page("#calendar", player=player, timezone_id="UTC", **USUAL_PHONE)

    def day(text):
        return me.page.get_by_role("button", name=re.compile(text))

    expect(day(" 11 Jun")).to_be_disabled()
    me.check_usability()
    day(" 3 Jun 2026: Not played").click()
    me.sees("This daily's date has passed, so it gives no points")
    win(me, 1)
    me.sees("Too late for points")
    me.follow("Calendar", "Your dailies")
    expect(day(" 3 Jun 2026: Solved in 1, late")).to_be_visible()
    me.sees("7 points this month.")
    me.button("Earlier").click()
    day("31 May 2026: Not solved").click()
    expect(me.page.locator("#outcome")).to_contain_text("Given up")
