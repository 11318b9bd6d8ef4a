"""`mastermind solve`: the solver's guesses, for a game played elsewhere."""

import dataclasses
import json
from typing import Annotated

from typer import Context, Option

from mastermind_core import ContradictoryHistory, GameOver, Rules, Turn
from mastermind_core.notation import choice_of
from mastermind_core.strategies import Strategy
from mastermind_core.terminal import ask
from mastermind_core.text import counted, narrow
from mastermind_tools.cli import options

_StrategyOption = Annotated[Strategy, Option(case_sensitive=False, help="How guesses are chosen.")]


@options.with_board()
def solve(
    context: Context,
    history: options.History = None,
    strategy: _StrategyOption = Strategy.OPTIMAL,
    as_json: options.Json = False,
) -> None:
    """Give the next guess for a game played elsewhere, or break a code that you think of."""
    from mastermind_core.solver import suggest

    rules = options.rules_of(context)
    if not history and not as_json:
        return _break_code(rules, strategy)
    turns = list(map(options.read_turn, history or ()))
    hint = suggest(rules, turns, strategy)
    if as_json:
        return print(json.dumps(dataclasses.asdict(hint)))
    if any(turn.exact == rules.code_size for turn in turns):
        return print(f"That game is won: the code is {hint.guess}.")
    more = " …" if hint.remaining > len(hint.candidates) else ""
    doubt = ", not proven" if hint.strategy is Strategy.OPTIMAL else ", from a sample"
    print(f"Play {hint.guess} ({hint.strategy}{'' if hint.exhaustive else doubt}).")
    return print(f"{counted(hint.remaining, 'code')} left: {' '.join(hint.candidates)}{more}")


def _break_code(rules: Rules, strategy: Strategy) -> None:
    from mastermind_core.solver import suggest

    hint = suggest(rules, [], strategy)
    print(f"Think of {rules.code_size} {choice_of(rules.code_size, rules.colors, rules.palette)}.")
    print("Answer each guess with exact and misplaced, such as 1,2. Type undo to go back.")
    turns: list[Turn] = []
    while (typed := ask(f"{hint.guess} ({counted(hint.remaining, 'code')} left) --> ")) is not None:
        if narrow(typed).strip().lower() in ("undo", "/undo", "u"):
            print(f"Took back the answer to {turns.pop().guess}." if turns else "Nothing to undo.")
            hint = suggest(rules, turns, strategy)
        elif (score := options.read_score(typed)) is None:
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
            except GameOver:
                print("That was the last attempt: your code was not found.")
                return
            turns.append(turn)
            if turn.exact == rules.code_size:
                print(f"Your code is {turn.guess}, found at attempt {len(turns)}.")
                return
