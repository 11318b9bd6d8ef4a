"""Colours look as they are named, and have the same words everywhere."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

HUES = "pegs => pegs.map((peg) => peg.style.getPropertyValue('--color'))"
RED, GREEN, BLUE = "rgb(255, 112, 102)", "rgb(79, 209, 126)", "rgb(90, 169, 255)"


def start(me, own_colors):
    me.button("New game").click()
    me.page.get_by_role("radio", name="Custom").check()
    me.page.get_by_label("Your own symbols").fill(own_colors)
    me.button("Start").click()


@pytest.fixture
def me(visit):
    return visit(**PHONE)


def test_every_color_has_its_own_hue_and_label(me):
    pegs = me.page.locator("#palette .peg")
    for typed, labels, known in [
        ("red green blue", "RGB", {0: RED, 1: GREEN, 2: BLUE}),
        ("gold silver red blue", "GSRB", {0: "rgb(255, 215, 0)", 2: RED}),
        ("RGBYWK", "RGBYWK", {1: GREEN, 5: "rgb(38, 38, 38)"}),
        ("rot grün blau gelb", "RGBL", {0: RED, 1: GREEN, 2: BLUE}),
        ("sky blue, red, green", "SRG", {0: "rgb(135, 206, 235)"}),
        (alphabet := "ABCDEFGHIJKLMNOPQRSTUVWXYZ", alphabet, {}),
    ]:
        start(me, typed)
        expect(pegs).to_have_text(list(labels))
        hues = pegs.evaluate_all(HUES)
        assert len(set(hues) - {"rgb()"}) == len(labels)
        assert known.items() <= dict(enumerate(hues)).items()
        me.check_width()


@pytest.mark.slow
def test_keys_hints_and_the_review_use_the_names(me):
    start(me, "red green blue")
    expect(me.page.locator("#palette")).to_have_text("RredGgreenBblue")
    me.rig("CCBA")
    me.play("BRRR")
    me.sees("Guess 1 (blue red red red): 2 exact", "#message")
    me.button("Hint").click()
    me.sees("Try", "#message")
    assert {"red", "green", "blue"} & set(me.message.inner_text().replace(".", "").split())
    me.button("Give up").click()
    me.button("Show the code").click()
    me.sees("The code was blue blue green red", "#outcome")
    me.sees("blue red red red", "#review")
    me.check_width()


@pytest.mark.slow
def test_emoji_have_keys_and_a_refusal_shows_the_symbol(me):
    start(me, "❤️💛🇫🇷")
    me.sees("'🇫🇷' is not one. Flags", "dialog")
    me.forgive("422")
    me.page.keyboard.press("Escape")
    start(me, "❤️💛💙")
    expect(me.page.locator("#palette .peg")).to_have_count(3)
    me.play("1231")
    assert me.played.locator(".pegs").text_content() == "❤\ufe0f💛\ufe0f💙\ufe0f❤\ufe0f"
