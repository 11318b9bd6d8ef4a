"""Reading a language model's reply. The cases are model-written and model-labelled."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mastermind_core import InvalidGuess, Rules, read_guess

CLASSIC, DIGITS = Rules(), Rules(colors="0123456789", allow_repeats=False)
NAMED = Rules(color_names="red,green,blue,yellow")
WAYS_TO_ANSWER = [
    "GUESS: {}",
    "**Next guess:** {}.",
    "My final answer is `{}`.",
    "## Final Answer\n\n```text\n{}\n```",
    "Guess #3: {}",
    "So, here is my guess: **{}** (it tests two colors)",
    "Guess: {} - a safe choice\n\nReason for this guess: it is new.\nGood luck!",
    "Final answer: $\\boxed{{\\text{{{}}}}}$",
    "<answer>\n{}\n</answer>",
    '{{"guess": "{}", "why": "better than my first guess: AAAA"}}',
    "> {}",
    "So it must be:\n\n{}\n\n---",
    "Thus my guess:\n\\[\n{}\n\\]",
    "<p>GUESS: <b>{}</b></p>",
    "GUESS: <{}> (safe)",
    "My guess for attempt 2: {}",
]
FIRM = [
    "GUESS: {}",
    "**Final answer:** {}.",
    "final guess: {}",
    "\\boxed{{{}}}",
    "<guess>{}</guess>",
]
FIRM += ["GUESS - {}", "MY GUESS: {}, to test a pair", "<|begin_of_box|>{}<|end_of_box|>"]
THINKING = [
    *(f"<{tag}>{{}}</{tag}>" for tag in ("think", "Thinking", "thought", "mm:think", "reasoning")),
    "{}</think>\n",
    "[THINK]{}[/THINK]",
    "◁think▷{}◁/think▷",
    "<|begin_of_thought|>{}<|end_of_thought|>",
    "<|START_THINKING|>{}<|END_THINKING|>",
    "analysisLet me see. {}assistantfinal",
    "<|channel|>analysis<|message|>{}<|end|><|start|>assistant<|channel|>final<|message|>",
    "Thinking...\n{}\n...done thinking.\n",
]
REASONING = [
    "",
    "Guess 1: AAAA (1 exact)\nGuess 2: BBBB (nothing)\n",
    "My guess: AAAA\nNo. That leaves one possible code\n",
    'FACE and BEAD are out.\r\nI must end with "GUESS:" and a code.\r\n',
    *(form.format("GUESS: CCCC, or is it \\boxed{DDDD}?") for form in THINKING),
]
AFTERTHOUGHTS = [
    "Backup guess: FFFF",
    "BACKUP GUESS: FFFF",
    "Alternative final answer: FFFF",
    "If that fails, my next guess will be FFFF.",
    "It fits my first guess: FFFF.",
    "The other code that fits:\n**FFFF**",
    '{"guess": "FFFF"}',
    "I ended with GUESS: and a code, as you asked.",
    "<think>GUESS: FFFF</think>",
]


@pytest.mark.parametrize("rules", [CLASSIC, DIGITS, NAMED, Rules(3, colors="🔴🟢é")])
@given(st.data(), st.sampled_from(WAYS_TO_ANSWER), st.sampled_from(REASONING))
def test_a_marked_answer_is_read_whatever_comes_before_it(rules, data, way, reasoning):
    pegs = st.sampled_from(rules.colors)
    size, is_unique = rules.code_size, not rules.allow_repeats
    code = data.draw(st.lists(pegs, min_size=size, max_size=size, unique=is_unique))
    spelt = [rules.color_names[ord(peg) - 65] for peg in code] if rules.color_names else code
    between = data.draw(st.sampled_from([" ", ", "] if rules.color_names else ["", " ", ", "]))
    assert read_guess(reasoning + way.format(between.join(spelt)), rules) == "".join(code)


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I cannot tell FACE from BEAD yet",
        "These still fit:\n- ABCD\n- ABCE",
        "Guess 1: AABB\nGuess 2: CCDD\nI need to think more.",
        "Guess 1: AABB\nResult: 1 exact",
        "Guess: AABB -> 1 exact, 0 misplaced",
        '{"guess": "AABB", "exact": 1, "misplaced": 0}',
        "Your previous guess: AABB",
        "If my guess is AABB, I learn little.",
        "Guess: a bad",
        "GUESS: ABCD (or ABCE)",
        "GUESS: A B C D - E",
        "GUESS: ABCD?",
        "GUESS: ABCD. Or ABCE.",
        "My guess: ABCD\nIf that fails, my next guess will be FACE",
        "Backup guess: FACE",
        "GUESS: ABCD\nActually, make that GUESS: RGBY",
        "My guess: ABCD\nThis fits my first guess: AABB",
        "My guess: ABCD\nThe other candidate, if that is wrong:\nABCE",
        "GUESS: ABCD\nIf that fails, GUESS: FACE",
        "GUESS: A, B, C and D or E",
        "analysisWe could say GUESS: ABCD",
        "<|channel|>analysis<|message|>GUESS: ABCD<|end|>",
        "GUESS: ABCD\nFinal answer: I do not know",
        "Guess: ABCD\nNo, this one:\nABCZ",
        "GUESS: ABCD\n\\boxed{ABC}",
        "<think>GUESS: ABCD",
        "<think>a</think><think>GUESS: ABCD</think>",
        "Dead.",
    ],
)
def test_what_is_not_plainly_one_legal_answer_is_refused_with_advice(reply):
    with pytest.raises(InvalidGuess, match="4 letters from ABCDEF"):
        read_guess(reply, CLASSIC)


@pytest.mark.parametrize("way", FIRM)
def test_the_last_firm_answer_outranks_whatever_follows(way):
    for earlier, later in product(FIRM, AFTERTHOUGHTS):
        reply = f"{earlier.format('AAAA')}\nNo.\n{way.format('ABCD')}\n\n{later}"
        assert read_guess(reply, CLASSIC) == "ABCD", reply


@pytest.mark.parametrize("form", THINKING)
def test_nothing_is_read_from_thinking(form):
    with pytest.raises(InvalidGuess, match="holds no guess"):
        read_guess(form.format("Perhaps\nGUESS: ABCD\n") + "I need more time.", CLASSIC)


@pytest.mark.parametrize(
    ("reply", "rules", "code"),
    [
        ("GUESS: red, red, blue, and green", NAMED, "AACB"),
        ("My guess: ABCD\nBackup guess: FACE", CLASSIC, "ABCD"),
        ("GUESS: AAAA\nNo. My final answer is ABCD.", CLASSIC, "ABCD"),
        ("My guess is A, B, C and D.", CLASSIC, "ABCD"),
        ("If A is out, one code is left, so GUESS: BCDE", CLASSIC, "BCDE"),
        ("I will try\n\u0660\u0668\u0661\u0662", DIGITS, "0812"),
    ],
)
def test_an_answer_may_be_worded_as_people_speak(reply, rules, code):
    assert read_guess(reply, rules) == code


def test_a_guess_may_be_given_again_in_brackets_but_no_other():
    assert read_guess("GUESS: red red blue green (AACB)", NAMED) == "AACB"
    assert read_guess("GUESS: AACB (red, red, blue, green)", NAMED) == "AACB"
    for reply in ("GUESS: red red blue green (AACD)", "GUESS: AACD (red, red, blue, green)"):
        with pytest.raises(InvalidGuess, match="not clear"):
            read_guess(reply, NAMED)


def test_decoration_is_ignored_unless_the_colors_are_such_signs():
    assert read_guess("🎯 GUESS: ABCD 🎯", CLASSIC) == "ABCD"
    assert read_guess("GUESS: `*#_*`", Rules(colors="*#_")) == "*#_*"


@given(st.lists(st.sampled_from([*WAYS_TO_ANSWER, *REASONING, "ABCD"]) | st.text(max_size=4)))
def test_any_reply_gives_a_legal_code_or_a_refusal(parts):
    try:
        guess = read_guess("".join(parts), CLASSIC)
    except InvalidGuess as refusal:
        guess = None
        assert len(str(refusal)) < 300  # noqa: PT017
    assert guess is None or CLASSIC.read(guess) == guess


@pytest.mark.parametrize("filler", ["guess: ", "\\boxed{", '"a": "', " ", "\n", "</think>", "A "])
def test_a_megabyte_is_read(filler):
    assert read_guess(filler * (10**6 // len(filler)) + "\nGUESS: ABCD", CLASSIC) == "ABCD"
