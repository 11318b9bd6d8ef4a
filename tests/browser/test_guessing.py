"""No attempt is spent by accident, and refusals make sense."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

TAP_CHECK = """() => document.querySelector("#submit").dispatchEvent(
    new MouseEvent("click", {bubbles: true, detail: 1, clientX: 200, clientY: 500}))"""
# At the same spot and moment as the first tap, however slow this machine is.
TAP_PLAY_AGAIN = """() => document.querySelector("#result .primary").dispatchEvent(
    Object.defineProperty(
        new MouseEvent("click", {bubbles: true, detail: 1, clientX: 200, clientY: 500}),
        "timeStamp", {value: 0}))"""


@pytest.fixture
def me(visit):
    me = visit()
    me.rig("BFEB")
    me.stop_polling()
    return me


def hold(me, pattern):
    """Gives a function that waits for the next such request, and then lets it go."""
    held = []
    me.page.route(pattern, lambda route: held.append(route), times=1)

    def release():
        while not held:
            me.page.wait_for_timeout(10)
        with me.page.expect_response(pattern):
            held[0].continue_()

    return release


def lose_a_reply(me, guess):
    """The guess is stored, and the page then hears nothing until `unroute_all`."""
    me.forgive("ERR_FAILED", "409")
    me.page.route("**/games/*", lambda route: route.abort())
    me.page.route("**/guesses", lambda route: (route.fetch(), route.abort()))
    me.type(guess)
    expect(me.message).to_contain_text("connection to the server was lost")
    expect(me.page.locator("#trouble")).to_contain_text("Reconnecting")
    me.page.unroute_all()


@pytest.mark.parametrize("then", ["check again", "come back", "reload"])
def test_a_guess_whose_reply_was_lost_costs_one_attempt(me, then):
    lose_a_reply(me, "ABCD")
    {"come back": me.come_back, "reload": me.page.reload, "check again": lambda: me.type("")}[
        then
    ]()
    expect(me.played).to_have_count(1)
    expect(me.row).to_have_text("")
    me.type("")
    me.play("AAAA")
    assert me.newest("attempts") == 2


def test_a_guess_changed_after_a_lost_reply_is_not_spent_unseen(me):
    lose_a_reply(me, "ABCD")
    me.page.keyboard.press("Backspace")
    me.type("E")
    expect(me.message).to_contain_text("your row was not sent. Guess 1 (A B C D)")
    expect(me.row).to_have_text("ABCE")
    assert me.newest("attempts") == 1


def test_a_failed_guess_is_reported_only_once_the_row_can_be_changed(me):
    me.forgive("ERR_FAILED")
    me.page.route("**/guesses", lambda route: route.abort())
    release = hold(me, "**/games/*")
    with me.page.expect_request("**/games/*"):
        me.type("ABCD")
    me.page.evaluate("dispatchEvent(new Event('storage'))")  # It redraws, as a poll would.
    assert me.message.text_content() == "Checking…"
    release()
    expect(me.message).to_contain_text("connection to the server was lost")
    me.page.keyboard.press("Backspace")
    expect(me.row).to_have_text("ABC")


def test_a_double_tap_on_check_does_not_skip_the_result(me):
    me.page.keyboard.type("bfeb")
    me.page.evaluate(TAP_CHECK)
    expect(me.page.locator("#result")).to_be_visible()
    me.page.evaluate(TAP_PLAY_AGAIN)
    me.come_back().sees("Solved in 1 attempt!", "#outcome")
    assert me.newest("status") == "won"


def test_a_guess_whose_request_hangs_is_sent_again_within_seconds(me):
    me.page.clock.install()
    hung = []
    me.page.route("**/guesses", lambda route: hung.append(route.fetch()), times=1)
    me.type("ABCD")
    while not hung:
        me.page.wait_for_timeout(10)
    with me.page.expect_response("**/guesses", timeout=10_000) as again:
        me.page.clock.fast_forward(3000)
    assert again.value.headers["idempotent-replayed"] == "true"
    expect(me.page.locator("[data-sending]")).to_have_count(0)
    me.play("AAAA")
    assert me.newest("attempts") == 2


def test_a_guess_waits_out_the_rate_limit(me):
    limited = {"status": 429, "headers": {"Retry-After": "1"}, "json": {"error": "rate-limited"}}
    me.page.route("**/guesses", lambda route: route.fulfill(**limited), times=1)
    me.play("ABCD")
    me.forgive("429")


def test_a_second_tab_catches_up_before_it_guesses(me):
    other = me.another_tab()
    other.stop_polling()
    me.play("AAAA")
    other.type("BBBB")
    expect(other.message).to_contain_text("Guess 1 (A A A A)")
    assert me.newest("attempts") == 1
    me.forgive("409")
    other.play("")
    expect(me.come_back().played).to_have_count(2)


def test_enter_on_a_color_changes_the_chosen_peg_of_a_full_row(me):
    me.page.keyboard.type("abcd")
    me.button("Peg 2: B").press("Enter")
    me.button("F").press("Enter")
    expect(me.row).to_have_text("AFCD")
    me.button("F").press("Enter")
    me.button("Check guess").press("Enter")
    expect(me.message).to_contain_text("Guess 1 (A F C D)")


def test_checking_while_a_hint_loads_plays_the_row_on_screen(me):
    release = hold(me, "**/hints")
    me.page.keyboard.type("ffff")
    me.button("Hint").click()
    me.button("Check guess").click()
    release()
    expect(me.played.locator(".pegs")).to_have_text("FFFF")
    expect(me.row).to_have_text("")


def test_a_hint_asked_for_while_a_guess_is_on_its_way_is_for_the_next_turn(me):
    release = hold(me, "**/guesses")
    me.type("ABCD")
    me.button("Hint").click()
    release()
    expect(me.message).to_contain_text("152 codes are possible. Try")
    expect(me.row).to_have_text(re.compile("^[A-F]{4}$"))
    assert me.newest("hints_used") == 1


def test_a_guess_shows_that_it_is_on_its_way_and_a_double_click_sends_it_once(me):
    release = hold(me, "**/guesses")
    me.page.keyboard.type("abcd")
    me.button("Check guess").dblclick()
    expect(me.message).to_have_text("Checking…")
    me.page.keyboard.press("Enter")
    release()
    expect(me.message).to_have_text("Guess 1 (A B C D): 0 exact, 1 misplaced. 9 attempts left.")
    me.page.reload()
    expect(me.message).to_contain_text("9 attempts left")


def test_the_keys_a_to_f_work_on_a_russian_layout(me):
    keyboard = me.page.context.new_cdp_session(me.page)
    # The last is the key that a French layout has in the place of Q.
    for key, code in zip("\u0444\u0438\u0430a", ("KeyA", "KeyB", "KeyF", "KeyQ"), strict=True):
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    expect(me.row).to_have_text("ABFA")


def test_refusals_are_in_the_players_words(visit):
    me = visit()
    me.menu("New game")
    me.page.get_by_role("radio", name="Custom").check()
    me.page.get_by_label("Pegs", exact=True).fill("7")
    me.page.get_by_label("Colors may repeat").uncheck()
    me.page.get_by_label("Hard mode").check()
    me.button("Start").click()
    expect(me.page.get_by_role("alert")).to_have_text(re.compile("^[^_]+ number of colors[^_]+$"))
    me.page.get_by_label("Pegs", exact=True).fill("3")
    me.page.get_by_label("Your own symbols").fill("red, green, blue, yellow")
    me.button("Start").click()
    expect(me.page.locator("#rules")).to_have_text("3 pegs, 4 colors, no repeats, hard mode")
    expect(me.button("green")).to_have_css("--color", "rgb(79, 209, 126)")
    me.rig("BCD")
    me.type("RRG")
    expect(me.message).to_have_text("Nothing may repeat in this game. Change a marked peg.")
    expect(me.row.locator("[data-repeated]")).to_have_text(["R", "R"])
    for _ in range(2):
        me.page.keyboard.press("Backspace")
    me.play("GB")
    expect(me.message).to_have_text("Guess 1 (red green blue): 0 exact, 2 misplaced.")
    me.type("RGY")
    expect(me.message).to_contain_text("as guess 1 scored 0 exact, 2 misplaced")
    expect(me.played).to_have_attribute("data-broken", "true")
    me.open_my_games()
    me.sees("red green blue yellow Open")
    me.forgive("422")


@pytest.mark.parametrize("text_size", ["200%", "100%"])
def test_on_a_phone_the_colors_never_cover_the_row_and_nothing_overflows(visit, text_size):
    me = visit(**PHONE)
    me.page.evaluate("size => document.documentElement.style.fontSize = size", text_size)
    expect(me.page.locator(".first-visit")).to_contain_text("Misplaced: C belongs")
    for preset, rules in [
        ("Bulls and Cows", "4 pegs, 10 digits, no repeats"),
        ("Super", "5 pegs, 8 colors"),
    ]:
        me.start(preset, rules)
        me.check_width()
    me.rig("HHHHH")
    for guess in ("AAAAA", "BBBBB", "CCCCC", "DDDDD", "EEEEE", "FFFFF", "GGGGG"):
        me.play(guess)
        expect(me.row).to_be_in_viewport(ratio=1)
        row, tray = me.row.bounding_box(), me.page.locator("#tray").bounding_box()
        assert row["y"] + row["height"] <= tray["y"]
    if text_size == "100%":
        expect(me.button("Check guess")).to_be_in_viewport(ratio=1)
    assert len({peg.bounding_box()["y"] for peg in me.row.locator(".peg").all()}) == 1
    expect(me.page.locator(".first-visit")).to_be_hidden()
    me.play("HHHHH")
    expect(me.page.locator(".chart")).to_be_visible()
    labels = [label.bounding_box() for label in me.page.locator(".chart text:not(.tick)").all()]
    assert all(left["x"] + left["width"] < right["x"] for left, right in pairwise(labels))
    for dialog in ("Stats", "Account", "Challenge", "Duel"):
        me.menu(dialog)
        expect(me.page.get_by_role("dialog")).not_to_contain_text("Loading")
        me.check_width()
        me.page.keyboard.press("Escape")
    me.open_my_games()
    me.check_width()


def test_a_browser_without_light_dark_shows_the_scores(visit):
    def as_an_old_browser(route):
        route.fulfill(response=(css := route.fetch()), body=css.text().replace("light-dark(", "x("))

    me = visit()
    me.page.route("**/*.css", as_an_old_browser)
    me.open(me.server.url).rig("BFEB")
    me.play("BBAA")
    drawn = "(pin) => getComputedStyle(pin, '::before').backgroundColor"
    fills = [me.played.locator(kind).evaluate(drawn) for kind in (".exact", ".misplaced")]
    assert fills == ["rgb(23, 18, 15)", "rgb(0, 0, 0)"]  # A filter turns the second white.


def test_a_browser_without_abort_signal_timeout_plays(visit):
    me = visit()
    me.page.add_init_script("delete AbortSignal.timeout")
    me.page.reload()
    expect(me.row).to_be_visible()
    me.play("ABCD")
