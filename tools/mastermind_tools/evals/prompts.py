"""What a model is told. Nothing here is given the code or the seed."""

from collections.abc import Sequence

from mastermind_core import Rules, Turn
from mastermind_core.notation import choice_of
from mastermind_core.text import counted
from mastermind_tools.measuring.outcomes import MAX_REFUSALS

CUT_OFF = "Your reply was cut off by the limit on tokens, so it was not read. Think more briefly."


def opening(rules: Rules, clues: Sequence[Turn]) -> str:
    choice = f"{rules.code_size} {choice_of(rules.code_size, rules.colors, None)}"
    names = map(" is ".join, zip(rules.colors, rules.color_names or (), strict=False))
    board = [
        f"We play Mastermind. I have a secret code: a row of {choice}. Each of those is a color.",
        f"{', '.join(names)}. You may use these names." if rules.color_names else "",
        f"A color {'may appear more than once' if rules.allow_repeats else 'appears at most once'}"
        " in the code.",
        f"A guess is such a row too, and {'may' if rules.guesses_may_repeat else 'must not'}"
        " repeat a color.",
    ]
    scoring = (
        'A guess gets two numbers. "exact" counts its pegs that are right in color and place. '
        '"misplaced" counts further pegs whose color is in the code, but in another place. '
        "No peg of the guess or of the code counts twice."
    )
    answering = (
        "Think as much as you need. Then end your reply with a line that holds GUESS: and your "
        f"one guess. If {MAX_REFUSALS} of your replies hold no legal guess, you lose."
    )
    aim = _puzzle(clues) if clues else _game(rules)
    return "\n\n".join([" ".join(filter(None, board)), scoring, aim, answering])


def score(rules: Rules, turns: Sequence[Turn]) -> str:
    left = counted(rules.attempt_limit - len(turns), "attempt")
    return f"{_scored(turns[-1])} You have {left} left."


def refusal(reason: str) -> str:
    return f"{reason} That cost no attempt. Guess again."


def _game(rules: Rules) -> str:
    mode = " Each guess must be a code that fits all the scores so far." if rules.hard_mode else ""
    return (
        f"Find the code in as few attempts as you can. You have {rules.attempt_limit}, "
        f"and I tell you the score of each.{mode}"
    )


def _puzzle(clues: Sequence[Turn]) -> str:
    task = "Exactly one code fits the scores below. Find it. You have one attempt."
    return "\n".join([task, *map(_scored, clues)])


def _scored(turn: Turn) -> str:
    return f"{turn.guess} scored {turn.exact} exact, {turn.misplaced} misplaced."
