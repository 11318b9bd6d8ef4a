"""The check of `play_cli`. It plays as a person would: it knows the code only from the scores."""

import random
import re
from collections.abc import Generator
from contextlib import suppress
from itertools import cycle, product
from typing import NamedTuple

from mastermind_core import gen_colors, score_guess
from mastermind_tools.checking.findings import Mistake
from mastermind_tools.checking.student import Call, Student

# Pegs and colours. A fair game has one code in all its 20 games of 2×3 with a chance of 9^-19.
_BOARDS = [(2, 3)] * 20 + [(4, 6), (3, 2), (5, 3), (2, 8), (3, 8)] * 2
_REFUSAL = "Wrong size or color !"
_STYLES = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_PROMPT = re.compile(r"(\d{1,9})\s*(?:-\s*)+>")
_SCORE = re.compile(r"\(\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\)")
_MAX_SHOWN = 200


class _Said(NamedTuple):
    """What the game printed, up to its next question or its end."""

    text: str
    has_ended: bool


def check_play_cli(student: Student) -> str:
    student.require("play_cli", "size", "nb_colors")
    chance = random.Random(0)
    codes = [_Match(student, board, chance).play() for board in _BOARDS]
    if len(set(codes[:20])) == 1:
        why = f"In 20 games, the code was always {codes[0]}. Each game needs a new random one."
        raise Mistake(why, str(Call("play_cli", _BOARDS[0])))
    return f"Right in {len(codes)} games, on {len(set(_BOARDS))} boards."


