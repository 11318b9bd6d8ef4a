import random
import re

import pytest
from playwright.sync_api import expect

from mastermind_core import score_guess
from tests.browser.visitor import PHONE
from tests.harness.server import Server

TRICKY_NAME = "<img src=x onerror=alert(1)>"


def test_a_first_game_by_keyboard_alone_with_its_review_and_statistics(visit):
    me = visit()
    me.rig("BFEB")
    me.page.keyboard.type("aazbc")
    for key in (
        "Backspace",
        "d",
        "ArrowLeft",
        "ArrowLeft",
        "c",
        "ArrowLeft",
        "ArrowLeft",
        "ArrowLeft",
        "b",
        "Enter",
    ):
        me.page.keyboard.press(key)
    expect(me.message).to_have_text("Guess 1 (A B C D): 0 exact, 1 misplaced. 9 attempts left.")
    me.type("BFBE")
    me.type("BFEB")  # Without waiting for the score.
    expect(me.page.get_by_role("heading", name="Solved in 3 attempts!")).to_be_focused()
    assert [me.played.nth(1).locator(pins).count() for pins in (".exact", ".misplaced")] == [2, 2]
    expect(
        me.page.get_by_role("img", name=re.compile(r"Codes left: 1296, 152, \d+, 1"))
    ).to_be_visible()

    me.button("Share").press("Enter")
    expect(me.page.locator("#result")).to_contain_text("copied")
    assert me.clipboard() == "Mastermind 4×6: won in 3/10\n🟨⬜⬜⬜\n🟩🟩🟨🟨\n🟩🟩🟩🟩"
    me.button("Stats").press("Enter")
    expect(me.page.get_by_text("1 win in 3 attempts")).to_be_attached()
    expect(me.figure("Win rate")).to_have_text("Win rate100%")
    me.page.keyboard.press("Escape")
    me.button("Play again").press("Enter")
    expect(me.played).to_have_count(0)


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_every_view_is_accessible_on_a_phone_played_by_touch(visit, scheme):
    me = visit(color_scheme=scheme, **PHONE)
    me.rig("BFEB")
    for guess in ("AAAA", "BFEB"):
        for name in [*guess, "Check guess"]:
            me.button(name).tap()
        expect(me.message).to_contain_text(" ".join(guess))
        me.check_usability()
    expect(me.page.locator(".chart")).to_be_visible()
    me.check_usability()
    for dialog in ("Stats", "Account", "How to play", "Duel", "Challenge", "Let others watch"):
        me.button(dialog).tap() if "watch" in dialog else me.menu(dialog)
        expect(me.page.get_by_role("dialog")).to_be_visible()
        me.check_usability()
        me.page.keyboard.press("Escape")


@pytest.mark.parametrize(
    ("preset", "rules"),
    [("Bulls and Cows", "4 pegs, 10 digits, no repeats"), ("Super", "5 pegs, 8 colors")],
)
def test_hints_win_on_the_other_boards(visit, preset, rules):
    me = visit()
    me.start(preset, rules)
    while me.button("Hint").is_visible():
        me.button("Hint").click()
        expect(me.message).to_contain_text(re.compile(r"codes? (is|are) possible\. Try"))
        me.play("")
    expect(me.page.locator("#outcome")).to_contain_text(re.compile(r"Solved .* with \d hints"))
    me.menu("Stats")
    expect(me.page.get_by_role("heading", name=preset)).to_be_visible()
    me.page.keyboard.press("Escape")
    me.menu("New game")
    expect(me.page.get_by_role("radio", name=preset)).to_be_checked()


def test_the_largest_custom_board_fits_a_phone_and_can_be_given_up(visit):
    me = visit(**PHONE)
    me.menu("New game")
    me.page.get_by_role("radio", name="Custom").check()
    me.page.get_by_role("spinbutton", name="Pegs").fill("32")
    me.page.get_by_role("spinbutton", name="Colors").fill("26")
    me.button("Start").click()
    expect(me.page.locator("#rules")).to_have_text("32 pegs, 26 colors")
    me.rig("Z" * 32)
    me.play("ABCDEFGHIJKLMNOPQRSTUVWXYZABCDEF")
    me.check_usability()
    me.button("Hint").click()
    expect(me.message).to_have_text("This board has too many codes for hints.")
    me.button("Give up").click()
    me.button("Show the code").click()
    expect(me.page.locator(".secret .pegs")).to_have_text("Z" * 32)
    expect(me.page.locator("#review")).to_contain_text("too many codes")


def test_a_reload_resumes_the_game_the_half_made_guess_and_the_theme(visit):
    me = visit(color_scheme="light")
    me.rig("BFEB")
    me.play("ABCD")
    me.page.keyboard.type("bf")
    me.button("Dark theme").click()
    me.page.reload()
    expect(me.page.locator(".current .pegs")).to_have_text("BF")
    expect(me.page.locator("html")).to_have_css("color-scheme", "dark")
    me.play("EB")
    expect(me.page.locator("#outcome")).to_have_text("Solved in 2 attempts!")


