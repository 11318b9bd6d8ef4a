"""Finds the files, and has each one examined in a process that it cannot stall."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from mastermind_tools.checking.findings import CHECKS, DONE, IMPORT, ORDER, Finding
from mastermind_tools.errors import CommandError
from mastermind_tools.processes import kill_with_its_children

Findings = dict[str, Finding]

_EXAMINER = "mastermind_tools.checking.examiner"
# The examiner has shorter limits of its own. This one is for a file that keeps it from acting.
_SILENT_SECONDS = 12
_STUCK = Finding(False, f"It was still busy after {_SILENT_SECONDS} seconds, and was stopped.")
_CRASHED = Finding(False, "It made Python itself stop or crash.")
_NOT_LOADED = Finding(None, "Not checked, as the file could not be loaded.")


def files_in(paths: Iterable[Path]) -> list[Path]:
    """Each file once, in the order given. Those of a folder are sorted."""
    found: dict[Path, Path] = {}
    try:
        for path in paths:
            if not path.exists():
                raise CommandError(f"There is no file or folder {path}.")
            if not (files := sorted(_walk(path)) if path.is_dir() else [path]):
                raise CommandError(f"There is no .py file in {path}.")
            for file in files:
                found.setdefault(file.absolute(), file)
    except OSError as error:
        raise CommandError(f"Cannot read {error.filename}: {error.strerror}.") from None
    return list(found.values())


def _walk(top: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error  # Or a student whose folder cannot be read would be left out unnoticed.

    for folder, folders, names in os.walk(top, onerror=refuse):
        folders[:] = [name for name in folders if _holds_work(Path(folder, name))]
        # A Mac's zip file has a `._solution.py` beside each file, which is no Python.
        sources = (name for name in names if name.lower().endswith(".py") and name[:2] != "._")
        yield from (Path(folder, name) for name in sources)


def _holds_work(folder: Path) -> bool:
    is_environment = any((folder / mark).exists() for mark in ("pyvenv.cfg", "conda-meta"))
    return not (folder.name.startswith(".") or is_environment)


def examine(file: Path) -> Findings:
    """Whatever stalls one check ends the process, and a new one goes on with the next check."""
    findings: Findings = {}
    trouble_line = None
    while left := [name for name in ORDER if name not in findings]:
        job = {"file": str(file.absolute()), "findings": findings, "trouble_line": trouble_line}
        reports, last_word = _run(job)
        for name, finding, line in reports:
            findings[name], trouble_line = Finding(*finding), line or trouble_line
        if last_word and (stalled := next((name for name in left if name not in findings), None)):
            findings[stalled] = last_word
        if not findings[IMPORT].passed and trouble_line is None:
            findings = dict.fromkeys(ORDER, _NOT_LOADED) | {IMPORT: findings[IMPORT]}
    return {name: findings[name] for name in CHECKS}


def _run(job: object) -> tuple[list[Any], Finding | None]:
    """The examiner's reports, and what to say of the next check if it did not end by choice."""
    with tempfile.TemporaryDirectory(prefix="mastermind-check-", ignore_cleanup_errors=True) as top:
        (home := Path(top, "home")).mkdir()
        # A file, since a process that the student's file leaves behind could hold a pipe open.
        (reports := Path(top, "reports")).write_text(json.dumps(job) + "\n")
        process = subprocess.Popen(
            [sys.executable, "-B", "-P", "-X", "utf8", "-m", _EXAMINER, str(reports)],
            cwd=home,
            env=_environment(home),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            has_ended = _wait(process, reports)
        finally:
            kill_with_its_children(process.pid)
            process.wait()
        _, *lines, _ = reports.read_text().split("\n")
    if not has_ended:
        return list(map(json.loads, lines)), _STUCK
    return list(map(json.loads, lines)), None if process.returncode == DONE and lines else _CRASHED


def _wait(process: subprocess.Popen[bytes], reports: Path) -> bool:
    """False if it has reported nothing for too long."""
    size, since = 0, time.monotonic()
    while time.monotonic() < since + _SILENT_SECONDS:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.5)
            return True
        if reports.stat().st_size != size:
            size, since = reports.stat().st_size, time.monotonic()
    return False


def _environment(home: Path) -> dict[str, str]:
    """Nothing of the teacher's, except where Python's packages are, and on Windows the system."""
    return {
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP"), str(home)),
        **{name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ},
        "PATH": os.defpath,
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        "OPENBLAS_NUM_THREADS": "1",  # NumPy's threads alone could use up the memory allowed.
    }
