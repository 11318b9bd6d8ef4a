"""One steady screen, the aids to thinking, the ending, and puzzles."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import LAPTOP, USUAL_PHONE

TOO_SMALL = """() => [...document.querySelectorAll(":is(header, .table) :is(a, button)")]
    .filter((node) => node.offsetWidth && Math.min(node.offsetWidth, node.offsetHeight) < 44)
    .map((node) => node.outerHTML.slice(0, 80))"""
ANIMATIONS = """() => { window.seen = new Set();
    addEventListener("animationstart", (event) => seen.add(event.animationName)) }"""


@pytest.fixture
def me(visit):
    me = visit(**USUAL_PHONE)
    me.rig("BFEB")
    me.stop_polling()
    return me


def middle_of(element):
    box = element.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


@pytest.mark.parametrize("device", [USUAL_PHONE, LAPTOP], ids=["phone", "laptop"])
def test_nothing_moves_from_the_first_guess_to_the_last(visit, device):
    me = visit(**device)
    me.start("Super", "5 pegs, 8 colors, 10 minutes for the game", "10 minutes for the game")
    me.rig("HHHHH")
    fixed = [me.page.locator(part) for part in ("#controls .palette", "[role=timer]", "#submit")]
    first = [part.bounding_box() for part in fixed]
    expect(me.page.locator("#board .rows .row")).to_have_count(12)
    assert me.page.locator("header").bounding_box()["height"] <= 48
    for guess in [*(color * 5 for color in "ABCDEFG"), "ABCDE", "EDCBA", "ABABA", "CDCDC"]:
        me.play(guess)
        assert [part.bounding_box() for part in fixed] == first
        for part in (me.row, me.played.last.locator(".pegs")):
            expect(part).to_be_in_viewport(ratio=0.99)
    for part in fixed:
        expect(part).to_be_in_viewport(ratio=1)
    assert me.page.evaluate(TOO_SMALL) == []
    me.play("HHHHH")
    for part in ("#result", ".secret"):
        expect(me.page.locator(part)).to_be_in_viewport(ratio=1)
    me.check_usability()


def test_notes_stay_with_their_game(me):
    for name in ("Notes", "A", "B", "B, crossed out", "Notes", "C"):
        me.button(name).tap()
    me.page.reload()
    expect(me.row).to_have_text("C")
    for name in ("A, crossed out", "B, sure"):
        expect(me.button(name)).to_be_visible()
    me.play("ABD")
    expect(me.played.locator("[data-note]")).to_have_text(["A", "B"])
    me.start("Classic", "4 pegs, 6 colors")
    expect(me.page.locator("[data-note]")).to_have_count(0)


def test_pegs_and_rows_are_taken_from_earlier_guesses_and_held(me):
    me.play("ABCD", "EEFF")
    me.button("Take C from peg 3 of guess 1").tap()
    expect(me.button("Peg 3: C")).to_be_visible()
    me.button("Take all of guess 1").tap()
    expect(me.row).to_have_text("ABCD")
    me.page.keyboard.press("ArrowUp")
    expect(me.row).to_have_text("EEFF")
    for name in ("Peg 4: F", "A", "Notes", "Peg 2: E", "Check guess"):
        me.button(name).tap()
    expect(me.played).to_have_count(3)
    expect(me.row).to_have_text("E")
    me.page.keyboard.type("ab")
    me.page.keyboard.press("ArrowDown")
    me.play("C")
    expect(me.played.last.locator(".pegs")).to_have_text("AEBC")
    expect(me.row.locator("[data-held]")).to_have_text(["E", "B"])


@pytest.mark.parametrize("pointer", ["finger", "mouse"])
def test_pegs_are_dragged(me, pointer):
    screen, slots = me.page.context.new_cdp_session(me.page), me.row.locator(".peg")

    def drag(peg, place):
        if pointer == "mouse":
            return peg.drag_to(place)
        path = {"touchStart": [middle_of(peg)], "touchMove": [middle_of(place)], "touchEnd": []}
        for kind, points in path.items():
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return None

    me.button("Skip").click()
    drag(me.button("E"), slots.nth(2))
    expect(slots).to_have_text(["", "", "E", ""])
    drag(slots.nth(2), slots.nth(0))
    expect(slots).to_have_text(["E", "", "", ""])
    drag(slots.nth(0), me.message)
    expect(slots).to_have_text([""] * 4)
    me.play("ABCD")
    drag(me.button("Take A from peg 1 of guess 1"), slots.nth(3))
    expect(slots).to_have_text(["", "", "", "A"])


def test_the_first_visits_example_can_be_skipped_for_good(me):
    example = me.page.locator(".first-visit")
    expect(example).to_contain_text(re.compile("Exact: A .*Misplaced: C "))
    expect(example).to_be_in_viewport(ratio=1)
    me.button("Skip").tap()
    me.page.reload()
    expect(me.row).to_be_visible()
    expect(example).to_have_count(0)


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_the_dailys_ending_is_together_and_its_review_says_why(visit, motion):
    is_late = motion == "reduce"
    me = visit(f"#challenge=daily{'-2026-02-01' * is_late}", reduced_motion=motion, **USUAL_PHONE)
    me.rig("BFEB")
    me.page.evaluate(ANIMATIONS)
    me.play("BBBA", "BFEB")
    result = me.page.locator("#result")
    figures = "Rank\u2013Daily streak0" if is_late else r"Rank\d+Daily streak1"
    expect(result).to_contain_text(re.compile(rf"Skill\d+Luck\d+{figures}.*Play againShare"))
    expect(me.page.get_by_text("because this daily's date had passed")).to_have_count(is_late * 1)
    expect(result).to_be_in_viewport(ratio=1)
    if motion == "reduce":
        assert me.page.evaluate("seen.size") == 0
    else:
        me.page.wait_for_function("() => seen.has('turn')")
    me.button("Review").tap()
    (move := me.page.locator("#review details").first).locator("summary").tap()
    expect(move.get_by_role("listitem")).to_have_text(
        [
            "B in peg 1 is in the right place.",
            "B in peg 2 belongs in another place.",
            "B in peg 3 is one more than the code has.",
            "A in peg 4 is not in the code.",
        ]
    )


def test_a_puzzle_shows_the_clue_that_an_answer_breaks_and_is_shared(visit, sqlite_api):
    me = visit(**USUAL_PHONE)
    me.menu("Puzzle")
    me.button("Share this puzzle").tap()
    link = me.copied_link()
    me.button("Close").tap()
    puzzle = sqlite_api.post("/puzzles", json={"seed": re.search(r"=(\w+)", link)[1]}).json()
    clues = [clue["guess"] for clue in puzzle["history"]]
    me.type(clues[0])
    expect(me.message).to_contain_text("No: clue 1 would score 4 exact, 0 misplaced, but it scored")
    expect(me.played.first).to_have_attribute("data-broken", "true")
    me.check_usability()

    friend = visit(link)
    expect(friend.played.locator(".pegs")).to_have_text(clues)
    friend.type(puzzle["code"])
    friend.sees("Solved! It is", "#outcome")
    friend.link("Next puzzle").click()
    expect(friend.row).to_be_visible()
    assert friend.page.url != link


@pytest.mark.parametrize(("pegs", "least_width"), [(4, 80), (5, 44)])
def test_in_a_duel_the_other_board_gets_the_room_that_the_pegs_leave(
    visit, sqlite_api, pegs, least_width
):
    api, player = sqlite_api, sqlite_api.new_player()
    rules = {"computer": "easy", "code": "B" * pegs, "nb_colors": 8, "code_size": pegs}
    duel = api.post("/duels", json=rules, headers=player).json()["id"]
    me = visit(f"#duel={duel}", player=player, **USUAL_PHONE)
    assert me.page.locator(".watched").bounding_box()["width"] >= least_width
    assert me.page.evaluate(TOO_SMALL) == []
