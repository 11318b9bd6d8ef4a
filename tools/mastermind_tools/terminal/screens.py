"""What both ways of showing a game share, and the plain one."""

from abc import ABC, abstractmethod
from typing import ClassVar

from mastermind_core import MastermindError, Status
from mastermind_core.codes import Code
from mastermind_core.errors import allows
from mastermind_core.game import require_fit
from mastermind_core.terminal import Ruling, ask, play_against
from mastermind_core.text import counted, narrow, printable
from mastermind_tools.terminal.games import ShownGame

COMMANDS = {
    "/hint": "Show the best next guess",
    "/giveup": "End the game, and see the code",
    "/help": "Show this",
    "/quit": "Leave. A game on a server stays open",
}


class Screen(ABC):
    spellings: ClassVar[dict[str, str]] = {command: command for command in COMMANDS}

    has_quit = False

    @abstractmethod
    def play(self, game: ShownGame) -> None:
        """Until it ends, or the player leaves."""

    @abstractmethod
    def say(self, text: str, code: Code = "") -> None: ...

    @abstractmethod
    def answer_to(self, question: str, *, in_a_pipe: str) -> str | None:
        """None if the player leaves."""

    def agrees(self, question: str, *, in_a_pipe: str) -> bool:
        answer = self.answer_to(f"{question} [Y/n]", in_a_pipe=in_a_pipe)
        return answer is not None and narrow(answer).strip().lower() in ("", "y", "yes")

    def wants_another(self) -> bool:
        return self.agrees("Another game?", in_a_pipe="no")

    def _command_in(self, typed: str, game: ShownGame) -> str | None:
        command = self.spellings.get("".join(narrow(typed).lower().split()))
        return None if command is None or allows(_require_legal, typed, game) else command

    def _obey(self, command: str, game: ShownGame) -> None:
        if command == "/quit":
            self.has_quit = True
        elif command == "/giveup":
            game.give_up()
        elif command == "/help":
            self.say("Type a guess. Its exact pegs are right in color and place.")
            self.say("Its misplaced pegs are right in color only.")
            for name, meaning in COMMANDS.items():
                self.say(f"{name:8} {meaning}")
        else:
            try:
                guess, remaining = game.hint()
                self.say(f"{counted(remaining, 'code')} left. Try ", guess)
            except MastermindError as refusal:
                self.say(str(refusal))


class Pipe(Screen):
    """The lines that scripts read. It asks nothing but guesses, and a lost connection ends it."""

    def play(self, game: ShownGame) -> None:
        def referee(typed: str) -> Ruling:
            game.guess(typed)
            return Ruling(game.turns[-1][1:], game.code)

        def next_guess(prompt: str) -> str | None:
            while not (game.is_over or self.has_quit) and (typed := ask(prompt)) is not None:
                if (command := self._command_in(typed, game)) is None:
                    return typed
                self._obey(command, game)
            if game.is_over:
                self.say(ending_of(game), game.code or "")
            return None

        play_against(referee, game.rules, game.revealed, tuple(game.turns), next_guess)

    def say(self, text: str, code: Code = "") -> None:
        print(printable(text + code))

    def answer_to(self, question: str, *, in_a_pipe: str) -> str | None:
        return in_a_pipe


def ending_of(game: ShownGame) -> str:
    """The code follows it."""
    if game.status == Status.WON:
        return f"You won in {counted(len(game.turns), 'attempt')}! The code was "
    if game.status == Status.RESIGNED:
        return "You gave up. The code was "
    return f"You ran out of {'time' if game.timed_out else 'attempts'}. The code was "


def _require_legal(typed: str, game: ShownGame) -> None:
    require_fit(game.rules.read(typed), game.turns if game.rules.hard_mode else ())
