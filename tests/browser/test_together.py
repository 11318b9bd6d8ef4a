"""Duels, contests and spectators."""

import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE, USUAL_PHONE

NOTE_ANY_TONE = """() => { OscillatorNode.prototype.stop = () => { window.rang = true } }"""


def make(me, kind, code=""):
    me.menu(kind)
    if kind == "Duel":
        me.page.get_by_role("radio", name="A friend").check()
    me.set_code(code)
    me.button("Make a link").click()
    return me.copied_link()


def test_a_duel_with_both_boards_live_and_a_rematch(visit):
    ada = visit()
    link = make(ada, "Duel", "BFEB")
    expect(ada.page.get_by_role("img", name="QR code")).to_be_visible()
    ada.name("Ada")
    bo = visit(link, **USUAL_PHONE)
    expect(bo.page.get_by_role("heading", name="Ada invites you")).to_be_visible()
    bo.sees("you each have 1 day for each guess")
    bo.check_usability()
    bo.page.get_by_label("What is your name?").fill("Bo")  # And Accept saves it.
    bo.set_code("CAFE")
    bo.button("Accept").click()
    for player in (ada, bo):
        expect(player.row).to_be_visible()
        expect(player.button("Hint")).to_be_hidden()
        expect(player.page.locator("#name-prompt")).to_be_hidden()
    spectator = visit(link)
    expect(spectator.page.locator("#duel-status")).to_contain_text("you are watching")
    bo.play("ABCD")
    expect(bo.page.locator("#duel-status")).to_be_in_viewport()
    expect(ada.page.locator(".watched .played .pegs")).to_have_text("ABCD")
    ada.play("CAFE")
    expect(spectator.page.locator(".played")).to_have_count(2)
    for player, outcome in [(ada, "You won"), (bo, "Ada won"), (spectator, "Ada won")]:
        expect(player.page.locator("#result")).to_contain_text(
            re.compile(f"{outcome}.*Ada: 1 win · Bo: 0 wins")
        )
        player.check_usability()
    for part in ("#result", "#board .played", ".watched .played"):
        expect(bo.page.locator(part)).to_be_in_viewport(ratio=1)

    bo.button("Rematch").click()
    bo.set_code("DDDD")
    bo.button("Play").click()
    expect(bo.page.get_by_role("heading", name="Waiting for Ada")).to_be_visible()
    ada.page.get_by_role("link", name="Bo wants a rematch").click()
    ada.button("Accept").click()
    expect(ada.row).to_be_visible()
    ada.play("DDDD")
    bo.button("Give up").click()
    bo.button("Show the code").click()
    expect(bo.page.locator("#result")).to_contain_text("Bo: 0 wins · Ada: 2 wins")
    ada.resume("Duel with Bo You won")
    expect(ada.page.locator("#result")).to_contain_text("You won")


@pytest.mark.parametrize("is_muted", [False, True])
def test_the_maker_of_an_invitation_is_told_on_any_screen(visit, sqlite_api, is_muted):
    ada = visit()
    ada.page.evaluate(NOTE_ANY_TONE)
    if is_muted:
        ada.button("Sound").click()
    duel = make(ada, "Duel").rpartition("=")[2]
    ada.follow("Puzzle", "Puzzle")
    sqlite_api.post(f"/duels/{duel}/join", headers=sqlite_api.new_player("Bo"))
    ada.sees("Bo has accepted your duelYour clock is running.", "dialog")
    expect(ada.page).to_have_title("● Bo has accepted your duel")
    assert ada.page.evaluate("!window.rang") is is_muted
    ada.button("Go to the duel").click()
    expect(ada.page.get_by_role("timer").first).to_be_visible()
    expect(ada.page).to_have_title("Mastermind")


