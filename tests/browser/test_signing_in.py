"""A link works once, signing out works, and the page never changes player unasked."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.helpers import ADMIN
from tests.test_docs import run_example

SIGNED_OUT = "This device is signed out"


@pytest.fixture
def ada(sqlite_api):
    """A player with a game that has begun."""
    player = sqlite_api.new_player("Ada")
    sqlite_api.guess(sqlite_api.new_game(player), "AAAA", player)
    return player


@pytest.fixture
def device(visit):
    def open_page(*arguments, **options):
        me = visit(*arguments, **options)
        me.forgive("401")
        return me

    return open_page


def in_account(me, *buttons):
    me.page.keyboard.press("Escape")
    for name in ("Account", *buttons):
        me.button(name).click()


def new_link(me):
    in_account(me, "Sign in on another device")
    expect(me.page.get_by_role("img", name="QR code")).to_be_visible()
    link = me.copied_link()
    me.page.keyboard.press("Escape")
    return link


def test_a_link_works_once_and_its_device_can_be_signed_out(device, ada):
    phone, laptop = device(player=ada), device()  # The laptop has only an empty first game.
    link = new_link(phone)
    phone.another_tab(link).sees("still good for another device")
    laptop.open(link).sees("You now play here as Ada")
    assert "link" not in laptop.page.url
    laptop.button("Play").click()
    expect(laptop.played).to_have_count(1)
    expect(device(link).title).to_have_text("This link does not work")

    unused = new_link(phone)
    in_account(phone, "Sign out other devices", "Sign them out")
    phone.sees("Your other devices are signed out", "#name-status")
    laptop.sees(SIGNED_OUT)  # And it has not fallen back to its first player.
    laptop.check_usability()
    expect(laptop.open(unused).title).to_have_text("This link does not work")
    phone.page.keyboard.press("Escape")
    phone.play("BBBB")


def test_of_two_browsers_that_open_one_link_together_one_gets_in(device, ada):
    link, held = new_link(device(player=ada)), []
    browsers = [device(), device()]
    for one in browsers:
        one.page.route("**/players/me/tokens**", lambda route: held.append(route))
        with one.page.expect_request("**/players/me/tokens**"):
            one.page.goto(link)
    one.page.wait_for_timeout(50)
    replies = [route.fetch() for route in held]  # Both are answered before either hears back.
    for route, reply in zip(held, replies, strict=True):
        route.fulfill(response=reply)
    browsers[0].sees("You now play here as Ada")
    expect(browsers[1].title).to_have_text("This link does not work")


def test_a_link_whose_reply_was_lost_still_signs_that_browser_in(device, ada):
    link, laptop = new_link(device(player=ada)), device()
    laptop.forgive("ERR_FAILED")
    laptop.page.route("**/tokens/exchange", lambda route: (route.fetch(), route.abort()))
    with laptop.page.expect_event("requestfailed"):
        laptop.page.goto(link)
    laptop.another_tab(link).sees("You now play here as Ada")


def test_the_manuals_recipe_gives_a_host_a_link_to_their_contest(device, shared_server):
    said = run_example("docs/contests.md", "sh", "echo", shared_server("sqlite").url)
    host = device(link := re.search(r"http\S+", said)[0])
    host.button("Open the contest").click()
    host.sees("You are the host")
    assert re.search(r"token: (\w+)", said)[1] not in link


def test_a_shared_computer_asks_before_it_changes_player(device, ada, sqlite_api):
    bo = sqlite_api.new_player(long_name := "W" * 40)
    sqlite_api.new_challenge(bo)
    shared, link = device(player=bo, **PHONE), new_link(device(player=ada))
    shared.open(link).sees("Sign in as Ada?")
    shared.page.reload()
    shared.sees("Sign in as Ada?")
    shared.check_width()
    shared.button(f"Stay {long_name}").click()
    expect(shared.title).to_have_text("Your game")
    shared.open(link).button("Switch to Ada").click()
    shared.button("Play").click()
    expect(shared.played).to_have_count(1)
    sqlite_api.delete(f"/players/{sqlite_api.id_of(ada)}", headers=ADMIN)
    shared.sees(SIGNED_OUT)
    shared.page.reload()
    shared.button(f"Go on as {long_name}").click()
    expect(shared.title).to_have_text("Your game")
    shared.forgive("404")


def test_signing_out_warns_when_no_other_way_in_is_left(device, ada, sqlite_api):
    me = device(player=ada)
    new_link(me)  # It lasts only a day, so it is no way back in.
    in_account(me, "Sign out of this device")
    expect(me.page.get_by_text("This is your only way in")).to_be_visible()
    me.button("Sign out").click()
    expect(me.title).to_have_text(SIGNED_OUT)
    assert sqlite_api.get("/players/me", headers=ada).status_code == 401
    me.button("Go on as a new player").click()
    expect(me.title).to_have_text("Your game")
    expect(me.played).to_have_count(0)


def test_a_host_keeps_a_link_that_leads_back_to_their_contest(device, ada, sqlite_api):
    host = device(f"#contest={sqlite_api.new_challenge(ada, name='7b')}", player=ada)
    host.button("Get a link to keep").click()
    later = device(host.copied_link())
    later.button("Open the contest").click()
    later.sees("You are the host")
