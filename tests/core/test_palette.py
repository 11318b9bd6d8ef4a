"""Games in digits, initials, emoji and names."""

import contextlib
import dataclasses
from string import ascii_uppercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind_core import Game, GameOver, InvalidGuess, InvalidRules, Rules
from mastermind_core.rules import rules_from
from mastermind_core.solver import Strategy, candidates, review, suggest

NAMES = ["red", "Green", "bleu", "Żółty"]
palettes = st.lists(st.sampled_from("ZYBA09ÉЖ李ß🔴🟡+♠"), min_size=1, max_size=5, unique=True)


@given(st.data(), palettes, st.integers(1, 3), st.booleans(), st.sampled_from(Strategy))
def test_a_game_in_any_colors_is_the_same_game_in_letters(data, colors, size, hard, strategy):
    repeats = size > len(colors) or data.draw(st.booleans())
    ours = Rules(size, allow_repeats=repeats, hard_mode=hard, colors=colors)
    letters = Rules(size, len(colors), allow_repeats=repeats, hard_mode=hard)
    table = str.maketrans(ascii_uppercase[: len(colors)], "".join(colors))
    codes = st.sampled_from(candidates(letters))

    def colored(value):
        if isinstance(value, dict):
            return {name: colored(field) for name, field in value.items()}
        if isinstance(value, tuple):
            return tuple(map(colored, value))
        return value.translate(table) if type(value) is str else value

    model = Game.start(letters, data.draw(codes))
    game = Game.start(ours, colored(model.code))
    for guess in data.draw(st.lists(codes, max_size=4)):
        with contextlib.suppress(GameOver, InvalidGuess):
            model = model.play(guess)
        with contextlib.suppress(GameOver, InvalidGuess):
            game = game.play(colored(guess))
    assert (game.turns, game.status) == (colored(model.turns), model.status)
    assert candidates(ours, game.turns) == colored(candidates(letters, model.turns))
    for solve in (
        lambda g: suggest(g.rules, g.turns, strategy),
        lambda g: review(g if g.is_over else g.resign()),
    ):
        assert dataclasses.asdict(solve(game)) == colored(dataclasses.asdict(solve(model)))


@pytest.mark.parametrize(
    ("given", "colors"),
    [
        (" rgby\n", "RGBY"),
        ([1, "2", 0], "120"),
        ("01", "01"),
        ("123", "123"),
        ("\uff11\uff12\uff13", "123"),
        ("❤\ufe0f♠\ufe0e", "❤♠"),
        (["❤\ufe0f", "e\u0301"], "❤É"),
        ("ßж*\U0001fa77", "ßЖ*\U0001fa77"),
    ],
)
def test_colors_are_read_as_they_were_meant(given, colors):
    rules = Rules(1, colors=given)
    assert (rules.colors, rules.nb_colors, rules.color_names) == (colors, len(colors), None)


def test_plain_letters_need_no_palette_and_replace_works_on_rules():
    assert Rules(colors="abcdef") == Rules()
    assert dataclasses.replace(Rules(), nb_colors=8).colors == "ABCDEFGH"
    assert dataclasses.replace(Rules(colors="RGB"), hard_mode=True).colors == "RGB"


@pytest.mark.parametrize(
    ("asked", "field", "mentions"),
    [
        *[({"colors": count}, "colors", "nb_colors") for count in (6, 123456, "6", "10")],
        *[({"colors": words}, "colors", "color_names") for words in (["red", "b"], "red, green")],
        *[({"colors": twice}, "colors", "twice") for twice in ("ABCa", "Σς", [1, "1"])],
        *[
            ({"colors": odd}, "colors", "is not one")
            for odd in (
                "A-F",
                "R,G",
                [10, 1],
                [-1],
                [""],
                "A\0",
                "A\u3164",
                "👍🏽",
                "🇫🇷",
                "👩\u200d🚀",
            )
        ],
        ({"colors": ascii_uppercase + "0"}, "colors", "1 to 26"),
        ({"colors": []}, "colors", "1 to 26"),
        ({"colors": "RGBY", "nb_colors": 6}, "nb_colors", "4 colors"),
        ({"colors": "RGB", "color_names": NAMES}, "color_names", "4 names"),
        ({"color_names": "red,RED"}, "color_names", "twice"),
        *[
            ({"color_names": ["red", name]}, "color_names", "one word")
            for name in ("r", "x" * 21, "sky blue", "sky-blue", "a\0", "\ud800x", "\u3164\u3164")
        ],
    ],
    ids=ascii,
)
def test_colors_that_cannot_be_played_name_their_fault(asked, field, mentions):
    with pytest.raises(InvalidRules, match=mentions) as refusal:
        rules_from(**asked)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    "typed", ["RGRY", "r g-r,y", "red GREEN red żółty", ["Red", " green", "red", "Z\u0307ółty"]]
)
def test_a_code_is_typed_in_colors_or_in_names(typed):
    rules = rules_from(typed, colors="RGBY", color_names=",".join(NAMES))
    assert (rules.code_size, rules.read(typed), rules.color_names) == (4, "RGRY", tuple(NAMES))


@pytest.mark.parametrize(
    ("typed", "reason", "mentions"),
    [
        ("red green", "wrong_size", "got 2"),
        ("RGB", "wrong_size", "got 3"),
        ("RGX", "unknown_color", "'X'"),
        ("red green pink", "unknown_color", "'PINK'"),
        (["red", "G", "B", "Y"], "unknown_color", "Do not mix"),
        ("red G B Y", "unknown_color", "Do not mix"),
        ("RRGB", "repeated_color", "different"),
    ],
)
def test_a_refusal_has_its_reason_and_speaks_in_the_games_colors(typed, reason, mentions):
    rules = Rules(allow_repeats=False, colors="RGBY", color_names=NAMES)
    with pytest.raises(InvalidGuess, match=f"{mentions}.* RGBY, .*red, Green") as refusal:
        rules.read(typed)
    assert refusal.value.reason == reason


@given(st.text(max_size=6) | st.lists(st.text(max_size=3), max_size=3))
def test_any_input_is_a_legal_code_or_a_refusal_with_a_reason(typed):
    rules, reason = Rules(2, colors="0ßI🔴", color_names=["aa", "bb", "cc", "dd"]), None
    try:
        assert set(rules.read(typed)) <= set(rules.colors)
    except InvalidGuess as refusal:
        reason = refusal.reason
    assert reason in (None, "wrong_size", "unknown_color")