def test_a_contest_from_its_making_to_its_spreadsheet(visit):
    host = visit()
    host.menu("Challenge")
    host.page.get_by_text("Make it a contest").click()
    host.page.get_by_label("Name", exact=True).fill("<b>7b</b>")
    host.page.get_by_label("Rounds").fill("2")
    host.page.get_by_label("Closes at").fill("2999-01-31T17:00")
    host.page.get_by_label("Wait in a lobby").uncheck()
    host.button("Make a link").click()
    link = host.copied_link()
    host.button("Close").click()
    projector = visit(link.replace("challenge", "standings"))
    expect(projector.page.locator("#title")).to_have_text("<b>7b</b>")

    ada, cheat = visit(link, **PHONE), visit(link)
    cheat.join("Cheat")
    expect(cheat.row).to_be_visible()
    ada.page.get_by_label("Your name").fill("Ada")
    for step, round in [("Join", 1), ("Next round", 2)]:
        ada.button(step).click()
        expect(ada.page.locator("#title")).to_have_text(f"<b>7b</b>, round {round}")
        ada.play(code := ada.newest("code"))
    lanes = projector.page.locator(".lanes li")
    expect(lanes).to_contain_text(["1Ada22 wins in 2 attempts", "\u2013Cheat00 wins"])
    ada.follow("See the standings", "7b")
    expect(ada.page.locator(".you")).to_have_text("Ada (you)")
    for visitor in (ada, host, projector):
        visitor.check_usability()

    host.button("Games of Ada").click()
    expect(host.page.get_by_role("dialog")).to_contain_text(f"2Solved in 1Review{code}{code}")
    host.button("Close").click()
    host.button("Games of Cheat").click()
    host.button("Remove this player").click()
    host.button("Remove").click()
    expect(lanes).to_have_count(1)
    cheat.sees("The host has removed you from this challenge.")

    host.page.get_by_label("New players may join").uncheck()
    expect(host.page.locator("#rules")).to_contain_text(re.compile("2999.*No new players"))
    late = visit(f"{link}&round=1")
    expect(late.message).to_contain_text("no new player")
    host.button("Close now").click()
    host.button("Close it").click()
    expect(projector.page.locator("#rules")).to_contain_text("Closed")
    with host.page.expect_download() as download:
        host.button("Spreadsheet").click()
    assert download.value.suggested_filename == "b 7b b standings.csv"
    assert Path(download.value.path()).read_text("utf-8-sig").endswith(",Ada,2,2,2,2\n")

    host.button("Delete").click()
    host.button("Delete it").click()
    expect(host.title).to_have_text("My games")
    expect(host.page.get_by_role("region", name="Challenges that you host")).to_have_count(0)
    ada.sees("No such challenge")
    ada.resume("round 2 Solved in 1")
    expect(ada.page.locator("#outcome")).to_have_text("Solved in 1 attempt!")
    for visitor in (host, ada, cheat, late, projector):
        visitor.forgive("404")


def test_a_duel_says_what_it_waits_for_and_a_withdrawn_rematch_leads_back(visit, sqlite_api):
    api, ada, bo = sqlite_api, sqlite_api.new_player("Ada"), sqlite_api.new_player("Bo")
    path, hers, his = api.new_duel(ada, bo)
    api.play(hers, "AAAA", "BBBB", "CAFE", headers=ada)
    me = visit(f"#duel={path.split('/')[-1]}", player=ada)
    me.forgive("404")
    me.sees("Bo must solve in 3 or fewer")
    me.button("New duel").click()
    me.button("Cancel").click()
    api.resign(his, bo)
    for _ in range(2):
        offer = api.post(f"{path}/rematch", headers=bo).json()["id"]
        me.come_back().link("Bo wants a rematch").click()
        me.sees("Bo invites you")
        api.delete(f"/duels/{offer}", headers=bo)
        expect(me.come_back().button("Rematch")).to_be_visible()


