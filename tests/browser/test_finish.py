"""How a contest ends: its last minute, and its podium."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import LAPTOP, USUAL_PHONE


def test_the_last_minute_shows_between_rounds_and_can_be_called_off(visit, sqlite_api):
    api, host, ada = sqlite_api, sqlite_api.new_player(), sqlite_api.new_player("Ada")
    contest = api.new_challenge(host, rounds=2, waiting=True)
    api.put(f"/challenges/{contest}/players/me", headers=ada)
    teacher = visit(f"#standings={contest}", player=host, **LAPTOP)
    start = teacher.button("Start").bounding_box()
    teacher.button("Start").click()
    expect(teacher.button("Close now")).to_be_visible()
    teacher.page.mouse.click(start["x"] + start["width"] / 2, start["y"] + start["height"] / 2)
    expect(teacher.page.get_by_role("dialog")).to_have_count(0)
    api.resign(api.new_game(ada, challenge=contest), ada)
    student = visit(f"#challenge={contest}&round=1", player=ada, **USUAL_PHONE)
    teacher.button("Close in one minute").click()
    for screen in (teacher, student):
        screen.sees(re.compile(r"Closes in (0:\d\d|1:0\d)"), "[role=timer]")
        screen.check_usability()
    teacher.button("Keep it open").click()
    expect(student.page.get_by_role("timer")).to_have_count(0)
    assert api.get(f"/challenges/{contest}").json()["closes_at"] is None


def test_closing_in_the_lobby_ranks_nobody_and_its_code_says_so(visit, sqlite_api):
    api, host, ada = sqlite_api, sqlite_api.new_player(), sqlite_api.new_player("Ada")
    contest = api.new_challenge(host, rounds=2, waiting=True)
    code = api.join_code(contest, host)
    api.put(f"/challenges/{contest}/players/me", headers=ada)
    api.close_challenge(contest, host)
    me = visit(f"#contest={contest}", player=ada)
    me.sees("closed before it started", "#place")
    me.open(f"#standings={contest}").sees("closed before it started", "#standings")
    me.open(f"#join={code}").button("Join").click()
    me.sees("The code is right, but its contest has closed.")
    me.forgive("404")


def test_the_podium_rises_from_the_lowest_step_with_no_gap_after_a_tie(visit, sqlite_api):
    api, host = sqlite_api, sqlite_api.new_player()
    contest = api.new_challenge(host, code="BFEB")
    for name, misses in {"Zoe": 0, "Al": 0, "Cy": 1, "Max": 2, "Di": 2, "Lu": 2}.items():
        player = api.new_player(name)
        game = api.new_game(player, challenge=contest)
        api.play(game, *["AAAA"] * misses, "BFEB", headers=player)
    api.close_challenge(contest, host)
    me = visit(f"#standings={contest}", reduced_motion="no-preference", **LAPTOP)
    steps = me.page.locator(".podium li")
    expect(steps).to_have_text([re.compile("^AlZoe1"), re.compile("^Cy3")])
    expect(me.page.locator(".lanes .name")).to_have_text(["Di", "Lu", "Max"])
    first, third = (step.bounding_box() for step in steps.all())
    assert 0 < third["x"] - first["x"] - first["width"] < 20
    assert abs(first["x"] + third["x"] + third["width"] - LAPTOP["viewport"]["width"]) < 2
    delays = "nodes => nodes.map((node) => getComputedStyle(node).animationDelay)"
    assert me.page.locator(".step").evaluate_all(delays) == ["2s", "0s"]
    me.page.emulate_media(reduced_motion="reduce")
    assert me.page.evaluate("document.getAnimations().length") == 0
