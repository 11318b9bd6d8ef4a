"""Where `mixed_play` sends its requests, each to any server, and notes what it was told."""

import asyncio
import json
import random
import time
import uuid
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from bench.wire import Connection

Json = dict[str, Any]

_PATIENCE_SECONDS = 60


@dataclass
class Told:
    """What was acknowledged about one game."""

    player_id: str | None
    guesses: dict[int, tuple[str, int, int]] = field(default_factory=dict)
    hints: int = 0
    status: str = "in_progress"


@dataclass
class Ledger:
    games: dict[str, Told] = field(default_factory=dict)
    challenges: list[str] = field(default_factory=list)
    private_challenges: list[str] = field(default_factory=list)  # No other player joins these.
    duels: dict[str, tuple[str, int | None]] = field(default_factory=dict)  # Status and winner.
    groups: list[str] = field(default_factory=list)
    members: set[tuple[str, str]] = field(default_factory=set)  # A group's id and a player's.
    users: dict[tuple[str, str], str] = field(default_factory=dict)  # By bot and external id.
    erased: set[str] = field(default_factory=set)
    deleted: set[str] = field(default_factory=set)

    @property
    def guesses(self) -> int:
        return sum(len(told.guesses) for told in self.games.values())


class Table:
    def __init__(self, urls: list[str]) -> None:
        self._urls = urls
        self.ledger, self.statuses, self.replays = Ledger(), Counter[int](), 0
        self.surprises: list[str] = []
        self.is_closing = False

    async def twice(
        self, chance: random.Random, path: str, body: Json, token: str, also: tuple[int, ...] = ()
    ) -> Json:
        """A POST with a key. One in five is sent twice at once, and must be answered alike."""
        key = f"Idempotency-Key: {uuid.UUID(int=chance.getrandbits(128))}\r\n"
        copies = range(1 + (chance.random() < 0.2))
        asked = (self.ask(chance, "POST", path, body, token, key, also) for _ in copies)
        # A refusal is not kept, so the other copy may meet a different one, or succeed.
        first, *others = sorted(await asyncio.gather(*asked), key=lambda reply: "error" in reply)
        if any(other != first and "error" not in other for other in others):
            self.surprises.append(f"One key got two answers: {first} and {others[0]}.")
        return first

    async def ask(
        self,
        chance: random.Random,
        method: str,
        path: str,
        body: Json | None = None,
        token: str = "",
        more: str = "",
        also: tuple[int, ...] = (),
    ) -> Json:
        """Tries until it is answered. `also` has the statuses of refusals that are no surprise."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        sent = b"" if body is None else json.dumps(body).encode()
        urls = chance.sample(self._urls, len(self._urls))
        while time.monotonic() < deadline:
            urls.reverse()
            try:
                async with Connection(urls[0]) as connection:
                    status, headers, text = await connection.send(method, path, sent, token, more)
            except (OSError, EOFError):
                self.statuses[0] += 1  # No answer.
                await asyncio.sleep(0.01)
                continue
            self.statuses[status] += 1
            self.replays += "idempotent-replayed" in headers
            if status < 300 or status in also:
                return dict(json.loads(text or "{}"))
            if status != 503:
                raise RuntimeError(f"{method} {path} got {text!r}")
            await asyncio.sleep(0.1)
        raise TimeoutError(f"{method} {path} got no answer in {_PATIENCE_SECONDS} s.")