class _Match:
    def __init__(self, student: Student, board: tuple[int, int], chance: random.Random) -> None:
        self._student, self._call, self._chance = student, Call("play_cli", board), chance
        self._size, self._colors = board[0], gen_colors(board[1])
        self._typed: list[str] = []
        self._code = ""  # Once it has been found.

    def play(self) -> str:
        """Gives the code."""
        student, script = self._student, self._script()
        next(script)

        def hear(*, has_ended: bool) -> str:
            return script.send(_Said(_STYLES.sub("", student.take_printed()), has_ended))

        def typist() -> str:
            try:
                return hear(has_ended=False)
            except Mistake as mistake:
                student.stop(mistake)

        student.typist = typist
        try:
            student.call(self._call)
        except Mistake as mistake:
            if not isinstance(mistake.__cause__, SystemExit):
                raise self._explained(mistake) from mistake.__cause__
            student.remarks["It ends the whole program with exit(). It is enough to return."] = None
        with suppress(StopIteration):
            hear(has_ended=True)
        return self._code

    def _explained(self, mistake: Mistake) -> Mistake:
        why = mistake.finding.message
        if isinstance(mistake.__cause__, TypeError) and not self._typed:
            why += "\nBoth arguments are numbers: how many pegs, and how many colors."
        return self._mistake(why)

    def _script(self) -> Generator[str, _Said, None]:
        """Yields each line to type, and gets what the game said to it."""
        said = yield ""
        if said.has_ended:
            raise self._mistake(
                "It plays no game: it ends without asking for a guess.", "0 --> ", said
            )
        self._expect_heading(said)
        self._expect_prompt(said, 0, "The prompt shows the attempts so far, from 0.")
        last, beyond = self._colors[-1], gen_colors(len(self._colors) + 1)[-1]
        invalid = cycle(
            [last * (self._size - 1), last * (self._size + 1), last * (self._size - 1) + beyond]
        )
        possible = likely = list(map("".join, product(self._colors, repeat=self._size)))
        guess, attempts = last * self._size, 0
        while True:
            for _ in range({0: 3, 1: 1}.get(attempts, 0)):
                said = yield self._type(next(invalid))
                self._expect(
                    said, _REFUSAL, "This guess does not fit the board, and must be refused."
                )
                self._expect_prompt(said, attempts, "A refused guess must not count as an attempt.")
            said, attempts = (yield self._type(guess)), attempts + 1
            if re.search(_loosely("you won after"), said.text) or said.has_ended:
                break
            printed = self._scores_in(said, guess)
            # A file may print other pairs of numbers too. The last one is most likely the score.
            possible = [c for c in possible if c != guess and score_guess(c, guess) in printed]
            likely = [c for c in likely if c != guess and score_guess(c, guess) == printed[-1]]
            if not possible:
                raise self._impossible(said, printed, attempts)
            self._expect_prompt(said, attempts, "Each valid guess counts as one attempt.")
            guess = self._chance.choice(likely or possible)
        self._expect_win(said, attempts)
        self._code = guess
        if not said.has_ended:
            self._student.remarks[
                "It asks one more question after the win. The exercise's game just ends."
            ] = None
            if not (said := (yield self._type("n"))).has_ended:
                raise self._mistake("The game must end once the code is found.", "", said)

    def _type(self, line: str) -> str:
        self._typed.append(line)
        return line

    def _expect_heading(self, said: _Said) -> None:
        why = "The game must begin with these words, for the board that its arguments ask for."
        letters = r"[^\w\n]*".join(self._colors)
        beyond = gen_colors(len(self._colors) + 1)[-1]
        colors = rf"{_loosely('Possible colors are')}\W*{letters}(?![a-z]|[^\w\n]+{beyond}\b)"
        self._expect(said, f"Possible colors are {self._colors}", why, colors)
        self._expect(said, f"Code is size {self._size}.", why)

    def _expect_prompt(self, said: _Said, attempts: int, why: str) -> None:
        expected, numbers = f"{attempts} --> ", _PROMPT.findall(said.text)
        if said.has_ended:
            raise self._mistake("The game must go on until the code is found.", expected, said)
        if not numbers:
            raise self._mistake("It must ask for each guess with this prompt.", expected, said)
        if int(numbers[-1]) != attempts:
            raise self._mistake(why, expected, said)
        self._remark_on(said, expected)

    def _scores_in(self, said: _Said, guess: str) -> list[tuple[int, int]]:
        if printed := [(int(one), int(other)) for one, other in _SCORE.findall(said.text)]:
            return printed
        if re.search(_loosely(_REFUSAL), said.text):
            raise self._mistake(f"{guess} fits the board, and must not be refused.", None, said)
        raise self._mistake(
            "After a wrong guess it must print the score, as in (1, 0).", None, said
        )

    def _impossible(self, said: _Said, printed: list[tuple[int, int]], attempts: int) -> Mistake:
        if (self._size, 0) in printed:
            return self._mistake("This guess is the code, and must win.", _win(attempts), said)
        why = (
            "No code of this board fits the scores that it printed. A game keeps one code, "
            "of the size and colors asked for, and prints the score of each guess against it."
        )
        return self._mistake(why, None, said)

    def _expect_win(self, said: _Said, attempts: int) -> None:
        if re.search(_loosely("you won after"), said.text):
            why = "A win must be told in these words. Every valid guess counts, the last one too."
        else:
            why = "The game must go on until the code is found, and then end with these words."
        self._expect(said, _win(attempts), why, _loosely(_win(attempts)).removesuffix("s"))

    def _expect(self, said: _Said, expected: str, why: str, pattern: str = "") -> None:
        if not re.search(pattern or _loosely(expected), said.text):
            raise self._mistake(why, expected, said)
        self._remark_on(said, expected)

    def _remark_on(self, said: _Said, expected: str) -> None:
        remark = "Its spacing, case or punctuation differs a little from the exercise's: "
        if expected not in said.text and not any(
            one.startswith(remark) for one in self._student.remarks
        ):
            self._student.remarks[remark + repr(expected)] = None

    def _mistake(self, why: str, expected: str | None = None, said: _Said | None = None) -> Mistake:
        if self._typed:
            why += f"\nTyped so far: {', '.join(self._typed[-20:])}"
        got = None if said is None else repr(said.text[-_MAX_SHOWN:])
        return Mistake(why, str(self._call), None if expected is None else repr(expected), got)


def _win(attempts: int) -> str:
    return f"Congrats, you won after {attempts} attempts !"


def _loosely(text: str) -> str:
    """A pattern for these words, in any case and with anything but other words between them."""
    words = (rf"{word}(?!\d)" if word.isdigit() else word for word in re.findall(r"\w+", text))
    return "(?i)" + r"\W*".join(words)
