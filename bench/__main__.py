"""The benchmarks. Each compares its subjects within one run, as machines and moments differ."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from bench import (
    arrival,
    books,
    chaos,
    checking,
    classroom,
    clocks,
    contention,
    contests,
    costly,
    fuzz,
    groups,
    lists,
    marking,
    measuring,
    overload,
    release,
    scale,
    school,
    solver,
    throughput,
)

BENCHMARKS = {
    "throughput": throughput.run,
    "release": release.run,
    "scale": scale.run,
    "lists": lists.run,
    "knuth": solver.knuth,
    "books": books.run,
    "hints": solver.hints,
    "measuring": measuring.run,
    "marking": marking.run,
    "checking": checking.run,
    "contention": contention.run,
    "contests": contests.run,
    "groups": groups.run,
    "classroom": classroom.run,
    "school": school.run,
    "arrival": arrival.run,
    "clocks": clocks.run,
    "overload": overload.run,
    "costly": costly.run,
    "chaos": chaos.run_on_both,
    "fuzz": fuzz.run,
}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    names = parser.parse_args().names or list(BENCHMARKS)
    if unknown := set(names) - set(BENCHMARKS):
        parser.error(f"no benchmark is named {', '.join(unknown)}")
    if shutil.which("wrk") is None:
        sys.exit("The benchmarks need wrk on the PATH.")
    for name in names:
        print(f"\n== {name}", flush=True)
        # Not /tmp, which is often in memory, where a sync would be free.
        with tempfile.TemporaryDirectory(prefix="mastermind-bench-", dir="/var/tmp") as folder:
            BENCHMARKS[name](Path(folder))
