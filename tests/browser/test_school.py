"""Who is who on a shared tablet, news on every screen, and tabs that keep quiet."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from bench.student import Student
from tests.browser.visitor import USUAL_PHONE
from tests.harness.server import wait_for
from tests.helpers import sql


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


def test_the_school_benchmark_sends_every_kind_of_request_that_the_page_does(visit, sqlite_api):
    api, host, sent = sqlite_api, sqlite_api.new_player(), set()
    contest = api.new_challenge(host, rounds=2, waiting=True, max_attempts=10)
    code = api.join_code(contest, host)
    model, me = Student(str(api.base_url), "127.0.0.1", 1, thinking=0), visit("#join")
    me.page.on("request", lambda one: sent.add((one.method, one.url.split("/", 3)[3])))

    async def take_part():
        await model.join(code, "Model")
        await model.play(rounds=2)
        model.leave()

    def won():
        return sum(row["won"] for row in api.every_item(f"/challenges/{contest}/standings"))

    with ThreadPoolExecutor() as threads:
        modelled = threads.submit(asyncio.run, take_part())
        me.page.evaluate("localStorage.clear()")
        me.open(f"#join={code}").join("Ada")
        me.sees("2 here")
        api.change_challenge(contest, host, waiting=False)
        expect(me.row).to_be_visible()
        wait_for(lambda: won() == 2)
        ada = next(
            row for row in api.every_item(f"/challenges/{contest}/games", host) if not row["code"]
        )
        query = "SELECT code FROM games WHERE player_id = :id"
        me.play(sql(me.server.database_url, query, id=ada["player_id"])[0][0])
        me.link("Rounds and standings").click()
        api.close_challenge(contest, host)
        me.sees("With luck taken out", "#place")
        modelled.result()

    def kinds(requests):
        return {(how, re.sub(r"\w{32}|\?.*|^/", "", path)) for how, path, *_ in requests}

    assert kinds(sent) <= kinds(model.sent)
