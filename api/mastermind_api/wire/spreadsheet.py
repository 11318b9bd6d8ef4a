"""CSV in which text stays text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence

_DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t"}

# A spreadsheet starts a cell at the delimiter of its own language, which may not be the file's.
_FORMULA = {
    name: re.compile(rf'(?:^|(?<=[{others}]))(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')
    for name, others in {"comma": ";", "semicolon": ",;", "tab": ",;"}.items()
}

# The words below are English, German, Dutch, French, Spanish, Portuguese and Italian.
_TRUTH_OR_ERROR = re.compile(
    r"true|false|wahr|falsch|waar|onwaar|vrai|faux|verdadero|verdadeiro|vero|falso"
    r"|#(\S+[!?]|\w/\w|nv|getting_data)"
)
_MONTHS_AND_DAYS = """
    january february march april may june july august september october november december
    januar janner februar marz mrz mai juni juli oktober dezember
    januari februari maart mrt mei augustus
    janvier fevrier mars avril juin juillet aout septembre octobre novembre decembre
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    janeiro fevereiro marco maio junho julho setembro outubro novembro dezembro
    gennaio febbraio aprile maggio giugno luglio settembre ottobre dicembre
    monday tuesday wednesday thursday friday saturday sunday
"""
# As in 1e5, 5 PM, 2020-01-02T03:04, 3 de mayo, R$ 5, and French and East Asian dates.
_OTHER_WORDS = """
    e a p m am pm t z de r kr chf eur usd
    lundi mardi mercredi jeudi vendredi samedi dimanche 年 月 日 時 时 分 秒 년 월 일 시 분
"""
_BESIDE_A_NUMBER = {
    *(word[:length] for word in _MONTHS_AND_DAYS.split() for length in range(3, len(word) + 1)),
    *unicodedata.normalize("NFKD", _OTHER_WORDS).split(),
}
_WORD = re.compile(r"[^\W\d]+")


def as_csv(header: Sequence[str], rows: Iterable[Sequence[int | str]], delimiter: str) -> bytes:
    """Pass whatever a user wrote through `as_text` first."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=_DELIMITERS[delimiter])
    writer.writerow(header)
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Without the BOM, Excel guesses another encoding.


def as_text(cell: str, delimiter: str) -> str:
    guarded = _FORMULA[delimiter].sub("'", cell)
    return f"'{cell}" if guarded == cell and _looks_like_a_value(cell) else guarded


def _looks_like_a_value(cell: str) -> bool:
    """A number, date, time, amount, truth value or error, which would lose its spelling."""
    text = cell.lower()
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
    if _TRUTH_OR_ERROR.fullmatch(text):
        return True
    words = (match[0] for match in _WORD.finditer(text))
    return _BESIDE_A_NUMBER.issuperset(words) and any(map(str.isdigit, text))
