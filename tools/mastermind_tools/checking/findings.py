"""What a check found, in the form that `--json` prints."""

from typing import NamedTuple

IMPORT, GAME = "import", "play_cli"
CHECKS = (IMPORT, "gen_colors", "gen_code", "check_guess", "score_guess", GAME)
# A function is checked after those that it might call, so that a mistake is laid on its own one.
ORDER = (IMPORT, "gen_colors", "check_guess", "score_guess", "gen_code", GAME)
DONE = 73  # The examiner's exit status. Any other means that the student's file has ended it.


class Finding(NamedTuple):
    passed: bool | None  # None if the check could not be made.
    message: str
    call: str | None = None
    expected: str | None = None
    got: str | None = None


class Mistake(Exception):
    """Ends a check that has failed."""

    def __init__(
        self,
        message: str,
        call: str | None = None,
        expected: str | None = None,
        got: str | None = None,
    ) -> None:
        self.finding = Finding(False, message, call, expected, got)
