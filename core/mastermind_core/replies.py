"""Reading the guess in a language model's reply.

A refusal costs the model a retry, but a misreading corrupts its measure. So whatever might be
reasoning, or a list of earlier guesses, is not read.
"""

import re
from collections import deque
from contextlib import suppress

from mastermind_core.codes import Code
from mastermind_core.errors import InvalidGuess, MalformedGuess, Reason
from mastermind_core.notation import MAX_TYPED, choice_of
from mastermind_core.rules import Rules
from mastermind_core.text import SEPARATORS, narrow, visible

_MARKS_READ = 50  # Only the last ones, which bounds the work.
_UNCLEAR = "It is not clear which guess you mean."
_MARKDOWN = "*_`#$~|"

_THINKING = re.compile(r"<(/?)think(?:ing)?>", re.IGNORECASE)
_MARK = re.compile(
    r"""(?P<box>\\boxed\s?\{) | (?P<tag><(?:guess|(?:final\s?)?answer)>)
    | (?P<key>["'](?:next|final)?\s?(?:guess|answer)["']\s{0,9}:)
    | (?P<other_key>"[\w ]{1,40}"\s{0,9}:\s{0,9}"(?:[^"\\\n]|\\.)*+")
    | (?P<label>\b(?:guess|answer)
        (?P<number>\ {0,2}\(?\d{1,4}(?:\ ?(?:/|of)\ ?\d{1,4})?\)?(?=\ {0,2}(?::|$)))?
        (?: (?:\ for\ (?:attempt|turn|round)\ \d{1,4})?(?:\ (?:is|will\ be))?\ {0,2}(?P<colon>[:=])
          | (?P<bare_verb>\ (?:is|will\ be)\b)
          | \ {0,9}$))
    """,
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
# What may come before a label: words that announce an answer, that recall an earlier guess, or
# that leave it in doubt whether this one is meant.
_ANNOUNCES = re.compile(
    r"(?:^|[\n.!?,:;>-])\s*(?:(?:my|the|next|final|new|best|so|and|[a-z]+(?:st|nd|rd|th))\s+)*$",
    re.IGNORECASE,
)
_RECALLS = re.compile(r"\b(?:previous|prior|earlier) +(?:\w+ +)?\Z", re.IGNORECASE)
_DOUBTS = re.compile(
    r"\b(?:(?:last|your|possible|alternative) +|(?:if|otherwise|suppose|example)\b[^.!?\n]*)\Z",
    re.IGNORECASE,
)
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


def read_guess(reply: str, rules: Rules) -> Code:
    """The last answer that is marked as one. Raises `InvalidGuess`, worded for the model."""
    text = _plain(_without_thinking(reply), rules)
    marks = deque((mark for mark in _MARK.finditer(text) if not mark["other_key"]), _MARKS_READ)
    earlier, _, last_line = text.rstrip().rpartition("\n")
    is_in_a_list = _looks_like_a_code(earlier.rstrip().rpartition("\n")[2], rules)
    if _looks_like_a_code(last_line, rules) and not (is_in_a_list or _MARK.search(last_line)):
        return _read(last_line, rules)
    is_one_of_many = sum(bool(mark["number"]) for mark in marks) > 1
    for mark in reversed(marks):
        if (answer := _answer_after(mark, rules, is_one_of_many)) is not None:
            return _read_start_of(answer, rules)
    raise _refusal("Your reply holds no guess.", rules)


def _without_thinking(reply: str) -> str:
    """Some models leave out the opening tag, and one that was cut off lacks the closing one."""
    kept, start, depth = list[str](), 0, 0
    for tag in _THINKING.finditer(reply):
        if not tag[1]:
            kept += [] if depth else [reply[start : tag.start()]]
            depth = 1
        else:
            kept, start, depth = kept if depth else [], tag.end(), 0
    return "\n".join(kept if depth else [*kept, reply[start:]])


def _plain(text: str, rules: Rules) -> str:
    """Without Markdown, but for any of its characters that this game uses as colours."""
    needed = rules.colors + "".join(rules.color_names or ())
    unwanted = {ord(sign): None for sign in _MARKDOWN + "\r" if sign not in needed}
    return _LAYOUT.sub("", narrow(visible(text)).replace("\r\n", "\n")).translate(unwanted)


def _answer_after(mark: re.Match[str], rules: Rules, is_one_of_many: bool) -> str | None:
    """The text that starts with the mark's answer. None if it marks no answer after all."""
    following = mark.string[mark.end() : mark.end() + MAX_TYPED].lstrip()
    line, _, later = following.partition("\n")
    if mark["box"]:
        return re.match(r"(?:[^{}]|\{[^{}]*\})*", following)[0]  # type: ignore[index]
    if mark["tag"] and "</" in following:
        return " ".join(following.partition("</")[0].split())
    if mark["key"]:
        value = re.match(r"""\[[^]]*]|"[^"]*"|'[^']*'|[^,}\n]*""", following)
        assert value is not None
        return None if _SCORE.match(following[value.end() :]) else " ".join(value[0].split())
    before = mark.string[max(0, mark.start() - 80) : mark.start()]
    is_announced = bool(mark["label"] and _ANNOUNCES.search(before))
    is_heading = mark["label"] and not (mark["colon"] or mark["bare_verb"])
    if _RECALLS.search(before) or (is_heading and not is_announced):
        return None
    if mark["number"]:  # As in a list of the guesses so far, unless it stands alone.
        is_listed = _SCORE.match(later) or (is_one_of_many and later.strip())
        return line if _looks_like_a_code(line, rules) and not is_listed else None
    if mark["colon"] and mark["label"].isupper():
        return line
    start = _END_OF_ANSWER.split(line, maxsplit=1)[0] if mark["colon"] else line
    is_a_code = _looks_like_a_code(start or line, rules)
    if is_a_code and _DOUBTS.search(before):
        raise _refusal(_UNCLEAR, rules)
    return line if is_a_code or (mark["colon"] and is_announced) else None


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
    return kept if is_decoration or not last else [*kept, last]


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
    return set(text.upper()) <= set(rules.colors)


def _refusal(fault: str, rules: Rules) -> InvalidGuess:
    choice = choice_of(rules.code_size, rules.colors, rules.palette)
    advice = f"End with a line that holds GUESS: and then {rules.code_size} {choice}."
    return MalformedGuess(f"{fault} {advice}", reason=Reason.WRONG_SIZE)
