"""A student's browser, as the server sees it. A browser test holds it to what the page sends."""

import asyncio
import json
import random
import time
from collections import Counter
from itertools import product
from pathlib import Path
from typing import Any

from bench.wire import Connection
from mastermind_api import page
from mastermind_core import score_guess

_STATIC = Path(page.__file__).with_name("static")
_FILES = [
    path.relative_to(_STATIC.parent).as_posix()
    for path in _STATIC.rglob("*")
    if path.suffix in (".js", ".css", ".svg") or path.name == "en.json"
]
_CODES = ["".join(pegs) for pegs in product("ABCDEF", repeat=4)]
_HEADERS = "Content-Type: application/json\r\nAccept-Encoding: gzip\r\n"
_FILE_CONNECTIONS = 6
_POLL_SECONDS, _REPORT_PAUSE_SECONDS = 2, 6


class Student:
    """It sends a refused request again, so that one refusal does not end the run."""

    def __init__(self, url: str, address: str, seed: int, thinking: float) -> None:
        self._url, self._address = url, address
        self._chance, self._thinking = random.Random(seed), thinking
        self._connection = Connection(url, address)
        self._token = self._contest_id = ""
        self._listening: asyncio.Task[None] | None = None
        self._has_started, self._has_closed = asyncio.Event(), asyncio.Event()
        self.sent: Counter[tuple[str, str, int]] = Counter()
        self.board_at = self.result_at = 0.0

    async def join(self, code: str, name: str) -> None:
        """From the QR code to the lobby."""
        await self._ask("GET", "")
        await asyncio.gather(*(self._load(part) for part in range(_FILE_CONNECTIONS)))
        self._token = (await self._ask("POST", "players", {"name": "Player 1234"}))["token"]
        self._follow("")
        await self._get("players/me", "players/me")
        await self._think()
        self._contest_id = (await self._ask("GET", f"join-codes/{code}"))["id"]
        path = f"challenges/{self._contest_id}"
        await self._get(path)
        await self._ask("PATCH", "players/me", {"name": name})
        await self._get(path)
        await self._ask("PUT", f"{path}/players/me", {"name": name})
        await self._open_contest()
        await self._get(self._standings, "players/me")

    async def play(self, rounds: int) -> None:
        """From the lobby to their own result."""
        await self._has_started.wait()
        playing = asyncio.create_task(self._play_rounds(rounds))
        await self._has_closed.wait()
        if playing.cancel():  # The round's screen shows their place, and they tap Results.
            await asyncio.wait([playing])
            self._connection.close()
            await asyncio.sleep(self._chance.uniform(0, _POLL_SECONDS))
            await self._get(self._standings.replace("limit=50", "limit=10"))
            await self._think()
            await self._open_contest()
        await self._get(self._games)
        while (await self._ask("GET", f"challenges/{self._contest_id}/report"))["pending"]:
            await asyncio.sleep(_REPORT_PAUSE_SECONDS if self._thinking else 0.1)
        self.result_at = time.perf_counter()

    def leave(self) -> None:
        self._connection.close()
        if self._listening:
            self._listening.cancel()

    async def _play_rounds(self, rounds: int) -> None:
        for round in range(1, rounds + 1):
            await self._play_round(round)
        await self._open_contest()

    async def _play_round(self, round: int) -> None:
        game = await self._ask("POST", "games", {"challenge": self._contest_id, "round": round})
        if "id" not in game:  # It has just closed.
            return
        path = f"games/{game['id']}"
        self.board_at = self.board_at or time.perf_counter()
        await self._get(path)
        codes, turn = _CODES, game
        for attempt in range(1, 11):
            await self._think()
            if round == attempt == 1:
                self._follow("")
            body = {"guess": self._chance.choice(codes), "attempt": attempt}
            turn = await self._ask("POST", f"{path}/guesses", body, key=str(attempt))
            await self._get(path, path)  # Once after the reply, and once when the news tells of it.
            if turn["status"] != "in_progress":
                break
            score = turn["exact"], turn["misplaced"]
            codes = [code for code in codes if score_guess(code, turn["guess"]) == score]
        if turn["status"] == "won":
            await self._get(self._games, self._games)
            await self._ask("GET", f"{path}/analysis", is_signed=False)
            await self._think()

    @property
    def _standings(self) -> str:
        return f"challenges/{self._contest_id}/standings?&limit=50&cursor="

    @property
    def _games(self) -> str:
        return f"games?challenge={self._contest_id}&limit=200&cursor="

    async def _open_contest(self) -> None:
        self._follow(f"challenge={self._contest_id}")
        await self._get(self._standings, "players/me")

    async def _think(self) -> None:
        await asyncio.sleep(self._thinking * self._chance.uniform(0.5, 1.5))

    def _follow(self, query: str) -> None:
        if self._listening:
            self._listening.cancel()
        self._listening = asyncio.create_task(self._listen(f"/news/events?{query}"))

    async def _listen(self, path: str) -> None:
        while True:
            async with Connection(self._url, self._address) as stream:
                self.sent["GET", path, await stream.open(path, self._token)] += 1
                async for data in stream.events("news"):
                    for contest in json.loads(data)["contests"]:
                        if not contest["waiting"]:
                            self._has_started.set()
                        if contest["closed"]:
                            self._has_closed.set()
            await asyncio.sleep(2)

    async def _load(self, part: int) -> None:
        async with Connection(self._url, self._address) as connection:
            for file in _FILES[part::_FILE_CONNECTIONS]:
                answer = await connection.send("GET", f"/{file}", more=_HEADERS)
                self.sent["GET", f"/{file}", answer.status] += 1

    async def _get(self, *paths: str) -> None:
        for path in paths:
            await self._ask("GET", path)

    async def _ask(
        self, method: str, path: str, body: object = None, key: str = "", *, is_signed: bool = True
    ) -> Any:
        sent = json.dumps(body).encode() if body else b""
        more = _HEADERS + (f"Idempotency-Key: {key}\r\n" if key else "")
        token = self._token if is_signed else ""
        while True:
            try:
                answer = await self._connection.send(method, f"/{path}", sent, token, more)
            except (OSError, EOFError):  # The server has closed a connection that was idle.
                self._connection.close()
                continue
            self.sent[method, f"/{path}", answer.status] += 1
            if answer.status not in (429, 503):
                is_json = "json" in answer.headers.get("content-type", "")
                return json.loads(answer.body) if is_json else None
            await asyncio.sleep(1)
