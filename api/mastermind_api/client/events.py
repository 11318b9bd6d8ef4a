"""Following a stream of server-sent events, across lost connections and restarts."""

from mastermind_api.client.errors import ProblemError, Unreachable
from mastermind_api.client.exchange import LOST, Exchange, Model
from mastermind_api.client.steps import Give, Items, Pause, ReadLine, Steps

_MORE_RETRIES = 5  # With growing pauses, enough to outlast a restart.
_PAUSE_SECONDS = 1


def follow(
    exchange: Exchange, model: type[Model], path: str, token: str | None, only: str | None = None
) -> Items[Model]:
    """Each state once, until the server says that there is no more. `only` names the events."""
    last_id, fruitless = None, 0
    while fruitless <= exchange.retries + _MORE_RETRIES:
        patience = 0 if last_id is None else _MORE_RETRIES
        try:
            response = yield from exchange.open_stream(path, token, last_id, patience)
        except ProblemError as problem:
            if last_id is not None and problem.status == 404:  # It was deleted meanwhile.
                return
            raise
        if response.status_code == 204:
            return
        id_before, fruitless = last_id, fruitless + 1
        while event := (yield from _next_event()):
            fruitless = 0
            if event.get("id") != last_id and only in (None, event.get("event")):
                last_id = event.get("id")
                yield Give(exchange.parse(model, response, event["data"]))
        if last_id == id_before:
            yield Pause(_PAUSE_SECONDS)
    raise Unreachable(f"{exchange.address} keeps ending the stream before any event.")


def _next_event() -> Steps[dict[str, str] | None]:
    fields: dict[str, str] = {}
    try:
        while (line := (yield ReadLine())) is not None:
            if not line and "data" in fields:
                return fields
            name, _, value = line.partition(":")
            fields[name] = value.removeprefix(" ")
    except LOST:
        pass
    return None
