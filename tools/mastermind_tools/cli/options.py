"""Options that several commands share, and how their text is read."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Context, Option
from typer.core import TyperCommand, TyperOption

from mastermind_core import Turn
from mastermind_core.codes import Score
from mastermind_core.rules import Rules, rules_from
from mastermind_core.text import narrow
from mastermind_tools.cli.output import warn
from mastermind_tools.errors import CommandError

_BOARD = {
    "code_size": (int, Option(4, help="Pegs in the code.")),
    "nb_colors": (int, Option(6, help="Colors, as letters from A.")),
    "colors": (str, Option(None, help="Other colors, such as 0123456789 or RGBYOP.")),
    "max_attempts": (int, Option(None, help="Lose after this many.")),
    "no_repeats": (bool, Option(False, "--no-repeats", help="No color twice in a code or guess.")),
    "repeats_in_guesses": (
        bool,
        Option(False, "--repeats-in-guesses", help="With --no-repeats: guesses may still repeat."),
    ),
    "hard_mode": (bool, Option(False, "--hard-mode", help="Each guess must fit earlier scores.")),
}
RULE_OPTIONS = tuple(_BOARD)
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
History = Annotated[
    list[str] | None,
    Argument(
        metavar="[GUESS=EXACT,MISPLACED]...",
        help="Such as AABC=1,2. Or 0123=1A2B --colors 0123456789",
    ),
]

_BULLS_AND_COWS = re.compile(r"\s*([0-9]{1,2})\s*A\s*([0-9]{1,2})\s*B\s*", re.IGNORECASE)
_SCORE = re.compile(r"[\s(\[]*([0-9]{1,2})[\s,;/]+([0-9]{1,2})[\s)\]]*")


class Command(TyperCommand):
    """It says when an option's value is overruled by a later one."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        *_, in_order = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(in_order).items():
            if (
                times > 1
                and isinstance(option, TyperOption)
                and not (option.is_flag or option.multiple)
            ):
                warn(f"{option.opts[0]} was given more than once. The last one counts.")
        return super().parse_args(ctx, args)


def with_board(
    *, without: tuple[str, ...] = ()
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Adds the board's options to a command, which reads them with `rules_of`."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def run(**asked: object) -> None:
            command(**{name: value for name, value in asked.items() if name not in _BOARD})

        added = (
            Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=option)
            for name, (kind, option) in _BOARD.items()
            if name not in without
        )
        run.__signature__ = Signature([*signature(command).parameters.values(), *added])  # type: ignore[attr-defined]
        return run

    return decorate


def given(context: Context, *names: str) -> list[str]:
    """Those of the options that were typed, as they are spelt there."""
    sources = {name: context.get_parameter_source(name) for name in names}
    typed = (name for name, source in sources.items() if source and source.name == "COMMANDLINE")
    return [f"--{name.replace('_', '-')}" for name in typed]


def refuse_beside(context: Context, option: str, others: tuple[str, ...], why: str) -> None:
    if given(context, option) and (clashing := given(context, *others)):
        raise CommandError(f"{clashing[0]} cannot go with {given(context, option)[0]}, {why}.")


def rules_of(context: Context, code: str | None = None) -> Rules:
    asked = {name: context.params[name] for name in RULE_OPTIONS if given(context, name)}
    return rules_from(code, allow_repeats=not asked.pop("no_repeats", False), **asked)


def read_turn(argument: str) -> Turn:
    guess, _, typed_score = narrow(argument).rpartition("=")
    if not guess or (score := read_score(typed_score)) is None:
        raise CommandError(f"{argument!r} is not GUESS=EXACT,MISPLACED, such as AABC=1,2.")
    return Turn(guess, *score)


def read_score(typed: str) -> Score | None:
    match = _SCORE.fullmatch(narrow(typed)) or _BULLS_AND_COWS.fullmatch(narrow(typed))
    return (int(match[1]), int(match[2])) if match else None


@contextmanager
def using_file(path: Path) -> Iterator[Path]:
    try:
        yield path.expanduser()
    except OSError as error:
        raise CommandError(f"Cannot use {path}: {error.strerror}.") from None
