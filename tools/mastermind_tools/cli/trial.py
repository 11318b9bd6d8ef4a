"""The steps of `mastermind evaluate` when it plays game by game."""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import closing, redirect_stdout
from dataclasses import asdict, dataclass
from pathlib import Path

from mastermind_api.wire.games import Board
from mastermind_core import MastermindError, Rules
from mastermind_core.errors import allows
from mastermind_core.strategies import require_solvable
from mastermind_core.text import counted
from mastermind_tools.cli.options import using_file
from mastermind_tools.cli.output import print_columns, progress_bars, warn, with_a_bar
from mastermind_tools.errors import CommandError
from mastermind_tools.measuring import MAX_GAMES, adapter, marking, samples, transcripts
from mastermind_tools.measuring.figures import (
    BEST_PLAY,
    Column,
    Figures,
    Result,
    notes_on,
    table_of,
)
from mastermind_tools.measuring.outcomes import Fault, Outcome
from mastermind_tools.measuring.programs import Command
from mastermind_tools.measuring.strategies import load_strategy
from mastermind_tools.measuring.trial import Trial

_WARNINGS = {
    Fault.REFUSED: "a guess was refused. {.reason}",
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


@dataclass(frozen=True)
class Run:
    rules: Rules
    count: int | None  # None plays every secret.
    seed: str
    are_puzzles: bool
    player: str
    transcripts: Path | None

    def play(self, program: Command, timeout: float, jobs: int, *, resume: bool) -> list[Outcome]:
        outcomes, kept = self._earlier() if resume else ({}, None)
        starts, warned = self._starts(max(outcomes, default=0)), set[Fault]()
        for number, outcome in outcomes.items():
            if number > len(starts) or outcome.start != starts[number - 1].game:
                raise self._cannot_resume(f"game {number} had another board or code")
        missing = [start for start in starts[: self.count] if start.number not in outcomes]

        def keep(outcome: Outcome) -> None:
            outcomes[outcome.number] = outcome
            with using_file(target):
                file.write(transcripts.fields_of(outcome, self.seed, self.player))
            bars.advance(task)
            for kind in (Fault.REFUSED if outcome.refusals else None, outcome.fault):
                if kind and kind not in warned:  # The first of each kind. The rest are counted.
                    warn(f"In game {outcome.number}, {_WARNINGS[kind].format(*outcome.refusals)}")
                    warned.add(kind)

        with using_file(self.transcripts or Path(os.devnull)) as target:
            file = transcripts.TranscriptFile(target, warn, kept)
        try:
            with closing(file), progress_bars() as bars:
                task = bars.add_task("games", total=len(missing))
                Trial(program, missing, timeout, keep, warn).run(jobs)
        except KeyboardInterrupt:
            advice = " To go on, add --resume." if self.transcripts and outcomes else ""
            warn(f"Stopped after {counted(len(outcomes), 'game')}.{advice}")
            raise
        return [outcomes[number] for number in sorted(outcomes)]

    def _starts(self, highest_kept: int) -> list[Outcome]:
        count = min(max(self.count or 0, highest_kept), MAX_GAMES)
        if self.count is None:
            games = samples.every_secret(self.rules)
        elif self.are_puzzles:
            require_solvable(self.rules)  # Refuses a board before a bar is drawn.
            made = with_a_bar(samples.some_puzzles(self.rules, self.seed, count), count, "puzzles")
            games = (samples.with_one_attempt_left(self.rules, puzzle) for puzzle in made)
        else:
            games = samples.some_secrets(self.rules, self.seed, count)
        return [Outcome.at_start(number, game) for number, game in enumerate(games, start=1)]

    def _earlier(self) -> tuple[dict[int, Outcome], int]:
        """The games in the transcripts, by number, and how many bytes of the file they take."""
        with using_file(self.transcripts or Path()) as path:
            if path.exists() and not path.is_file():
                raise self._cannot_resume("it is not a regular file")
            content = path.read_bytes() if path.exists() else b""
        try:
            outcomes, size = transcripts.read_to_resume(content, self.seed, self.player)
        except MastermindError as error:
            raise self._cannot_resume(str(error).rstrip(".")) from None
        return {outcome.number: outcome for outcome in outcomes}, size

    def _cannot_resume(self, why: str) -> CommandError:
        return CommandError(f"Cannot resume {self.transcripts}: {why}.")

    def show(self, named: dict[str, str], outcomes: list[Outcome], as_json: bool) -> None:
        def marked(mark: Callable[[Outcome], Result], description: str) -> list[Result]:
            return list(with_a_bar(map(mark, outcomes), len(outcomes), description))

        columns = [ours := Column("This player", marked(marking.result_of, "marking"))]
        if allows(require_solvable, self.rules):
            columns.append(Column(BEST_PLAY, marked(marking.best_result_of, "best play")))
        if not as_json:
            print_columns(table_of(columns))
            return print(*notes_on(columns), sep="\n")
        won = sorted(result.win.attempts for result in ours.results if result.win)
        spread = {"total": sum(won), "worst": max(won, default=None), "distribution": Counter(won)}
        figures, *best = (asdict(Figures.of(column.results)) for column in columns)
        sample = {"seed": self.seed, "rules": Board.fields_of(self.rules)} if self.count else {}
        whole = {**named, **figures, **ours.troubles(), **spread, "best": next(iter(best), None)}
        return print(json.dumps(whole | sample))
