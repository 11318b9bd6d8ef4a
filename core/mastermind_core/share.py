"""An ended game as a few lines to paste in a chat. They show scores, never letters."""

from datetime import date

from mastermind_core.game import Game, Status, Turn

_EXACT, _MISPLACED, _MISS = "🟩", "🟨", "⬜"
MAX_ROWS = 12


def share_text(game: Game, hints_used: int, daily: date | None) -> str:
    rules = game.rules
    board = f"daily {daily}" if daily else f"{rules.code_size}×{rules.nb_colors}"
    result = "won in" if game.status is Status.WON else f"{game.status} after"
    limit = f"/{rules.max_attempts}" if rules.max_attempts else ""
    heading = [f"Mastermind {board}: {result} {len(game.turns)}{limit}"]
    if game.timed_out:
        heading.append("out of time")
    if not rules.allow_repeats:
        heading.append("no repeats")
    if rules.hard_mode:
        heading.append("hard mode")
    if hints_used:
        heading.append("1 hint" if hints_used == 1 else f"{hints_used} hints")
    if len(game.turns) <= MAX_ROWS:
        rows = [_row(turn, rules.code_size) for turn in game.turns]
    else:
        rows = [_row(turn, rules.code_size) for turn in game.turns[: MAX_ROWS - 2]]
        rows += ["…", _row(game.turns[-1], rules.code_size)]
    return "\n".join([", ".join(heading), *rows])


def _row(turn: Turn, code_size: int) -> str:
    return (_EXACT * turn.exact + _MISPLACED * turn.misplaced).ljust(code_size, _MISS)
