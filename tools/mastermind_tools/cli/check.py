"""`mastermind check`: its options, and how its findings are shown."""

import json
import os
import textwrap
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from mastermind_core.text import counted, printable
from mastermind_tools.checking.findings import CHECKS, Finding
from mastermind_tools.checking.runs import Findings, examine, files_in
from mastermind_tools.cli import options
from mastermind_tools.cli.output import print_columns, with_a_bar
from mastermind_tools.cli.spreadsheets import (
    Delimiter,
    DelimiterName,
    require_place_for,
    save_spreadsheet,
)

_VERDICTS = {True: "ok", False: "WRONG", None: "-"}
_INDENT, _WIDTH = " " * 20, 100


def check(
    paths: Annotated[
        list[Path], Argument(metavar="PATH...", help="Files, or folders of them. They are run.")
    ],
    as_json: options.Json = False,
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Also write a spreadsheet, with a row for each.")
    ] = None,
    delimiter: Delimiter = DelimiterName.COMMA,
) -> None:
    """Check solutions to the beginners' exercise, and explain their mistakes."""
    files = files_in(map(Path.expanduser, paths))
    require_place_for(csv)
    threads = ThreadPoolExecutor(os.cpu_count())
    try:
        examined = list(with_a_bar(threads.map(examine, files), len(files), "files"))
    finally:
        threads.shutdown(cancel_futures=True)
    # A name that is not valid text is still shown, with a mark for what cannot be read.
    names = [os.fsencode(file).decode(errors="replace") for file in files]
    results = list(zip(names, examined, strict=True))
    if as_json:
        for name, findings in results:
            checks = {check: finding._asdict() for check, finding in findings.items()}
            print(json.dumps({"file": name, "passed": _passes(findings), "checks": checks}))
    elif len(results) == 1:
        _print_details(*results[0])
    else:
        _print_table(results)
    if csv:
        save_spreadsheet(csv, _spreadsheet(results, delimiter))
    raise Exit(0 if all(map(_passes, examined)) else 1)


def _passes(findings: Findings) -> bool:
    return all(finding.passed for finding in findings.values())


def _lines_of(finding: Finding) -> Iterator[str]:
    if finding.call:
        yield finding.call
    for label, value in (("Expected:", finding.expected), ("Got:", finding.got)):
        if value is not None:
            yield f"{label:9} {value}"
    yield from finding.message.split("\n")


def _print_details(name: str, findings: Findings) -> None:
    for check, finding in findings.items():
        lines = (
            textwrap.wrap(printable(line), _WIDTH - len(_INDENT)) for line in _lines_of(finding)
        )
        text = f"\n{_INDENT}".join(part for parts in lines for part in parts)
        print(f"{check:13}{_VERDICTS[finding.passed]:7}{text}")
    print(printable(f"{name} {'passes' if _passes(findings) else 'does not pass yet'}."))


def _print_table(results: list[tuple[str, Findings]]) -> None:
    rows = [[*(_VERDICTS[one.passed] for one in found.values()), name] for name, found in results]
    print_columns([[*CHECKS, "File"], *rows])
    passing = sum(_passes(findings) for _, findings in results)
    print(f"Passed: {passing} of {counted(len(results), 'file')}.")
    print("A dash is a check that could not be made. For reasons, check one file, or add --csv.")


def _spreadsheet(results: list[tuple[str, Findings]], delimiter: str) -> bytes:
    from mastermind_api.wire.spreadsheet import as_csv, as_text

    def cells(name: str, findings: Findings) -> list[str]:
        wrong = {check: one for check, one in findings.items() if one.passed is False}
        reasons = (f"{check}: {' | '.join(_lines_of(one))}" for check, one in wrong.items())
        verdicts = [_passes(findings), *(one.passed for one in findings.values())]
        marks = ["" if passed is None else str(int(passed)) for passed in verdicts]
        texts = (
            printable(text).encode(errors="replace").decode() for text in (name, " ".join(reasons))
        )
        first, last = (as_text(text, delimiter) for text in texts)
        return [first, *marks, last]

    return as_csv(
        ["file", "passed", *CHECKS, "mistakes"], (cells(*one) for one in results), delimiter
    )
