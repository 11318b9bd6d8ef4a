"""CSV in which text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# A spreadsheet set to a language with decimal commas starts a new cell at each semicolon.
_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')
# Such as 007, 1e5, 3/4, 12:30, 50% and $5, which would lose their spelling.
_VALUE = re.compile(r"(?=.*\d)[\d\s.,:/%()$€£¥e+-]+|true|false", re.IGNORECASE)


def as_csv(header: Sequence[str], rows: Iterable[Sequence[int | str]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows([_as_text(c) if isinstance(c, str) else c for c in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Without the BOM, Excel guesses another encoding.


def _as_text(cell: str) -> str:
    return f"'{cell}" if _VALUE.fullmatch(cell) else _FORMULA.sub("'", cell)
