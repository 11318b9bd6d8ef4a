"""What a player has typed, held or begun is kept, and a slip or a bad network costs nothing."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import LAPTOP, USUAL_PHONE
from tests.helpers import sql

BLOCKED_STORAGE = "Object.defineProperty(window, 'localStorage', {get() { throw new Error() }})"


def test_a_row_that_was_guessed_before_is_refused_for_free(visit):
    me = visit()
    me.rig("BFEB")
    me.play("ABCD", "EEFF")
    me.type("ABCD")
    expect(me.message).to_contain_text("You have tried this already, in guess 1.")
    expect(me.page.locator("[data-broken] .pegs")).to_have_text("ABCD")
    assert me.newest("attempts") == 2


def test_a_hint_and_the_last_guess_leave_held_pegs_alone(visit):
    me = visit()
    me.rig("BFEB")
    me.play("AAAA")
    me.page.keyboard.type("f")
    for key in ("ArrowDown", "ArrowUp"):
        me.page.keyboard.press(key)
    expect(me.row).to_have_text("FAAA")
    me.button("Hint").click()
    expect(me.message).to_contain_text("Your held pegs were kept.")
    expect(me.row.locator("[data-held]")).to_have_text("F")


def test_a_request_that_the_network_swallows_is_sent_again(visit):
    me, swallowed = visit("#puzzle"), set()

    def swallow_the_first(route):
        kind = route.request.url.rpartition("/")[2]
        route.continue_() if kind in swallowed else swallowed.add(kind)

    me.page.route(re.compile(r"/(players|hints|resign)$"), swallow_the_first)
    me.follow("Mastermind", "Your game")
    me.button("Hint").click()
    expect(me.message).to_contain_text("Try")
    me.button("Give up").click()
    me.button("Show the code").click()
    expect(me.page.locator("#outcome")).to_contain_text("Given up")
    assert swallowed == {"players", "hints", "resign"}


def test_the_home_page_makes_no_player_and_no_game_until_the_first_move(visit, shared_server):
    def counts():
        url = shared_server("sqlite").database_url
        return [sql(url, f"SELECT count(*) FROM {table}")[0][0] for table in ("players", "games")]

    before, me = counts(), visit()
    for name in ("Notes", "F", "Notes"):
        me.button(name).click()
    assert counts() == before
    me.type("AABB")
    me.type("CCDD")  # Without waiting for the game to be made.
    expect(me.played.locator(".pegs").first).to_have_text("AABB")
    expect(me.page.locator("[data-note], #outcome").first).to_be_visible()
    assert counts() == [count + 1 for count in before]


def test_blocked_storage_is_told_and_the_game_still_plays(visit):
    me = visit("#puzzle")
    me.page.add_init_script(BLOCKED_STORAGE)
    me.open("?")
    me.sees("Your games will be forgotten", "dialog")
    me.button("Close").click()
    me.play("ABCD")


def test_a_puzzle_shows_its_clues_drops_an_old_no_and_is_found_again(visit):
    me = visit("#puzzle=7", **USUAL_PHONE)
    for clue in me.played.all():
        expect(clue).to_be_in_viewport(ratio=0.99)
    expect(me.page.locator(".first-visit")).to_have_count(0)
    me.type("AAAA")
    expect(me.message).to_contain_text("No: clue")
    me.page.keyboard.press("Backspace")
    expect(me.message).to_contain_text("Only one code fits")
    expect(me.page.locator("[data-broken]")).to_have_count(0)
    me.open_my_games()
    me.menu("Puzzle")
    expect(me.page).to_have_url(re.compile("#puzzle=7&"))
    expect(me.row).to_have_text("AAA")


def test_on_a_laptop_a_new_game_takes_the_focus_and_an_ended_one_does_not_scroll(visit):
    me = visit(**LAPTOP)
    me.forgive("422")
    me.menu("New game")
    me.page.get_by_role("radio", name="Custom").check()
    (names := me.page.get_by_label("Your own symbols")).fill("sky blue, sky blue")
    me.button("Start").click()
    me.sees("different names", "dialog")
    names.fill("sky blue, dark red, lime")
    expect(me.page.locator("dialog .error")).to_have_count(0)
    me.button("Start").click()
    expect(me.button("Check guess")).to_be_focused()
    expect(me.button("sky blue")).to_have_css("--color", "rgb(135, 206, 235)")
    me.rig("CCCC")
    me.play("SSSS", "SSSD", "SSDD", "SDDD", "DDDD", "LLLL")
    expect(me.page.locator(".chart")).to_be_attached()
    assert me.page.evaluate("document.documentElement.scrollHeight - innerHeight") == 0


def test_an_old_dailys_banner_is_dismissed_and_a_name_is_asked_for_in_view(visit, sqlite_api):
    player = sqlite_api.new_player("Player 1234")
    sqlite_api.new_game(player, challenge="daily-2026-01-05")
    me = visit(player=player, **USUAL_PHONE)
    me.sees("is still open")
    me.button("Dismiss").tap()
    me.page.reload()
    expect(me.row).to_be_visible()
    expect(me.link("Finish it")).to_have_count(0)
    me.menu("Daily")
    expect(me.title).to_contain_text("Daily")
    me.play(me.newest("code"))
    for part in ("#name-prompt", "#result"):
        expect(me.page.locator(part)).to_be_in_viewport(ratio=1)


def test_lists_name_each_kind_of_game_and_show_its_board(visit, sqlite_api):
    api, player = sqlite_api, sqlite_api.new_player()
    digits = api.new_game(player, colors="0123456789", allow_repeats=False, code=None)
    me = visit("#puzzle", player=player)
    code = "".join(str(ord(stored) - ord("A")) for stored in me.newest("code"))
    api.play(digits, code[::-1], code, headers=player)
    api.new_game(player, colors="🍎🍌", code="🍎🍎")
    me.open_my_games()
    me.sees(re.compile("🍎.?🍌.? Open"))
    row = me.page.get_by_role("button", name="Bulls and Cows Solved in 2")
    expect(row.locator(".pegs")).to_have_text([code[::-1], code])
    me.menu("Stats")
    me.sees(re.compile("Bulls and Cows.*Average without hints2.00"), "dialog")


def test_pins_keep_their_colors_in_any_dark_mode_differ_in_shape_and_keep_to_their_row(
    visit, sqlite_api
):
    game = sqlite_api.new_game(player := sqlite_api.new_player(), code="AAAABBBB")
    sqlite_api.guess(game, "AAABABBB", player)
    me = visit(player=player, **USUAL_PHONE)
    pins = [me.played.locator(kind).first for kind in (".exact", ".misplaced")]

    def middles():
        boxes = [pin.bounding_box() for pin in pins]
        clips = [{"x": box["x"] + 4, "y": box["y"] + 4, "width": 2, "height": 2} for box in boxes]
        return [me.page.screenshot(clip=clip) for clip in clips]

    exact, misplaced = middles()
    assert exact != misplaced
    tools = me.page.context.new_cdp_session(me.page)
    tools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert middles() == [exact, misplaced]
    me.menu("Dark theme")
    assert middles() == [exact, misplaced]
    shapes = [pin.evaluate("pin => getComputedStyle(pin, '::before').borderRadius") for pin in pins]
    assert shapes == ["0px", "50%"]
    score, row = (one.bounding_box()["height"] for one in (me.played.locator(".pins"), me.played))
    assert score < 0.8 * row