def test_a_host_sees_the_class_arrive_and_puts_mistakes_right(visit, sqlite_api):
    api, teacher = sqlite_api, sqlite_api.new_player()
    contest = api.new_challenge(
        teacher, rounds=2, closes_at="2999-01-31T17:00Z", same_codes=True, time_limit=600
    )
    host = visit(f"#contest={contest}", player=teacher, locale="it-IT", **PHONE)
    ada = visit(f"#challenge={contest}")
    ada.join("Ada")
    host.sees("Ada0/2", "#standings")
    host.page.get_by_label("New players may join").uncheck()
    host.page.get_by_label("Hide the standings").check()
    host.page.get_by_label("Closes at").fill("")
    host.button("Save").click()
    host.sees("Open · No new players", "#rules")
    ada.sees("The host has hidden the standings")
    with host.page.expect_download() as download:
        host.button("Spreadsheet").click()
    assert Path(download.value.path()).read_text("utf-8-sig").endswith(";Ada;0;0;0;0\n")
    for step in ("Games of Ada", "Remove this player", "Remove"):
        host.button(step).click()
    ada.sees("The host has removed you")
    host.check_width()
    for step in ("Close now", "Close it", "Let Ada back in", "Reopen"):
        host.button(step).click()
    host.sees("you leave the rankings", "dialog")
    ada.sees("This challenge has closed")
    host.button("Reopen it").click()
    ada.come_back().button("Play round 1").click()
    expect(ada.row).to_be_visible()


def test_an_older_host_tab_saves_only_what_was_edited_in_it(visit, sqlite_api):
    api, host = sqlite_api, sqlite_api.new_player()
    path = f"/challenges/{(contest := api.new_challenge(host, rounds=2))}"
    me = visit(f"#contest={contest}", player=host)
    me.stop_polling()
    me.page.get_by_label("Name", exact=True).fill("7c")
    api.patch(path, json={"joinable": False}, headers=host)
    me.button("Save").click()
    expect(saved := me.page.locator("#host-status")).to_have_text("Saved.")
    expect(me.title).to_have_text("7c")
    assert api.get(path).json()["joinable"] is False
    me.page.get_by_label("Name", exact=True).fill("Still typing")
    expect(saved).to_have_text("")
    api.patch(path, json={"joinable": True}, headers=host)
    expect(me.poll_again().page.get_by_label("New players may join")).to_be_checked()
    expect(me.page.get_by_label("Name", exact=True)).to_have_value("Still typing")


def test_a_round_that_is_shut_out_is_kept_with_its_clock_in_view(visit, sqlite_api):
    api, host, ada = sqlite_api, sqlite_api.new_player(), sqlite_api.new_player("Ada")
    soon = (datetime.now(UTC) + timedelta(minutes=5)).isoformat()
    contest = api.new_challenge(host, rounds=3, time_limit=1800, closes_at=soon)
    api.resign(api.new_game(ada, challenge=contest, round=2), ada)
    me = visit(f"#challenge={contest}&round=1", player=ada)
    me.sees(re.compile(r"Closes in [45]:\d\d"), "[role=timer]")
    api.close_challenge(contest, host)
    me.sees("closed.This round is kept, and goes on if the host reopens it. Its clock", "#shut-out")
    me.sees(re.compile(r"Time left: (29|30):\d\d"), "[role=timer]")
    expect(me.button("Give up")).to_have_count(0)
    api.change_challenge(contest, host, closed=False)
    expect(me.come_back().row).to_be_visible()
    me.play(me.newest("code"))
    api.delete(entrant := f"/challenges/{contest}/players/{api.id_of(ada)}", headers=host)
    me.sees("The host has removed you")
    api.put(entrant, headers=host)
    me.come_back().button("Next round").click()
    me.sees("round 3", "#title")


