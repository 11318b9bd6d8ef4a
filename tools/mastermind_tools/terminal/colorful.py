"""The game on a terminal, line by line."""

from contextlib import suppress
from datetime import timedelta
from typing import ClassVar

from rich.console import Console
from rich.text import Text

from mastermind_core import InvalidGuess, MastermindError, Rules, Turn
from mastermind_core.codes import Code
from mastermind_core.terminal import ask
from mastermind_core.text import counted, narrow, printable
from mastermind_tools.measuring.figures import summary_of
from mastermind_tools.terminal.games import Missed, ShownGame
from mastermind_tools.terminal.pegs import pegs
from mastermind_tools.terminal.screens import COMMANDS, Screen, ending_of

_WIDTH_OF_WORDS = 30  # What a row holds beside its pegs and their marks.


class Colorful(Screen):
    spellings: ClassVar[dict[str, str]] = {
        **Screen.spellings,
        **{command.removeprefix("/"): command for command in COMMANDS},
        **{"?": "/help", "q": "/quit", "exit": "/quit"},
    }

    def __init__(self) -> None:
        with suppress(ImportError):  # Windows has none, and its console edits lines by itself.
            import readline  # noqa: F401  Importing it gives `input` editing and a history.
        self._console, self._rules = Console(highlight=False), Rules()

    def play(self, game: ShownGame) -> None:
        self._rules, shown = game.rules, 0
        self._introduce(game)
        while True:
            for number, turn in enumerate(game.turns[shown:], start=shown + 1):
                self._show_turn(number, turn)
            shown = len(game.turns)
            if game.is_over or self.has_quit:
                break
            self._take_a_line(game)
        if game.is_over:
            self.say(ending_of(game), game.code or "")
            self._review(game)

    def say(self, text: str, code: Code = "") -> None:
        self._print(printable(text), self._pegs(code))

    def answer_to(self, question: str, *, in_a_pipe: str) -> str | None:
        return ask(f"{question} ")

    def _take_a_line(self, game: ShownGame) -> None:
        typed = ask(_prompt(game))
        try:
            if command := "/quit" if typed is None else self._command_in(typed, game):
                self._obey(command, game)
            elif typed and typed.strip():  # An empty line only shows the clock again.
                game.guess(typed)
        except InvalidGuess as refusal:
            self.say(_unknown_command(typed or "", game.rules) or str(refusal))
        except Missed as trouble:
            self.say(str(trouble))

    def _introduce(self, game: ShownGame) -> None:
        rules = game.rules
        self.say(f"Find the code: {counted(rules.code_size, 'peg')} from ", rules.colors)
        if rules.color_names:
            self.say(", ".join(map(" is ".join, zip(rules.colors, rules.color_names, strict=True))))
        repeats = "Colors may repeat." if rules.allow_repeats else "No color repeats in it."
        mode = " Each guess must fit every earlier score." if rules.hard_mode else ""
        self.say(f"{repeats}{mode} Type a guess, or ? for help.")
        if game.revealed:
            self.say("The code is ", game.revealed)

    def _show_turn(self, number: int, turn: Turn) -> None:
        guess, exact, misplaced = turn
        full, half, none = "#o." if self._console.options.ascii_only else "●○·"
        marks = (full * exact + half * misplaced).ljust(len(guess), none) + "  "
        score = f"{marks if self._is_wide else ''}{exact} exact, {misplaced} misplaced"
        self._print(f"{number:2} ", self._pegs(guess), f"  {score}")

    def _review(self, game: ShownGame) -> None:
        from mastermind_core.solver import review_history

        if not game.turns:
            return
        try:
            review = review_history(game.rules, game.turns, game.code)
        except MastermindError as refusal:
            self.say(f"There is no review. {refusal}")
            return
        self._print("\nReview")
        for move in review.moves:
            marks = f"  {move.verdict}: skill {int(move.skill)}, luck {move.luck:.0f}"
            better = (". Better: ", self._pegs(move.best_guess)) if move.skill < 100 else ()
            self._print(f"{move.attempt:2} ", self._pegs(move.guess), marks, *better)
        self._print(" ".join(summary_of(review)), "\n")

    @property
    def _is_wide(self) -> bool:
        return self._console.width >= 4 * self._rules.code_size + _WIDTH_OF_WORDS

    def _pegs(self, code: Code) -> Text:
        return pegs(code, self._rules, padded=self._is_wide)

    def _print(self, *parts: str | Text) -> None:
        self._console.print(Text.assemble(*parts))  # As `Text`, nothing in it is read as markup.


def _unknown_command(typed: str, rules: Rules) -> str | None:
    word = narrow(typed).strip().lower()
    if word in ("undo", "/undo"):
        return "A guess cannot be taken back, as you have seen its score."
    if word.startswith("/") and "/" not in rules.colors:
        return f"There is no {word[:20]}. The commands are {', '.join(COMMANDS)}."
    return None


def _prompt(game: ShownGame) -> str:
    limit, seconds = game.rules.max_attempts, game.seconds_left()
    left = [counted(limit - len(game.turns), "attempt")] if limit else []
    if seconds is not None:
        left.append(str(timedelta(seconds=max(0, round(seconds)))).removeprefix("0:"))
    return f"{' and '.join(left)} left > " if left else f"Guess {len(game.turns) + 1} > "
