"""100,000 generated requests, most of them a little wrong. None may get a 500."""

import asyncio
import json
import random
import re
from collections import Counter, defaultdict
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import httpx

from bench.load import databases, verdict
from bench.wire import Connection
from tests.harness.server import Server

REQUESTS = 100_000
_ADMIN = "the-benchmark-admin-token"
_ODD: list[Any] = [
    *[
        None,
        True,
        0,
        1,
        -1,
        4,
        33,
        1001,
        2**63,
        4.5,
        1e400,
        float("nan"),
        [],
        {},
        [[]],
        [None],
        {"": 1},
    ],
    *[
        "",
        " ",
        "null",
        "4",
        "ABCD",
        "abcd",
        "A",
        "daily",
        "daily-9999-99-99",
        "\0",
        "\ud800",
        "ß",
        "🔴",
        "Ł",
    ],
    *["\uff21\uff22", "\u202e", "%", "'", "../", "9" * 30 + "." + "0" * 32, "x" * 300, ["A", 1]],
]
_SOUND: dict[str, list[Any]] = {
    "guess": ["ABCD", "BFEB", "AAAA", "AB", 1807, "red blue"],
    "code": ["BFEB", "AB"],
    "colors": ["ABCDEF", "0123456789", "BFE🔴", ["B", "F", "E", 1]],
    "color_names": ["red,blue", ["aa", "bb", "cc", "dd"]],
    "seed": [7, "seed"],
    "attempt": [1, 2],
    "code_size": [1, 2, 4],
    "nb_colors": [1, 3, 6],
    "max_attempts": [1, 5, 10],
    "allow_repeats": [True, False],
    "hard_mode": [True, False],
    "strategy": ["optimal", "knuth", "simple"],
    "name": ["Ada"],
    "round": [1, 2],
    "rounds": [1, 3],
    "same_codes": [True, False],
    "joinable": [True, False],
    "closes_at": ["2000-01-01T00:00:00Z", "2999-01-01T00:00:00+01:00", "0001-01-01T00:00:00+14:00"],
    "format": ["csv", "json"],
    "player_id": ["0" * 32],
    "status": ["won", "in_progress"],
    "limit": [1, 200],
    "cursor": ["1." + "0" * 32, "1.1." + "f" * 32, "9" * 18 + "." + "9" * 18 + "." + "0" * 32],
    "exact": [0, 1, 4],
    "misplaced": [0, 1],
}
_HEADERS = [
    *["Idempotency-Key: 1", 'Idempotency-Key: "', "Idempotency-Key: é", "Last-Event-ID: 1"],
    *["Mastermind-Token: é", "Authorization: Basic", "Origin: null", "Content-Encoding: gzip"],
    *["Content-Type: multipart/form-data; boundary=", "Connection: Upgrade\r\nUpgrade: h2c"],
]


class _Generator:
    """Takes its routes and fields from the OpenAPI document, and its ids from the replies."""

    def __init__(self, document: dict[str, Any], seed: int) -> None:
        self._chance, self._schemas = random.Random(seed), document["components"]["schemas"]
        paths = document["paths"]
        routes = [(m.upper(), path, op) for path in paths for m, op in paths[path].items()]
        # More is made than deleted, so that there is something to ask about.
        self._routes = routes + [route for route in routes if route[0] == "POST"] * 3
        self._seen = defaultdict[str, list[str]](lambda: ["daily"])
        self._tokens = [""]

    def request(self) -> tuple[str, str, bytes, str, str]:
        chance = self._chance
        method, path, operation = chance.choice(self._routes)
        path = re.sub(r"(\w+)/\{\w+\}", lambda step: f"{step[1]}/{self._id(step[1])}", path)
        names = [p["name"] for p in operation.get("parameters", ()) if p["in"] == "query"]
        query = urlencode(self._fields(names), errors="surrogatepass")
        body = b""
        if described := operation.get("requestBody"):
            name = described["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
            body = self._encode(self._fields(list(self._schemas[name]["properties"])))
        token = chance.choice([*self._tokens[-3:], *self._tokens[-3:], "", _ADMIN, "wrong"])
        is_leaving = method == "DELETE" and path in ("/players/me", "/players/me/tokens/current")
        if is_leaving and token in self._tokens[1:]:
            self._tokens.remove(token)
        more = f"{chance.choice(_HEADERS)}\r\n" if chance.random() < 0.2 else ""
        return (
            self._often(method, [method, method, "PUT", "HEAD", "OPTIONS"]),
            f"{path}?{query}",
            body,
            token,
            more,
        )

    def learn(self, path: str, reply: dict[str, Any]) -> None:
        if "id" in reply:
            self._seen[path.split("?")[0].strip("/")].append(reply["id"])
        self._seen["watch"] += filter(None, [reply.get("watch_id")])
        self._tokens += filter(None, [reply.get("token")])

    def _id(self, collection: str) -> str:
        recent = self._chance.choice(self._seen[collection][-5:])
        return quote(str(self._often(recent)), errors="surrogatepass")

    def _often(self, sound: Any, odd: list[Any] = _ODD) -> Any:
        return sound if self._chance.random() < 0.85 else self._chance.choice(odd)

    def _fields(self, names: list[str]) -> dict[str, Any]:
        chosen = [name for name in names if self._chance.random() < (0.3 if names[3:] else 0.9)]
        return {name: self._often(self._value(name)) for name in chosen}

    def _value(self, name: str) -> Any:
        if name == "challenge":
            return self._chance.choice(["daily", *self._seen["challenges"][-2:]])
        if name == "history":
            return [
                self._fields(["guess", "exact", "misplaced"])
                for _ in range(self._chance.randint(0, 3))
            ]
        return self._chance.choice(_SOUND.get(name, _ODD))

    def _encode(self, fields: dict[str, Any]) -> bytes:
        parts = (
            f'--b\r\nContent-Disposition: form-data; name="{n}"\r\n\r\n{v}\r\n'
            for n, v in fields.items()
        )
        form, text = urlencode(fields, errors="surrogatepass"), json.dumps(fields)
        body = self._chance.choice([text, text, text, form, "".join(parts) + "--b--"])
        raw = bytearray(body.encode(self._often("utf-8", ["utf-16"]), "surrogatepass"))
        if raw and self._chance.random() < 0.1:
            at = self._chance.randrange(len(raw))
            raw[at : at + self._chance.choice([0, 1, 99])] = self._chance.randbytes(1)
        return bytes(raw)


def run(folder: Path) -> None:
    with ExitStack() as running:
        urls = [new_database() for new_database in databases(running, folder).values()]
        statuses = Counter[int]()
        for seed, url in enumerate(urls):
            with Server(url, admin_token=_ADMIN) as server:
                statuses += asyncio.run(_send(server.url, REQUESTS // len(urls), seed))
    print(f"{statuses.total():,} requests; statuses {dict(sorted(statuses.items()))}")
    verdict("answers of 500", statuses[500], most=0)


async def _send(url: str, count: int, seed: int) -> Counter[int]:
    generator = _Generator(httpx.get(f"{url}/openapi.json", trust_env=False).json(), seed)
    statuses, numbers = Counter[int](), iter(range(count))

    async def send_some() -> None:
        async with Connection(url) as connection:
            for _ in numbers:
                status, _headers, body = await connection.send(*(request := generator.request()))
                statuses[status] += 1
                if status == 500:
                    print(request)
                elif status == 201:
                    generator.learn(request[1], json.loads(body))

    await asyncio.gather(*(send_some() for _ in range(16)))
    return statuses
