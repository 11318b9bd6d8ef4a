import contextlib
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind_core import MalformedGuess, Rules, check_guess
from mastermind_core.rules import rules_from

separators = st.text(" \t\r\n,-\u00a0\u2013\ufeff\u3000\u3001\uff0c", max_size=3)
letters = st.sampled_from("ABCDEFabcdef\uff21\uff26\uff42")


@given(st.lists(st.tuples(separators, letters), min_size=1, max_size=32))
def test_case_width_and_separators_never_change_a_code(pegs):
    code = unicodedata.normalize("NFKC", "".join(letter for _, letter in pegs)).upper()
    rules = Rules(code_size=len(code))
    assert rules.read("".join(gap + letter for gap, letter in pegs) + "\n") == code
    assert rules.read([letter for _, letter in pegs]) == code


@given(st.text(max_size=6) | st.lists(st.text(max_size=2), max_size=5))
def test_any_input_is_a_legal_code_or_a_named_refusal(typed):
    with contextlib.suppress(MalformedGuess):
        assert check_guess(Rules(2, 26).read(typed), 2, Rules(2, 26).colors)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1234", "not digits"),
        ("red, green, blue, red", "not names"),
        ("FFRJ", "'R' is not a color"),
        ("FFFFF", "got 5"),
        ("", "got 0"),
        ("AB\ufb00", "ASCII"),
        ("\uff11\uff12\uff13\uff14", "not digits"),
        ("ABC\ud800", "ASCII"),
        (["AB", "CD"], "single letter"),
        (["A", "", "B", "C", "D"], "single letter"),
    ],
)
def test_a_refusal_names_its_cause_and_the_letters_to_use(typed, cause):
    with pytest.raises(MalformedGuess, match=f"{cause}.* Use 4 letters from ABCDEF"):
        Rules().read(typed)


@pytest.mark.parametrize(("typed", "size"), [("ß", 2), ("\u0131", 1), ("red blue", 7)])
def test_a_full_alphabet_does_not_let_lookalikes_in(typed, size):
    with pytest.raises(MalformedGuess):
        Rules(size, 26).read(typed)


invisible = st.text(
    "\u00ad\u034f\u200b\u200d\u200e\u202c\u2060\u2800\U000e0000\U000e0041", max_size=2
)
NAMED = Rules(3, color_names="red_circle,blue,green")


@pytest.mark.parametrize(
    "typed", ["abc", "[A, B, C]", "red_circle blue green", ":red_circle::BLUE: :green:"]
)
@given(data=st.data())
def test_characters_that_show_nothing_change_no_code(typed, data):
    marked = "".join(data.draw(invisible) + character for character in [*typed, " "])
    assert NAMED.read(marked) == "ABC"
    assert rules_from(marked, color_names=NAMED.color_names) == NAMED


def test_the_items_of_a_list_may_come_from_a_chat_too():
    assert NAMED.read([":blue:", "\u200egreen", "blue\u034f"]) == "BCB"


def test_text_that_is_a_legal_code_as_it_stands_keeps_its_meaning():
    assert Rules(2, color_names=["ab", "a\u034fb"]).read("a\u034fb ab") == "BA"
    assert Rules(1, color_names=["ab", ":ab:"]).read(":ab:") == "B"
    assert rules_from(":AB:", colors="AB:", color_names="ab,cd,ef").code_size == 4


@pytest.mark.parametrize(
    ("rules", "typed", "cause"),
    [
        (NAMED, ":blue::pink::green:", "':PINK:' is not a color"),
        (NAMED, ":blue::green:", "got 2"),
        (Rules(), ":A::B::C::D:", "':' is not a color"),
        (Rules(), "ABC \u034f", "got 3"),
        (Rules(), "ABCD" + "\u200e" * 1000, "ASCII"),
    ],
)
def test_a_wrong_code_from_a_chat_is_refused_for_what_shows(rules, typed, cause):
    with pytest.raises(MalformedGuess, match=cause):
        rules.read(typed)
