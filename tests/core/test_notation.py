import contextlib
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind_core import MalformedGuess, Rules, check_guess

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
