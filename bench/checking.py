"""`mastermind check` on a class's files."""

import subprocess
import time
from pathlib import Path

from bench.load import verdict
from tests.checking.solutions import RIGHT, WRONG
from tests.harness.server import MASTERMIND

_STALLING = ("endless loop", "loops on import", "endless printing", "starts on import")


def run(folder: Path) -> None:
    right = [source for source, _ in RIGHT.values()]
    wrong = [WRONG[name][1] for name in dict.fromkeys([*_STALLING, *WRONG])]
    for name, sources in {"right": right * 2, "mixed": right[:10] + wrong}.items():
        for number, source in enumerate(sources[:30]):
            (student := folder / name / str(number)).mkdir(parents=True)
            (student / "solution.py").write_text(source)
        started = time.perf_counter()
        subprocess.run([*MASTERMIND, "check", folder / name], stdout=subprocess.DEVNULL)
        verdict(f"30 {name} files, s", time.perf_counter() - started, most=15)
