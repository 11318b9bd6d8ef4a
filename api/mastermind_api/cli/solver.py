"""Commands that run the solver."""

import dataclasses
import json
import re
import sys
from typing import Annotated

from typer import Argument, Context, Option

from mastermind_api.cli.options import CodeSize, Colors, HardMode, NbColors, NoRepeats, rules_of
from mastermind_api.cli.progress import progress_bars
from mastermind_api.cli.strategies import load_strategy
from mastermind_api.model.errors import SetupError
from mastermind_core import ContradictoryHistory, Rules, Turn
from mastermind_core.codes import Score
from mastermind_core.notation import choice_of
from mastermind_core.strategies import Strategy
from mastermind_core.terminal import ask
from mastermind_core.text import narrow

_StrategyOption = Annotated[Strategy, Option(case_sensitive=False, help="How guesses are chosen.")]
_Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
_BULLS_AND_COWS = re.compile(r"\s*([0-9]{1,2})\s*A\s*([0-9]{1,2})\s*B\s*", re.IGNORECASE)
_SCORE = re.compile(r"[\s(\[]*([0-9]{1,2})[\s,;/]+([0-9]{1,2})[\s)\]]*")
_BAR_WIDTH = 40


def solve(
    context: Context,
    history: Annotated[
        list[str] | None,
        Argument(metavar="[GUESS=EXACT,MISPLACED]...", help="Such as AABC=1,2 or 0123=1A2B."),
    ] = None,
    code_size: CodeSize = 4,
    nb_colors: NbColors = 6,
    colors: Colors = None,
    no_repeats: NoRepeats = False,
    hard_mode: HardMode = False,
    strategy: _StrategyOption = Strategy.OPTIMAL,
    as_json: _Json = False,
) -> None:
    """Give the next guess for a game played elsewhere, or break a code that you think of."""
    from mastermind_core.solver import suggest

    rules = rules_of(context)
    if not history and not as_json:
        return _break_code(rules, strategy)
    hint = suggest(rules, map(_read_turn, history or ()), strategy)
    if as_json:
        return print(json.dumps(dataclasses.asdict(hint)))
    more = " …" if hint.remaining > len(hint.candidates) else ""
    doubt = ", not proven" if hint.strategy is Strategy.OPTIMAL else ", from a sample"
    print(f"Play {hint.guess} ({hint.strategy}{'' if hint.exhaustive else doubt}).")
    return print(f"{_codes_left(hint.remaining)}: {' '.join(hint.candidates)}{more}")


def evaluate(
    context: Context,
    strategy: Annotated[
        str, Option(help=f"{', '.join(Strategy)}, or MODULE:FUNCTION for your own.")
    ] = "optimal",
    code_size: CodeSize = 4,
    nb_colors: NbColors = 6,
    no_repeats: NoRepeats = False,
    hard_mode: HardMode = False,
    as_json: _Json = False,
) -> None:
    """Play every secret of a board with one strategy."""
    from mastermind_core import solver

    rules = rules_of(context)
    player = load_strategy(strategy)
    solver.suggest(rules, strategy=Strategy.SIMPLE)  # Refuses a board before a bar is drawn.
    with progress_bars() as bars:
        task = bars.add_task("secrets", total=rules.code_count)
        result = solver.evaluate(rules, player, lambda: bars.advance(task))
    if len(result.strategies) > 1:
        print("Where the search was too large, entropy chose the guess.", file=sys.stderr)
    figures = {"total": result.total, "average": result.average, "worst": result.worst}
    if as_json:
        used = {
            "strategy": strategy if callable(player) else player,
            "strategies_used": sorted(result.strategies),
        }
        return print(json.dumps({**used, **figures, "distribution": result.distribution}))
    for name, figure in figures.items():
        print(f"{name:8}{round(figure, 4)}")
    print("guesses secrets")
    tallest = max(result.distribution.values())
    for guesses, secrets in result.distribution.items():
        print(f"{guesses:7} {secrets:7} {'#' * max(1, _BAR_WIDTH * secrets // tallest)}")
    return None


def _break_code(rules: Rules, strategy: Strategy) -> None:
    from mastermind_core.solver import suggest

    hint = suggest(rules, [], strategy)
    print(f"Think of {rules.code_size} {choice_of(rules.code_size, rules.colors, rules.palette)}.")
    print("Answer each guess with exact and misplaced, such as 1,2. Type undo to go back.")
    turns: list[Turn] = []
    while (typed := ask(f"{hint.guess} ({_codes_left(hint.remaining)}) --> ")) is not None:
        if narrow(typed).strip().lower() in ("undo", "u"):
            print(f"Took back the answer to {turns.pop().guess}." if turns else "Nothing to undo.")
            hint = suggest(rules, turns, strategy)
        elif (score := _read_score(typed)) is None:
            print("Type two numbers, such as 1,2, or undo.")
        else:
            turn = Turn(hint.guess, *score)
            try:
                hint = suggest(rules, [*turns, turn], strategy)
            except ContradictoryHistory:
                print(
                    "That is a contradiction: no code fits all your answers. "
                    "Answer again, or type undo to change the one before."
                )
                continue
            turns.append(turn)
            if turn.exact == rules.code_size:
                print(f"Your code is {turn.guess}, found at attempt {len(turns)}.")
                return


def _read_turn(argument: str) -> Turn:
    guess, _, typed_score = narrow(argument).rpartition("=")
    if not guess or (score := _read_score(typed_score)) is None:
        raise SetupError(f"{argument!r} is not GUESS=EXACT,MISPLACED, such as AABC=1,2.")
    return Turn(guess, *score)


def _read_score(typed: str) -> Score | None:
    match = _SCORE.fullmatch(narrow(typed)) or _BULLS_AND_COWS.fullmatch(narrow(typed))
    return (int(match[1]), int(match[2])) if match else None


def _codes_left(count: int) -> str:
    return "1 code left" if count == 1 else f"{count} codes left"