def test_a_host_on_a_phone_reaches_every_entrant_of_a_large_class(visit, sqlite_api):
    api, host, first = sqlite_api, sqlite_api.new_player(), sqlite_api.new_player("Slow")
    contest = api.new_challenge(host, code="BFEB")
    api.new_game(first, challenge=contest)
    slow = visit(f"#contest={contest}", player=first)
    for number in range(60):
        player = api.new_player(f"A student with a long name, number {number}")
        api.guess(api.new_game(player, challenge=contest), "BFEB", player)
    slow.sees("\u2013Slow (you)", "#standings")
    me = visit(f"#contest={contest}", player=host, **PHONE)
    me.button("More").tap()
    me.button("Games of Slow").click()  # A tap where More just was would count as a double tap.
    expect(me.button("Remove this player")).to_be_in_viewport(ratio=1)
    me.check_width()


def test_an_invalid_field_in_a_folded_section_is_shown(visit):
    me = visit()
    me.menu("Challenge")
    me.page.get_by_text("Make it a contest").click()
    me.page.get_by_label("Rounds").fill("0")
    me.page.get_by_text("Make it a contest").click()
    me.button("Open the lobby").click()
    expect(me.page.get_by_label("Rounds")).to_be_focused()


def test_a_spectator_follows_a_game_whose_stream_is_held_back(visit, sqlite_api):
    game, me = sqlite_api.new_game(), visit("#games")
    me.page.route("**/events?*", lambda _: None)  # As a proxy that buffers does.
    me.open(f"#watch={game['watch_id']}")
    sqlite_api.play(game, "ABCD")
    expect(me.message).to_contain_text("Guess 1 (A B C D)")


def test_a_challenge_is_found_again_and_its_maker_learns_why_they_are_not_ranked(visit):
    me = visit()
    make(me, "Challenge", "BFEB")
    me.button("Close").click()
    me.resume("Your code for your friends Open")
    me.button("Play").click()
    me.page.get_by_label("Your name").fill("Mia")
    me.page.keyboard.press("Enter")
    expect(me.row).to_be_visible()
    me.play("BFEB")
    expect(me.page.locator("#standings")).to_contain_text("not ranked, because you knew the code")
    me.page.reload()
    expect(me.page.locator("#outcome")).to_be_visible()


def test_a_half_typed_name_outlives_a_redraw_and_is_asked_for_once(visit, sqlite_api):
    me = visit(f"#duel={sqlite_api.post('/duels', headers=sqlite_api.new_player()).json()['id']}")
    (name := me.page.get_by_label("What is your name?")).fill("Half-ty")
    me.set_code("AB")
    me.sees("Others see you as Player")
    expect(name).to_have_value("Half-ty")
    me.button("Keep that name").click()
    me.page.reload()
    expect(me.button("Accept")).to_be_visible()
    expect(me.page.locator("#name-prompt")).to_be_hidden()


def test_six_watch_tabs_all_follow_the_game_and_the_site_still_works(visit, sqlite_api):
    game, me = sqlite_api.new_game(), visit(**PHONE)
    tabs = [me.another_tab(f"{me.server.url}/#watch={game['watch_id']}") for _ in range(6)]
    me.play("ABCD")
    sqlite_api.play(game, *["AAAA"] * 20)
    for tab in tabs:
        expect(tab.page.locator(".played").nth(19)).to_be_in_viewport()


def test_a_host_reviews_a_students_game_from_the_fair_ranking(visit, sqlite_api):
    api, host, ada = sqlite_api, sqlite_api.new_player(), sqlite_api.new_player("Ada")
    contest = api.new_challenge(host, code="BFEB", guess_time_limit=600)
    api.play(api.new_game(ada, challenge=contest), "AABB", "BFEB", headers=ada)
    me = visit(f"#contest={contest}", player=host, **PHONE)
    me.button("Fair ranking").click()
    me.sees("Ada14.40", "#standings")
    me.button("Games of Ada").click()
    me.button("Review round 1").click()
    me.sees("With average luck, this play would take 4.40 attempts", "#expected")
    me.check_width()
