"""The steps of `mastermind evaluate` when it plays game by game."""

import json
import os
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import closing, redirect_stdout
from dataclasses import asdict
from pathlib import Path

from mastermind_core import Game, Rules, Status
from mastermind_core.errors import allows
from mastermind_core.fair_ranking import Win
from mastermind_core.solver.expectation import expected_attempts
from mastermind_core.strategies import require_solvable
from mastermind_core.text import counted
from mastermind_tools.cli.options import using_file
from mastermind_tools.cli.output import print_columns, progress_bars, warn, with_a_bar
from mastermind_tools.measuring import adapter, samples
from mastermind_tools.measuring.figures import Figures
from mastermind_tools.measuring.programs import Command
from mastermind_tools.measuring.strategies import load_strategy
from mastermind_tools.measuring.transcripts import TranscriptFile, line_of
from mastermind_tools.measuring.trial import Fault, Outcome, Trial

_WARNINGS = {
    Fault.REFUSED: "a guess was refused. {}",
    Fault.TIMED_OUT: "no answer came in time. Does the program flush its output?",
    Fault.EXITED: "the program exited without an answer.",
}


def program_for(strategy: str, rules: Rules, seed: str) -> Command:
    """A wrong name or board is refused here, and not once in every game."""
    with redirect_stdout(sys.stderr):
        load_strategy(strategy)
    require_solvable(rules)
    # With -P, a file in the working folder, such as random.py, cannot replace one of Python's.
    return [sys.executable, "-P", "-m", adapter.__name__, strategy, seed]


def games_for(rules: Rules, count: int | None, seed: str, are_puzzles: bool) -> list[Game]:
    if count is None:
        return list(samples.every_secret(rules))
    if not are_puzzles:
        return list(samples.some_secrets(rules, seed, count))
    require_solvable(rules)  # Refuses a board before a bar is drawn.
    puzzles = with_a_bar(samples.some_puzzles(rules, seed, count), count, "puzzles")
    return [samples.with_one_attempt_left(rules, puzzle) for puzzle in puzzles]


def play(
    program: Command, games: list[Game], transcripts: Path | None, timeout: float, jobs: int
) -> list[Outcome]:
    outcomes, warned = list[Outcome](), set[Fault]()

    def keep(outcome: Outcome) -> None:
        outcomes.append(outcome)
        with using_file(target):
            file.write(line_of(outcome.game))
        bars.advance(task)
        for kind in (Fault.REFUSED if outcome.refusals else None, outcome.fault):
            if kind and kind not in warned:  # The first of each kind. The rest are only counted.
                warn(f"In game {outcome.number}, {_WARNINGS[kind].format(*outcome.refusals)}")
                warned.add(kind)

    with using_file(transcripts or Path(os.devnull)) as target:
        file = TranscriptFile(target, warn)
    try:
        with closing(file), progress_bars() as bars:
            task = bars.add_task("games", total=len(games))
            Trial(program, games, timeout, keep, warn).run(jobs)
    except KeyboardInterrupt:
        is_kept = transcripts and outcomes
        advice = f" To mark them: mastermind review --file {transcripts}" if is_kept else ""
        warn(f"Stopped after {counted(len(outcomes), 'game')}.{advice}")
        raise
    return outcomes


def show(
    player: dict[str, str], starts: list[Game], outcomes: list[Outcome], as_json: bool
) -> None:
    is_solvable, count = allows(require_solvable, starts[0].rules), len(starts)
    has_luck = is_solvable and not starts[0].turns  # In a puzzle, only one code can be right.
    played = (outcome.game for outcome in outcomes)
    figures = _figures(with_a_bar(played, count, "marking"), count, has_luck)
    by_hints = with_a_bar(map(samples.played_by_hints, starts), count, "best play")
    best = _figures(by_hints, count, has_luck) if is_solvable else None
    faults = Counter(outcome.fault for outcome in outcomes)
    troubles = {
        "refused": sum(len(outcome.refusals) for outcome in outcomes),
        "timed_out": faults[Fault.TIMED_OUT],
        "exited": faults[Fault.EXITED],
    }
    if as_json:
        won = sorted(len(o.game.turns) for o in outcomes if o.game.status is Status.WON)
        spread = {"total": sum(won), "worst": max(won, default=None), "distribution": Counter(won)}
        result = {**player, **asdict(figures), **troubles, **spread}
        return print(json.dumps({**result, "best": best and asdict(best)}))
    ours, theirs = figures.in_words(), best.in_words() if best else {}
    rows = [(label, text, theirs.get(label, "-")) for label, text in ours.items()]
    labels = ("Guesses refused", "Games timed out", "Games ended by an exit")
    rows += [(label, str(n), "") for label, n in zip(labels, troubles.values(), strict=True) if n]
    print_columns([("", "This player", "The best play, on the same codes"), *rows])
    return print("Each range holds the true figure 95 times in 100.")


def _figures(games: Iterable[Game], count: int, has_luck: bool) -> Figures:
    wins = [
        Win(len(game.turns), expected_attempts(game.rules, game.turns) if has_luck else None)
        for game in games
        if game.status is Status.WON
    ]
    return Figures.of(count, wins)
