"""Colours look as they are named, and have the same words everywhere."""

import math
import re
from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

HUES = "pegs => pegs.map((peg) => peg.style.getPropertyValue('--color'))"
RED, GREEN, BLUE = "rgb(255, 112, 102)", "rgb(79, 209, 126)", "rgb(90, 169, 255)"
NEUTRAL = "rgb(207, 200, 189)"


def difference(*hues):
    """CIE76: their distance in CIELAB, in which about 2 can just be seen."""
    levels = np.array([re.findall(r"\d+", hue) for hue in hues], float) / 255
    linear = np.where(levels > 0.04045, ((levels + 0.055) / 1.055) ** 2.4, levels / 12.92)
    to_xyz = [[0.4339, 0.3762, 0.1899], [0.2126, 0.7152, 0.0722], [0.0178, 0.1095, 0.8727]]
    x, y, z = np.cbrt(to_xyz @ linear.T)
    return math.dist(*zip(116 * y, 500 * (x - y), 200 * (y - z), strict=True))


def start(me, own_colors):
    me.menu("New game")
    me.page.get_by_role("radio", name="Custom").check()
    me.page.get_by_label("Your own symbols").fill(own_colors)
    me.button("Start").click()


@pytest.fixture
def me(visit):
    return visit(**PHONE)


def test_every_color_has_its_own_hue_and_label(me):
    pegs = me.page.locator("#controls .palette .peg")
    for typed, labels, known in [
        ("gold silver red blue", "GSRB", {0: "rgb(255, 215, 0)", 2: RED}),
        ("RGBYWK", "RGBYWK", {1: GREEN, 5: "rgb(38, 38, 38)"}),
        ("🔴 red, 🟢 green, 🔵 blue", "RGB", {0: RED, 1: GREEN, 2: BLUE}),
        ("red green cat", "RGC", {2: NEUTRAL}),
        ("sky blue, red, green", "SRG", {0: "rgb(135, 206, 235)"}),
        (alphabet := "ABCDEFGHIJKLMNOPQRSTUVWXYZ", alphabet, {}),
    ]:
        start(me, typed)
        expect(pegs).to_have_text(list(labels))
        hues = pegs.evaluate_all(HUES)
        assert len(set(hues) - {"rgb()"}) == len(labels)
        assert known.items() <= dict(enumerate(hues)).items()
        me.check_width()
    assert min(difference(*pair) for pair in combinations(hues, 2)) > 20


def test_keys_hints_and_the_review_use_the_names(me):
    start(me, "red green blue")
    expect(me.page.locator("#controls .palette")).to_have_text("RredGgreenBblue")
    expect(me.page.locator("#controls .palette")).to_have_css("display", "grid")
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


def test_emoji_have_keys_and_a_refusal_says_which_cannot_be_colors(me):
    start(me, "❤️💛🇫🇷")
    me.sees("Flags, skin tones and joined emoji cannot be colors", "dialog")
    me.forgive("422")
    me.page.keyboard.press("Escape")
    start(me, "❤️💛💙")
    expect(me.page.locator("#controls .palette .peg")).to_have_count(3)
    me.play("1231")
    assert me.played.locator(".pegs").text_content() == "❤\ufe0f💛\ufe0f💙\ufe0f❤\ufe0f"