def test_a_guess_that_never_arrived_is_kept(visit):
    me = visit()
    me.rig("BFEB")
    me.page.route("**/guesses", lambda route: route.abort(), times=1)
    me.type("ABCD")
    expect(me.message).to_contain_text("connection to the server was lost")
    expect(me.row).to_have_text("ABCD")
    me.button("Check guess").click()
    expect(me.message).to_contain_text("9 attempts left")
    me.forgive("ERR_FAILED")


@pytest.mark.parametrize("body", ["<h1>Bad Gateway</h1>", '{"message": "No upstream"}', "null"])
def test_a_proxys_own_error_is_a_lost_connection(visit, body):
    me = visit().begin()
    me.page.route("**/players/me", lambda route: route.fulfill(status=502, body=body))
    me.page.reload()
    expect(me.title).to_have_text("No connection")
    me.stop_polling()
    again = me.button("Try again").element_handle()  # News may mend the screen before the click.
    me.page.unroute_all()
    again.dispatch_event("click")
    expect(me.button("Check guess")).to_be_visible()
    me.forgive("502")


def test_a_challenge_between_two_browsers_with_a_spectator(visit):
    author = visit()
    author.menu("Challenge")
    author.set_code("BFEB")
    author.button("Make a link").click()
    friend = visit(link := author.copied_link())
    friend.join(TRICKY_NAME)
    author.button("Close").click()
    author.open(link).sees("Your code for your friends")  # And the link has not entered them.
    expect(author.page.locator("#standings tbody tr")).to_have_count(1)
    expect(friend.button("Hint")).to_be_hidden()

    friend.button("Let others watch").click()
    spectator = visit(friend.copied_link())
    friend.button("Close").click()
    friend.play("ABCD")
    expect(spectator.message).to_have_text("Guess 1: 0 exact, 1 misplaced.")
    expect(spectator.page.get_by_text("colors are hidden because")).to_be_visible()
    friend.play("BFEB")
    expect(spectator.message).to_have_text("Solved in 2 attempts!")
    assert set("".join(spectator.page.locator(".peg").all_text_contents())) == {"?"}

    expect(friend.page.locator(".you")).to_have_text(f"{TRICKY_NAME} (you)")
    author.come_back()
    expect(author.page.locator("#standings td").nth(1)).to_have_text(TRICKY_NAME)
    author.check_usability()


def test_the_daily_is_one_game_beside_your_own(visit):
    me = visit().begin()
    me.page.get_by_role("link", name="Daily").click()
    expect(me.page).to_have_url(re.compile(r"#challenge=daily-\d{4}-\d\d-\d\d$"))
    expect(me.page.locator("#title")).to_contain_text("Daily")
    me.play("ABCD")
    watcher = me.another_tab(f"#watch={me.newest('watch_id')}")
    watcher.sees("Watching Daily ", "#title")
    watcher.follow("Play this daily", "Daily")
    me.open_my_games()
    me.follow("Mastermind", "Daily")  # The logo leads to the game that is being played.
    me.resume("Classic Open")
    expect(me.played).to_have_count(0)
    me.page.go_back(), me.page.go_back()
    expect(me.played).to_have_count(1)


def test_a_broken_link_says_so(visit, shared_server):
    me = visit(f"{shared_server('sqlite').url}/#challenge=cut-short")
    expect(me.title).to_have_text("No such challenge")
    me.forgive("404")


def test_the_page_works_under_a_root_path_and_can_be_installed(visit, new_database):
    with Server(new_database("sqlite"), root_path="/play") as server:
        me, asked = visit(f"{server.url}/play", server), []
        me.page.on("request", lambda request: asked.append(request.url))
        policy = me.page.reload().headers["content-security-policy"]
        expect(me.page.locator("#title")).to_have_text("Your game")
        me.play("ABCD")
        assert all(url.startswith(f"{server.url}/play") for url in asked)
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy
        tools = me.page.context.new_cdp_session(me.page)
        manifest = tools.send("Page.getAppManifest")
        assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], f"{server.url}/play/")
        assert all(me.page.request.get(icon["url"]).ok for icon in manifest["manifest"]["icons"])


def test_a_first_load_is_under_150_kb(visit):
    entries = "performance.getEntries().map((entry) => entry.transferSize ?? 0)"
    sizes = visit().page.evaluate(entries)
    assert 20_000 < sum(sizes) < 150_000


def test_the_page_explains_a_score_as_the_core_works_it_out(visit):
    chance = random.Random(1)
    pairs = [["".join(chance.choices("ABC🔴", k=5)) for _ in range(2)] for _ in range(500)]
    script = """async (pairs) => {
        const { scoreOf } = await import("./static/lib/scoring.js");
        return pairs.map(([code, guess]) => Object.values(scoreOf(guess, code)));
    }"""
    assert visit().page.evaluate(script, pairs) == [list(score_guess(*pair)) for pair in pairs]
