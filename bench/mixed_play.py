"""Players who use every feature, send everything to any server, and note what they were told."""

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
_CODES = [first + second for first in "ABC" for second in "ABC"]
_SMALL_BOARD = {"code_size": 2, "nb_colors": 3, "max_attempts": 5}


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

    async def sit(self, chance: random.Random) -> None:
        """One player after another, until the table closes."""
        while not self.is_closing:
            player = await self._ask(chance, "POST", "/players", {"name": "Player"})
            for _ in range(chance.randint(1, 6)):
                await self._play_a_game(chance, player)
            await self._ask(chance, "GET", "/players/me", token=player["token"])
            if chance.random() < 0.2:
                await self._ask(chance, "DELETE", "/players/me", token=player["token"], also=401)
                self.ledger.erased.add(player["id"])

    async def _play_a_game(self, chance: random.Random, player: Json) -> None:
        kind = chance.choice(["anonymous", "own", "challenge", "daily"])
        token, rules = "" if kind == "anonymous" else player["token"], dict[str, Any](_SMALL_BOARD)
        if kind == "challenge":
            if not self.ledger.challenges or chance.random() < 0.1:
                rules["code"] = chance.choice([None, "AB"])
                made = await self._twice(chance, "/challenges", rules, token)
                self.ledger.challenges.append(made["id"])
            rules = {"challenge": chance.choice(self.ledger.challenges[-3:])}
        elif kind == "daily":
            rules = {
                "challenge": f"daily-2026-{chance.randint(1, 9):02}-{chance.randint(1, 28):02}"
            }
        game = await self._twice(chance, "/games", rules, token)
        told = self.ledger.games.setdefault(game["id"], Told(game["player_id"]))
        path = f"/games/{game['id']}"

        async def guess() -> None:
            body = {"guess": (chance.choice(_CODES) * 2)[: game["code_size"]]}
            reply = await self._twice(chance, f"{path}/guesses", body, token, also=409)
            if "attempt" in reply:
                if reply["attempt"] in told.guesses:
                    self.surprises.append(f"Two guesses were both attempt {reply['attempt']}.")
                told.guesses[reply["attempt"]] = (
                    reply["guess"],
                    reply["exact"],
                    reply["misplaced"],
                )
                told.status = reply["status"] if told.status == "in_progress" else told.status

        while told.status == "in_progress":
            roll = chance.random()
            if roll < 0.02 and not game["challenge"]:
                await self._twice(chance, f"{path}/hints", {}, token)
                told.hints += 1
            elif roll < 0.06:
                told.status = (await self._ask(chance, "POST", f"{path}/resign", {}, token))[
                    "status"
                ]
            else:
                await asyncio.gather(*(guess() for _ in range(chance.choice([1, 1, 3]))))
        if (await self._ask(chance, "GET", path))["attempts"] != len(told.guesses):
            self.surprises.append("A game was read with other guesses than it had been given.")
        if not game["challenge"] and chance.random() < 0.1:
            await self._ask(chance, "DELETE", path, token=token, also=404)
            self.ledger.deleted.add(game["id"])

    async def _twice(
        self, chance: random.Random, path: str, body: Json, token: str, also: int = 0
    ) -> Json:
        """A POST with a key. One in five is sent twice at once, and must be answered alike."""
        key = f"Idempotency-Key: {uuid.UUID(int=chance.getrandbits(128))}\r\n"
        copies = range(1 + (chance.random() < 0.2))
        asked = (self._ask(chance, "POST", path, body, token, key, also) for _ in copies)
        first, *others = await asyncio.gather(*asked)
        if any(other != first for other in others):
            self.surprises.append(f"One key got two answers: {first} and {others[0]}.")
        return first

    async def _ask(
        self,
        chance: random.Random,
        method: str,
        path: str,
        body: Json | None = None,
        token: str = "",
        more: str = "",
        also: int = 0,
    ) -> Json:
        """Tries until it is answered. `also` is a refusal that is no surprise."""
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
            if status < 300 or status == also:
                return dict(json.loads(text or "{}"))
            if status != 503:
                raise RuntimeError(f"{method} {path} got {text!r}")
            await asyncio.sleep(0.1)
        raise TimeoutError(f"{method} {path} got no answer in {_PATIENCE_SECONDS} s.")
