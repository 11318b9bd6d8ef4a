"""The process that loads one file and checks it. Its argument is a file of JSON lines.

The first line is its job. It adds one for each check, and `runs` reads them when it has ended.
"""

import ast
import json
import os
import sys
from collections.abc import Callable
from importlib.util import decode_source
from pathlib import Path
from typing import Any, NoReturn

from mastermind_tools.checking import functions, game, scores
from mastermind_tools.checking.findings import DONE, GAME, IMPORT, ORDER, Finding, Mistake
from mastermind_tools.checking.student import Student

_CHECKS: dict[str, Callable[[Student], str]] = {
    "gen_colors": functions.check_gen_colors,
    "gen_code": functions.check_gen_code,
    "check_guess": functions.check_check_guess,
    "score_guess": scores.check_score_guess,
    GAME: game.check_play_cli,
}
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class Examiner:
    def __init__(self, reports: Path) -> None:
        job = json.loads(reports.read_text())
        self._reports, self._pid = reports.open("a"), os.getpid()
        self._findings = {name: Finding(*fields) for name, fields in job["findings"].items()}
        self._trouble_line: int | None = job["trouble_line"]  # Where an earlier import failed.
        self._student = Student(job["file"], self._stop)
        self._checking = next(name for name in ORDER if name not in self._findings)
        self._wrong_and_called: str | None = None
        self._is_loaded = False

    def run(self) -> NoReturn:
        self._student.take_over_the_process()
        try:
            self._load()
        except Mistake as mistake:
            self._stop(mistake)
        for self._checking in ORDER:
            if self._checking not in self._findings:
                self._report(self._check())
            if self._checking != IMPORT and not self._findings[self._checking].passed:
                self._notice_calls_of(self._checking)
        os._exit(DONE)  # At once, whatever threads the file has left running.

    def _load(self) -> None:
        student, tree = self._student, _parse(self._student.file)
        if line := self._trouble_line:
            # Run it up to the statement that failed, and from there on only what defines a name.
            later = [one for one in tree.body if one.lineno > line and _only_defines(one)]
            tree.body = [one for one in tree.body if (one.end_lineno or 0) < line]
            tree.body += map(_forgiving, later)
        student.module.__file__, sys.argv = student.file, [student.file]
        sys.modules[student.module.__name__] = student.module
        # Last, so that a classmate's `random.py` in the same folder hides nothing.
        sys.path.append(str(Path(student.file).parent))
        student.run(exec, (_compile(tree, student.file), vars(student.module)), None)
        self._is_loaded = True
        if IMPORT in self._findings:
            student.remarks.clear()  # They have been reported.

    def _check(self) -> Finding:
        if self._checking == IMPORT:
            return Finding(True, "The file loads.")
        self._wrong_and_called = None
        try:
            return Finding(True, _CHECKS[self._checking](self._student))
        except Mistake as mistake:
            return self._blame(mistake)

    def _blame(self, mistake: Mistake) -> Finding:
        if self._wrong_and_called:
            why = f"Not checked, as it calls {self._wrong_and_called}. Put that right first."
            return Finding(None, why)
        lacks_a_name = self._trouble_line and isinstance(mistake.__cause__, NameError)
        if self._checking != IMPORT and (lacks_a_name or not self._is_loaded):
            return Finding(None, "Not checked, as it needs a part of the file that did not load.")
        return mistake.finding

    def _notice_calls_of(self, name: str) -> None:
        names = vars(self._student.module)
        wrong: Any = names.get(name)

        def noticed(*arguments: object, **named: object) -> object:
            self._wrong_and_called = name
            if self._checking == GAME:
                self._stop(Mistake("A game that is played with a wrong function proves nothing."))
            return wrong(*arguments, **named)

        names[name] = noticed

    def _stop(self, mistake: Mistake) -> NoReturn:
        line = self._student.outermost_line if self._checking == IMPORT else None
        self._report(self._blame(mistake), line)
        os._exit(DONE)

    def _report(self, finding: Finding, trouble_line: int | None = None) -> None:
        if os.getpid() != self._pid:  # The file has forked, and this is the copy.
            os._exit(0)
        finding = finding._replace(message="\n".join([finding.message, *self._student.remarks]))
        self._student.remarks.clear()
        self._findings[self._checking] = finding
        print(json.dumps([self._checking, finding, trouble_line]), file=self._reports, flush=True)


def _parse(file: str) -> ast.Module:
    try:
        source = decode_source(Path(file).read_bytes())
    except OSError as error:
        raise Mistake(f"The file cannot be read: {error.strerror}.") from None
    except (SyntaxError, UnicodeError):
        raise Mistake("Python cannot read the file as text. Save it as UTF-8.") from None
    tree: ast.Module = _compile(source, file, ast.PyCF_ONLY_AST)
    return tree


def _compile(source: str | ast.Module, file: str, flags: int = 0) -> Any:
    try:
        return compile(source, file, "exec", flags)
    except SyntaxError as error:
        place = f"\nLine {error.lineno}: {(error.text or '').strip()[:200]}" if error.lineno else ""
        raise Mistake(f"The file has a syntax error: {error.msg}.{place}") from None
    except ValueError:  # It has null bytes, as UTF-16 does.
        raise Mistake("Python cannot read the file as text. Save it as UTF-8.") from None


def _only_defines(statement: ast.stmt) -> bool:
    is_plain = not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    if isinstance(statement, ast.Assign | ast.AnnAssign) and is_plain:
        return True
    return isinstance(statement, _DEFINITIONS)


def _forgiving(statement: ast.stmt) -> ast.stmt:
    """The statement inside `try` and `except`, as it may need something that was left out."""
    attempt = ast.Try([statement], [ast.ExceptHandler(None, None, [ast.Pass()])], [], [])
    return ast.fix_missing_locations(ast.copy_location(attempt, statement))


if __name__ == "__main__":
    Examiner(Path(sys.argv[1])).run()
