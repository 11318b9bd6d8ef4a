"""A class, from the join code to the podium."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

from playwright.sync_api import expect

from bench import seed
from tests.browser.visitor import USUAL_PHONE

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
OFF_SCREEN = """() => [...document.querySelectorAll(".projector :is(li, p, img, a, button)")]
    .filter((node) => node.getBoundingClientRect().bottom > innerHeight).length"""
CUT_SHORT = """() => [...document.querySelectorAll(":is(.names, .podium) .name")]
    .filter((node) => node.scrollWidth > node.clientWidth).map((node) => node.textContent)"""


def test_a_class_gets_from_the_join_code_to_the_podium_over_plain_http(visit, shared_server):
    site = shared_server("sqlite").url.replace("127.0.0.1", "classroom.test")
    host = visit(f"{site}/#games", **PROJECTOR)
    assert host.page.evaluate("isSecureContext") is False
    host.menu("Challenge")
    host.set_code("BFEB")
    host.page.get_by_text("Make it a contest").click()
    expect(host.page.get_by_label("Rounds")).to_have_value("5")
    host.page.get_by_label("Rounds").fill("1")
    host.page.get_by_label("The same codes for all").check()
    host.button("Open the lobby").click()
    host.link("Projector").click()
    host.sees(f"Go to {site.removeprefix('http://')} and choose Join", ".projector")
    expect(host.page.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    code = host.page.locator("#join-code").text_content()

    first, second = visit(site, **USUAL_PHONE), visit(f"{site}/#join={code.replace(' ', '')}")
    first.link("Join").click()
    first.page.get_by_label("Join code").fill("1234")
    first.page.get_by_label("Your name").fill("Mia")
    first.button("Join").click()
    first.sees("No open contest has this code")
    first.forgive("404")
    first.page.get_by_label("Join code").fill(code)
    first.button("Join").click()
    first.sees("Waiting for the host to startYou are in, as Mia.")
    first.check_usability()
    second.page.get_by_label("Your name").fill("mia")
    second.button("Join").click()
    second.sees("Another player has your name", "#you-are")
    tagged = second.page.locator("#you-are b").text_content()
    host.sees(tagged, ".names")
    third = visit(f"{site}/#join={code.replace(' ', '')}")
    third.page.get_by_label("Your name").fill("Sam")
    third.page.keyboard.press("Enter")
    host.sees("3 here")
    host.check_usability()

    host.button("Start").click()
    for student, guesses in [(first, ["AAAA", "BFEB"]), (second, ["AABC", "ACAD", "BFEB"])]:
        expect(student.row).to_be_visible()
        student.play(*guesses)
    expect(third.row).to_be_visible()
    host.sees("2 of 3 have finished")
    host.button("Close now").click()
    host.button("Close it").click()
    steps = host.page.locator(".podium li")
    expect(steps).to_have_text([re.compile("Mia #.*1 win in 2"), re.compile(f"{tagged}.*in 3")])
    host.check_usability()
    third.sees("This round is kept", "#shut-out")
    third.sees("No code cracked this time", "#place")
    second.sees("You came 2nd", "#place")

    first.come_back().link("See the standings").click()
    first.sees(re.compile("So you were lucky. With luck taken out, you are 2nd of 3"), "#fair")
    first.sees("You won!1 win in 2 attempts, among 3 players.", "#place")
    first.open_my_games()
    first.sees("Challenges that you enteredContest Closed")
    host.link("Host's page").click()
    host.button("Fair ranking").click()
    expect(host.page.locator("#standings tbody tr").first).to_contain_text(f"1 1 to 2{tagged}")
    host.sees("1st place is too close to call between", "#verdict")
    with host.page.expect_download() as download:
        host.button("Spreadsheet").click()
    assert "expected_attempts" in Path(download.value.path()).read_text("utf-8-sig")
    host.check_usability()


def test_on_localhost_the_host_is_told_and_hidden_standings_show_no_name(visit, sqlite_api):
    api, host, ada = sqlite_api, sqlite_api.new_player(), sqlite_api.new_player("Ada")
    contest = api.new_challenge(host, waiting=True, hide_standings=True)
    api.put(f"/challenges/{contest}/players/me", headers=api.new_player("Ada"))
    student = visit(f"#challenge={contest}", player=ada)
    student.button("Join").click()
    student.sees(f"so you are listed as Ada #{api.id_of(ada)[:4]}.", "#you-are")
    projector = visit(f"#standings={contest}", player=host, **PROJECTOR)
    projector.sees("Others cannot use this page's address")
    projector.page.get_by_label("The address that it printed").fill("http://192.168.1.20:8000/")
    projector.button("Use it").click()
    projector.sees("Go to 192.168.1.20:8000 and choose Join")
    projector.sees("2 players", "#standings")
    expect(projector.page.locator("#view")).not_to_contain_text("Ada")


def test_the_projector_shows_all_of_three_hundred_page_by_page(visit, shared_server):
    url = shared_server("sqlite").database_url
    contest = seed.contest(url, seed.new_players(url, 300), rounds=1)
    me, seen = visit("#games", **PROJECTOR), set()
    me.page.clock.install()
    me.page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=10))
    me.open(f"?#standings={contest}").stop_polling()
    for _ in range(8):
        seen |= set(
            me.page.locator(".lanes li").evaluate_all("rows => rows.map(r => r.dataset.key)")
        )
        assert me.page.evaluate(OFF_SCREEN) == 0
        me.page.clock.fast_forward(6000)
    assert len(seen) == 300


def test_the_lobby_and_the_podium_show_ordinary_names_whole(visit, sqlite_api):
    api, host = sqlite_api, sqlite_api.new_player()
    contest = api.new_challenge(host, code="BFEB", waiting=True)
    names = ["Alexandra", "Alexandra", "Maximilian Wagner", "山田 太郎", "Bo", "W" * 40]
    players = [api.new_player(name) for name in [*names, *(f"Student {n}" for n in range(40))]]
    for player in players:
        api.put(f"/challenges/{contest}/players/me", headers=player)
    me, seen = visit("#games", player=host, **PROJECTOR), set()
    me.page.clock.install()
    me.page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=10))
    me.open(f"?#standings={contest}").stop_polling()
    for _ in range(2):
        seen |= set(me.page.locator(".names li").all_text_contents())
        assert set(me.page.evaluate(CUT_SHORT)) <= {"W" * 40}
        last, foot = (me.page.locator(part).last.bounding_box() for part in (".names li", ".foot"))
        assert last["y"] + last["height"] <= foot["y"]
        me.page.clock.fast_forward(6000)
    assert len(seen) == len(players)

    api.change_challenge(contest, host, waiting=False)
    for player in players[:3]:
        api.play(api.new_game(player, challenge=contest), "BFEB", headers=player)
    api.close_challenge(contest, host)
    me.sees("Maximilian Wagner", ".podium")
    assert set(me.page.evaluate(CUT_SHORT)) <= {"W" * 40}


def test_on_a_phone_the_qr_code_does_not_cover_the_join_code(visit, sqlite_api):
    contest = sqlite_api.new_challenge(host := sqlite_api.new_player(), waiting=True)
    for address in (f"#standings={contest}", f"#contest={contest}"):
        code = visit(address, player=host, **USUAL_PHONE).page.locator("#join-code")
        assert code.evaluate("code => code.scrollWidth <= code.clientWidth"), address


def test_on_a_phone_neither_ranking_breaks_an_ordinary_name_in_two(visit, sqlite_api):
    api, host, player = sqlite_api, sqlite_api.new_player(), sqlite_api.new_player("Mohammed")
    contest = api.new_challenge(host, rounds=2, same_codes=False, code_size=1, nb_colors=1)
    for round in (1, 2):
        api.guess(api.new_game(player, challenge=contest, round=round), "A", player)
    me = visit(f"#contest={contest}", player=host, **USUAL_PHONE)
    for tab, column in [("Standings", "Attempts"), ("Fair ranking", "Without luck")]:
        me.button(tab).click()
        me.sees(column, "#standings")
        assert me.page.locator("#standings .name").bounding_box()["height"] < 30, tab
        me.check_width()
