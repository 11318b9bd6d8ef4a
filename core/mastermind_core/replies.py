"""Reading the guess in a language model's reply.

A refusal costs the model a retry, but a misreading corrupts its measure. So whatever might be
reasoning, or a list of earlier guesses, is not read.
"""

import re
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from mastermind_core.codes import Code
from mastermind_core.errors import InvalidGuess, MalformedGuess, Reason
from mastermind_core.notation import MAX_TYPED, choice_of
from mastermind_core.rules import Rules
from mastermind_core.text import SEPARATORS, narrow, visible
from mastermind_core.thinking import without_thinking

_MARKS_READ = 50  # Only the last ones, which bounds the work.
_UNCLEAR = "It is not clear which guess you mean."
_MARKDOWN = "*_`#$~|"

_MARK = re.compile(
    r"""(?P<box>\\boxed\s?\{) | (?P<tag><(?:guess|(?:final\s?)?answer)>)
    | (?P<key>["'](?:next|final)?\s?(?:guess|answer)["']\s{0,9}:)
    | (?P<other_key>"[\w ]{1,40}"\s{0,9}:\s{0,9}"(?:[^"\\\n]|\\.)*+")
    | (?P<label>\b(?:guess|answer)
        (?P<number>\ {0,2}\(?\d{1,4}(?:\ ?(?:/|of)\ ?\d{1,4})?\)?(?=\ {0,2}(?::|$)))?
        (?: (?:\ for\ (?:attempt|turn|round)\ \d{1,4})?(?:\ (?:is|will\ be))?\ {0,2}(?P<colon>[:=])
          | (?P<dash>\ {1,2}[-\u2013\u2014]\ )
          | (?P<bare_verb>\ (?:is|will\ be)\b)
          | \ {0,9}$))
    """,
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
# What may come before a label. These words announce an answer, as in "My next guess:".
_ANNOUNCES = re.compile(
    r"(?:^|[\n.!?,:;>-])\s*(?:(?:my|the|next|final|new|best|so|and|[a-z]+(?:st|nd|rd|th))\s+)*$",
    re.IGNORECASE,
)
_FINAL = re.compile(r"\bfinal +\Z", re.IGNORECASE)
# These name a guess that is not the one to play now.
_SETS_ASIDE = re.compile(
    r"\b(?:previous|prior|earlier|backup|fallback|alternat(?:iv)?e) +(?:\w+ +)?\Z", re.IGNORECASE
)
# These leave it in doubt whether the guess is meant.
_DOUBTS = re.compile(
    r"\b(?:(?:last|your|possible) +|(?:if|otherwise|suppose|example)\b[^.!?\n]*)\Z", re.IGNORECASE
)
# These may bring up another code than the answer, as in "That fits my first guess: AABB".
_DIGRESSES = re.compile(
    r"\b(?:(?:first|second|third|opening|original) +"
    r"|(?:if|other|remaining|backup|alternative)\b[^.!?\n]*)\Z",
    re.IGNORECASE,
)
_PROSE = re.compile(
    r"""["'\u2019\u201d]|[a-z]+ [a-z]"""
)  # After a label that is only talked about.
_SCORE = re.compile(
    r"\W*(?:(?:score|scored|result|feedback|gave|got)\b\W*\d|\d+\s*(?:exact|misplaced|black|white"
    r"|bull|cow|correct|A\d+B)|(?:exact|misplaced)\W+\d|\d+\s*,\s*\d+\s*\))",
    re.IGNORECASE,
)
_END_OF_ANSWER = re.compile(
    r"[.!;(<\u3002]|\s[-\u2013\u2014\u2192=]|,?\s(?=(?:because|since|to|which|as)\b)", re.IGNORECASE
)
_LATEX = re.compile(r"\\(?:[a-zA-Z]+|[,;:! ()\[\]])|[{}]")
_EMOJI = re.compile("[\u2600-\u27bf\U0001f300-\U0001faff]+")
# A line with only a code fence, a rule or a LaTeX bracket; and HTML's tags for style.
_LAYOUT = re.compile(
    r"""^\ {0,9}(?:(?:```|~~~)[a-z]{0,20} | -{3,99} | \\[][])\ {0,9}$
    | </?(?:b|i|u|p|em|strong|code)>
    """,
    re.VERBOSE | re.MULTILINE,
)


class _Answer(NamedTuple):
    text: str  # It starts with the code.
    is_firm: bool = False
    is_in_doubt: bool = False  # It is refused.
    may_digress: bool = False  # It is refused if it differs from the answer before it.


def read_guess(reply: str, rules: Rules) -> Code:
    """The last firm answer, or else the last other. Raises `InvalidGuess`, worded for the model."""
    text = _plain(without_thinking(reply), rules)
    marks = deque((mark for mark in _MARK.finditer(text) if not mark["other_key"]), _MARKS_READ)
    is_one_of_many = sum(bool(mark["number"]) for mark in marks) > 1
    marked = (_answer_after(mark, rules, is_one_of_many) for mark in marks)
    answers = [answer for answer in (*marked, _code_on_the_last_line(text, rules)) if answer]
    if not answers:
        raise _refusal("Your reply holds no guess.", rules)
    *earlier, last = [answer for answer in answers if answer.is_firm] or answers
    guess = _read_start_of(last.text, rules)
    differs = last.may_digress and earlier and _read_start_of(earlier[-1].text, rules) != guess
    if last.is_in_doubt or differs:
        raise _refusal(_UNCLEAR, rules)
    return guess


def _plain(text: str, rules: Rules) -> str:
    """Without Markdown, but for any of its characters that this game uses as colours."""
    needed = rules.colors + "".join(rules.color_names or ())
    unwanted = {ord(sign): None for sign in _MARKDOWN + "\r" if sign not in needed}
    return _LAYOUT.sub("", narrow(visible(text)).replace("\r\n", "\n")).translate(unwanted)


def _code_on_the_last_line(text: str, rules: Rules) -> _Answer | None:
    earlier, _, last_line = text.rstrip().rpartition("\n")
    line_before = earlier.rstrip().rpartition("\n")[2]
    is_in_a_list = _looks_like_a_code(line_before, rules)
    if not _looks_like_a_code(last_line, rules) or is_in_a_list or _MARK.search(last_line):
        return None
    return _Answer(last_line, may_digress=bool(_DIGRESSES.search(line_before[-80:])))


def _answer_after(mark: re.Match[str], rules: Rules, is_one_of_many: bool) -> _Answer | None:
    """None if it marks no answer after all."""
    following = mark.string[mark.end() : mark.end() + MAX_TYPED].lstrip()
    line, _, later = following.partition("\n")
    before = mark.string[max(0, mark.start() - 80) : mark.start()]
    if _SETS_ASIDE.search(before):
        return None
    if mark["box"] or mark["tag"]:
        in_the_box = re.match(r"(?:[^{}]|\{[^{}]*\})*", following)[0]  # type: ignore[index]
        in_the_tag = " ".join(following.partition("</")[0].split()) if "</" in following else line
        text = in_the_box if mark["box"] else in_the_tag
        return _Answer(text, is_firm=True, may_digress=bool(_DOUBTS.search(before)))
    if mark["key"]:
        value = re.match(r"""\[[^]]*]|"[^"]*"|'[^']*'|[^,}\n]*""", following)
        assert value is not None
        is_scored = _SCORE.match(following[value.end() :])
        return None if is_scored else _Answer(" ".join(value[0].split()))
    is_heading = not (mark["colon"] or mark["dash"] or mark["bare_verb"])
    if is_heading and not _ANNOUNCES.search(before):
        return None
    if mark["number"]:  # As in a list of the guesses so far, unless it stands alone.
        is_listed = _SCORE.match(later) or (is_one_of_many and later.strip())
        return _Answer(line) if _looks_like_a_code(line, rules) and not is_listed else None
    return _answer_to_a_label(mark, before, line, rules)


def _answer_to_a_label(mark: re.Match[str], before: str, line: str, rules: Rules) -> _Answer | None:
    has_sign, is_announced = mark["colon"] or mark["dash"], bool(_ANNOUNCES.search(before))
    start = _END_OF_ANSWER.split(line, maxsplit=1)[0] if has_sign else line
    is_a_code, has_doubts = _looks_like_a_code(start or line, rules), bool(_DOUBTS.search(before))
    is_firm = bool(has_sign and mark["label"].startswith("GUESS")) or bool(
        _FINAL.search(before) and (has_sign or not has_doubts)
    )
    # Skipping an answer that is no code would play an earlier one, so such an answer is refused.
    is_meant = mark["colon"] and (is_announced or (is_firm and not _PROSE.match(line)))
    if not (is_a_code or is_meant):
        return None
    if is_firm:
        return _Answer(line, is_firm=True, may_digress=has_doubts)
    may_digress = not is_announced and bool(_DIGRESSES.search(before))
    return _Answer(line, is_in_doubt=has_doubts, may_digress=may_digress)


def _read_start_of(answer: str, rules: Rules) -> Code:
    """A remark may follow the code, but no second code and no score."""
    with suppress(InvalidGuess):
        return _read(answer, rules)
    end = _END_OF_ANSWER.search(answer, 1)
    if end is None:
        return _read(answer, rules)
    guess, remark = _read(answer[: end.start()], rules), answer[end.start() :]
    if _casts_doubt(remark, guess, rules):
        raise _refusal(_UNCLEAR, rules)
    return guess


def _casts_doubt(remark: str, guess: Code, rules: Rules) -> bool:
    with suppress(InvalidGuess):
        return _read(remark, rules) != guess  # It may be the same code, in names or in letters.
    words = re.findall(r"\w+", remark)
    first = next(iter(words), "")
    is_a_second = first.lower() == "or" or (
        not first.islower() and _looks_like_a_code(first, rules)
    )
    is_all_colors = bool(words) and _are_colors("".join(words), rules)
    return is_a_second or is_all_colors or bool(_SCORE.match(remark))


def _read(answer: str, rules: Rules) -> Code:
    words = _words(answer, rules)
    if not (words and _is_spelt_as_a_code(words, rules)):
        raise _refusal("Your answer is not one code.", rules)
    return rules.read(" ".join(words))


def _words(answer: str, rules: Rules) -> list[str]:
    spare = "".join(c for c in "\"'()[].!<>\u201c\u201d\u3002" if c not in rules.colors)
    if not set("\\{}") & set(rules.colors):
        answer = _LATEX.sub(lambda found: " " if found[0] in ("\\,", "\\ ") else "", answer)
    words = (word.strip(spare) for word in SEPARATORS.split(answer[:MAX_TYPED]))
    *kept, last = [*filter(None, words)] or [""]
    is_decoration = _EMOJI.fullmatch(last) and not _EMOJI.search(rules.colors)
    pegs = kept if is_decoration or not last else [*kept, last]
    has_and = len(pegs) == rules.code_size + 1 > 2 and pegs[-2].lower() == "and"
    return [*pegs[:-2], pegs[-1]] if has_and else pegs


def _is_spelt_as_a_code(words: list[str], rules: Rules) -> bool:
    """As one word, or a word for each peg. Otherwise "a bad" would be read as ABAD."""
    is_named = rules.palette and rules.palette.code_named_by(words[:1])
    return bool(is_named) or len(words) == 1 or all(len(word) == 1 for word in words)


def _looks_like_a_code(line: str, rules: Rules) -> bool:
    """Even one that is not legal. A word such as "Face" or "DONE" does not."""
    words = _words(line, rules) if len(line) < MAX_TYPED else []
    if rules.palette and (names := [w for w in words if rules.palette.code_named_by([w])]):
        return len(names) >= max(len(words), rules.code_size) - 1
    pegs = "".join(words)
    is_a_word = len(words) == 1 and len(pegs) > 1 and pegs.istitle() and pegs.isalpha()
    is_mostly_colors = 2 * sum(_are_colors(peg, rules) for peg in pegs) > len(pegs)
    is_long_enough = 2 * len(pegs) > rules.code_size
    return (
        is_mostly_colors and is_long_enough and not is_a_word and _is_spelt_as_a_code(words, rules)
    )


def _are_colors(text: str, rules: Rules) -> bool:
    pegs = map(rules.palette.color_typed_as, text) if rules.palette else text.upper()
    return set(pegs) <= set(rules.colors)


def _refusal(fault: str, rules: Rules) -> InvalidGuess:
    choice = choice_of(rules.code_size, rules.colors, rules.palette)
    advice = f"End with a line that holds GUESS: and then {rules.code_size} {choice}."
    return MalformedGuess(f"{fault} {advice}", reason=Reason.WRONG_SIZE)
