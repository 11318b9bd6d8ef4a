"""The page in other languages, and under a browser's own translation."""

# ruff: noqa: RUF001 (Arabic digits are meant)

import json
import re

import pytest
from playwright.sync_api import expect

from mastermind_api.page import _FOLDER
from tests.browser.visitor import USUAL_PHONE

ARABIC, GERMAN = (
    json.loads((_FOLDER / f"static/languages/{name}.json").read_text("utf-8"))
    for name in ("ar", "de")
)
ARABIC_DIGITS = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")
EVERY_TEXT = """window.texts = new Set();
    new MutationObserver(() => texts.add(document.body?.innerText))
        .observe(document, {subtree: true, childList: true, characterData: true})"""
# As Chromium does it: each text is replaced by elements of the translator's own.
TRANSLATE = """() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) found.push(texts.currentNode);
    for (const text of found) {
        if (!text.parentElement.translate || !/[a-z]/i.test(text.data)) continue;
        const font = document.createElement("font");
        font.textContent = `«${text.data}»`;
        text.replaceWith(font);
    }
    for (const node of document.querySelectorAll("[aria-label]"))
        if (node.translate) node.ariaLabel = `«${node.ariaLabel}»`;
}"""


def lefts(locator):
    return [one.bounding_box()["x"] for one in locator.all()]


def test_in_arabic_a_game_is_played_and_a_contest_joined(visit, sqlite_api):
    api, host = sqlite_api, sqlite_api.new_player()
    me = visit(locale="ar-EG", **USUAL_PHONE)
    expect(me.page.locator("html")).to_have_attribute("dir", "rtl")
    me.rig("BFEB")
    me.play("ABCD")
    expect(me.message).to_contain_text("التخمين ١ (A B C D)")
    assert (places := lefts(me.played.locator(".peg"))) == sorted(places)
    me.check_usability()
    for name in [*"BFEB", ARABIC["editor"]["checkGuess"]]:
        me.button(name).tap()
    expect(me.page.locator("#outcome")).to_have_text("حُلّت في محاولتين!")

    contest = api.new_challenge(host, name="7b!", rounds=2, waiting=True, time_limit=600)
    code = api.join_code(contest, host).translate(ARABIC_DIGITS)
    me.open("#join").page.get_by_label(ARABIC["join"]["joinCode"]).fill(code)
    me.page.get_by_label(ARABIC["entry"]["yourName"], exact=True).fill("Sam (7)")
    me.page.keyboard.press("Enter")
    expect(me.page.locator("#you-are [dir=auto][translate=no]")).to_have_text("Sam (7)")
    me.check_usability()
    api.change_challenge(contest, host, waiting=False)
    expect(me.title).to_have_text("7b!، الجولة ١")
    expect(me.page.locator("[role=timer] [dir=ltr]")).to_have_text(re.compile(r"(٩|١٠):[٠-٩]{2}"))


def test_the_browsers_language_is_the_only_one_loaded_and_the_chooser_changes_it(visit):
    me, asked = visit(locale="de-CH"), []
    me.page.add_init_script(EVERY_TEXT)
    me.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    me.open("?")
    expect(me.title).to_have_text(GERMAN["game"]["yourGame"])
    assert not re.search(
        "Loading|New game|Daily", " ".join(filter(None, me.page.evaluate("[...texts]")))
    )
    assert [name for name in asked if name.endswith(".json")] == ["de.json"]
    me.page.keyboard.type("ab")
    me.page.locator("#language").dispatch_event("click")
    me.button("Français").click()
    for _ in range(2):
        expect(me.title).to_have_text("Votre partie")
        expect(me.row).to_have_text("AB")
        me.page.reload()
    expect(visit(locale="it-IT").title).to_have_text("Your game")


def test_two_players_of_one_duel_use_different_languages(visit, sqlite_api):
    api, ada, bo = sqlite_api, sqlite_api.new_player("Ada"), sqlite_api.new_player("Player 1234")
    path, *_ = api.new_duel(ada, bo)
    hers, his = (
        visit(f"#duel={path[7:]}", player=player, locale=locale)
        for player, locale in [(ada, "es"), (bo, "zh-CN")]
    )
    his.play("BFEB")
    hers.sees("Jugador 1234 lo ha resuelto en 1.")
    hers.play("AAAA")
    his.sees("你赢了", "#outcome")


@pytest.mark.parametrize(
    ("colors", "keys", "row"),
    [
        ("ABCDEF", [("a", "KeyQ"), ("q", "KeyA"), ("b", "KeyB")], "AB"),
        ("0123456789", [("&", "Digit1"), ("à", "Digit0"), ("7", "Numpad7")], "107"),
        ("ABCDEF", [("ش", "KeyA"), ("لا", "KeyB")], "AB"),
        ("0123456789", [("١", "Digit1"), ("٧", "Numpad7")], "17"),
        ("ABCDEF", [("Process", "KeyC"), ("Process", "KeyD"), ("Process", "Backspace")], "C"),
    ],
    ids=["AZERTY", "AZERTY digits", "Arabic", "Arabic digits", "Chinese"],
)
def test_keys_work_on_other_keyboards(visit, sqlite_api, colors, keys, row):
    sqlite_api.new_game(player := sqlite_api.new_player(), colors=colors, code=colors[:4])
    me = visit(player=player)
    for key, code in keys:
        me.page.locator("body").dispatch_event("keydown", {"key": key, "code": code})
    expect(me.row).to_have_text(row)


def test_a_browsers_translation_survives_redraws_and_touches_no_peg_code_or_name(visit, sqlite_api):
    api, ada, bo = sqlite_api, sqlite_api.new_player("Ada"), sqlite_api.new_player("Rose")
    path, _, his = api.new_duel(ada, bo, time_limit=600)
    me = visit(f"#duel={path[7:]}", player=ada, locale="it-IT")
    me.play("ABCD")
    me.page.evaluate(TRANSLATE)
    expect(me.message).to_contain_text("«Guess 1 (»A B C D«): 0 exact")
    expect(me.page.locator("#duel-status")).to_have_text("Rose«: no guess yet.»")
    api.guess(his, "AAAA", bo)
    me.sees("Rose: guess 1 scored", "#duel-status")
    me.page.keyboard.type("ef")
    expect(me.row).to_have_text("EF")
    expect(me.button("«Check guess»")).to_have_text("«Check»")
    expect(me.message).to_contain_text("«Guess 1 (»A B C D«): 0 exact")
    assert "«" not in "".join(me.page.locator(".peg, [role=timer] [dir]").all_text_contents())
