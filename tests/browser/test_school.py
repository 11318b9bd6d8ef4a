"""Who is who on a shared tablet, news on every screen, and tabs that keep quiet."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import USUAL_PHONE


@pytest.fixture
def lobby(sqlite_api):
    """A contest that waits, its host, and its path."""
    host = sqlite_api.new_player("Teacher")
    contest = sqlite_api.new_challenge(host, name="7b", rounds=2, waiting=True)
    return contest, host, f"/challenges/{contest}"


def names(api, path):
    return sorted(row["name"] for row in api.every_item(f"{path}/standings"))


def test_a_shared_tablet_asks_who_is_joining_and_renames_nobody(visit, sqlite_api, lobby):
    api, (contest, host, path), bob = sqlite_api, lobby, sqlite_api.new_player("Bob")
    tablet = visit(f"#challenge={contest}&round=1", player=bob, **USUAL_PHONE)
    tablet.sees("Join this contest")
    tablet.check_usability()
    assert names(api, path) == []
    tablet.join("Bobby")
    tablet.sees("Are you Bob?", "dialog")
    tablet.button("Yes, I am Bob").click()
    tablet.sees("You are in, as Bobby.")
    tablet.open(f"#join={api.join_code(contest, host)}").join("Sam")
    tablet.button("No, I am Sam").click()
    tablet.sees("You are in, as Sam.")
    for step, name, button in [
        ("Change my name", "Samuel", "Save"),
        ("Not Samuel?", "bob", "Join"),
    ]:
        tablet.button(step).click()
        tablet.page.get_by_label("Your name", exact=True).fill(name)
        tablet.button(button).click()
        tablet.sees(f"You are in, as {name}.")
    assert names(api, path) == ["Samuel", "bob"]
    assert api.get("/players/me", headers=bob).json()["name"] == "Bob"


def test_a_forgotten_student_gets_their_rounds_back_in_two_taps(visit, sqlite_api, lobby):
    api, (contest, host, _), old = sqlite_api, lobby, sqlite_api.new_player("Sam")
    sam = visit(f"#challenge={contest}")
    sam.page.get_by_label("Your name").fill("Sam")  # The start comes while he is typing.
    api.change_challenge(contest, host, waiting=False)
    api.guess(api.new_game(old, challenge=contest), "AAAA", old)
    sam.sees("It has started")
    sam.button("Join").click()
    expect(sam.title).to_have_text("7b, round 1")
    teacher, tag = visit(f"#contest={contest}", player=host, **USUAL_PHONE), api.id_of(old)[:4]
    teacher.button(f"Games of Sam #{tag}").click()
    teacher.sees("Hand over to Sam #", "dialog")
    teacher.check_usability()
    teacher.page.get_by_role("button", name="Hand over to Sam").click()
    teacher.sees(re.compile(r"RemovedUndoSam #\w{4}"), "#host")
    sam.button("Play round 1").click()
    expect(sam.played).to_have_count(1)
    teacher.button("Games of Sam").click()
    teacher.page.get_by_label("Name in this contest").fill("Sam K.")
    teacher.button("Rename").click()
    teacher.sees("Sam K.", "#standings")


@pytest.mark.parametrize("has_stream", [True, False])
def test_news_reaches_another_screen_with_a_dialog_open(visit, sqlite_api, lobby, has_stream):
    api, (contest, host, path), ada = sqlite_api, lobby, sqlite_api.new_player("Ada")
    api.put(f"{path}/players/me", headers=ada)
    duel, *sides = api.new_duel(ada, host)
    for side, player in zip(sides, (ada, host), strict=True):
        api.resign(side, player)
    me, entry = visit("#games", player=ada), f"{path}/players/{api.id_of(ada)}"
    if not has_stream:
        me.page.route("**/news/events?*", lambda _: None)  # As a proxy that buffers does.
        me.page.reload()
    me.page.wait_for_function("() => localStorage['mastermind:/seen']?.includes('waiting')")
    me.button("Account").click()
    news = me.page.locator("dialog.news")
    stories = [
        ("The host has removed you", lambda: api.delete(entry, headers=host)),
        ("The host has let you back in", lambda: api.put(entry, headers=host)),
        ("Teacher wants a rematch", lambda: api.post(f"{duel}/rematch", headers=host)),
    ]
    for title, happen in stories if has_stream else ():
        happen()
        expect(news).to_contain_text(title)
        me.button("Later").click()
    api.change_challenge(contest, host, waiting=False)
    expect(me.page).to_have_title("● 7b has started")
    me.button("Play").click()
    expect(me.title).to_have_text("7b, round 1")
    me.open_my_games()
    api.close_challenge(contest, host)
    me.button("See the results").click()
    expect(me.page.locator("#rules")).to_contain_text("Closed")
    expect(me.page).to_have_title("Mastermind")


def test_a_student_who_is_let_back_in_after_the_start_gets_their_board(visit, sqlite_api, lobby):
    api, (contest, host, path), ada = sqlite_api, lobby, sqlite_api.new_player("Ada")
    api.delete(entry := f"{path}/players/{api.id_of(ada)}", headers=host)
    me = visit(f"#contest={contest}", player=ada)
    api.change_challenge(contest, host, waiting=False)
    me.sees("The host has removed you")
    api.put(entry, headers=host)
    expect(me.title).to_have_text("7b, round 1")


def test_idle_tabs_send_nothing_and_stay_true_while_a_class_is_busy(visit, sqlite_api, lobby):
    api, (contest, host, path), ada = sqlite_api, lobby, sqlite_api.new_player("Ada")
    running, closed = (api.new_challenge(host, rounds=2) for _ in range(2))
    for one in (contest, running, closed):
        api.put(f"/challenges/{one}/players/me", headers=ada)
    api.close_challenge(closed, host)
    api.new_game(ada), api.new_game(ada, challenge=running), api.new_game(ada, challenge="daily")
    duel = api.new_duel(ada, api.new_player())[0].rpartition("/")[2]
    addresses = [f"#contest={contest}", f"#challenge={running}&round=1", f"#contest={closed}"]
    tabs = [
        visit(one, player=ada) for one in (*addresses, "", "#games", f"#duel={duel}", "#puzzle")
    ]
    tabs[-1].page.wait_for_timeout(2500)  # Each reads once more when its stream begins.
    sent = []
    for tab in tabs:
        tab.page.on("request", lambda request: sent.append(request.url))
    for count in range(2, 5):
        classmate = api.new_player()
        api.put(f"{path}/players/me", headers=classmate)
        api.guess(api.new_game(classmate, challenge=running), "AAAA", classmate)
        expect(tabs[0].page.locator("#rounds")).to_contain_text(f"{count} here")
        tabs[0].page.wait_for_timeout(1200)
    assert len(sent) <= 2, sent  # Polling would have sent about thirty.
