"""Query strings. Unknown names are ignored, unless ignoring one would hide a mistake."""

from collections.abc import Collection, Iterable, Iterator
from urllib.parse import parse_qsl, urlencode

from mastermind_api.errors import InvalidRequest
from mastermind_api.wire.base import pointer


class QueryReader:
    """For one route, given its query's parameters and its body's fields."""

    def __init__(self, parameters: Collection[str], fields: Iterable[str]) -> None:
        self._parameters = parameters
        self._meant = {slip: name for name in (*fields, *parameters) for slip in _slips(name)}

    def clean(self, query: bytes) -> bytes:
        """Drops blank parameters, so that they get their default."""
        kept = []
        for name, value in parse_qsl(query.decode("latin-1"), keep_blank_values=True):
            if name not in self._parameters:
                self._refuse_if_meant(name)
            if value:
                kept.append((name, value))
        return urlencode(kept).encode()

    def _refuse_if_meant(self, name: str) -> None:
        if meant := self._meant.get(_letters(name)):
            if meant in self._parameters:
                detail = f"Unknown parameter {name[:60]!r}. Did you mean {meant}?"
            else:
                detail = f"Send {meant} in the body, not in the URL."
            raise InvalidRequest((pointer(name), detail))


def _letters(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")


def _slips(name: str) -> Iterator[str]:
    """The name's letters, and each typo of them in which two neighbours are swapped."""
    yield (letters := _letters(name))
    for at in range(len(letters) - 1):
        yield letters[:at] + letters[at + 1] + letters[at] + letters[at + 2 :]
