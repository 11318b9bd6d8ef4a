"""Three hundred students behind one address play a contest on the page, with no setting."""

import asyncio
import json
import re
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from bench import seed
from bench.load import compare_times, databases, verdict
from bench.student import Student
from bench.wire import Connection
from mastermind_api.client import AsyncClient, Client
from mastermind_core import Game, Rules
from tests.harness.server import SERVE, Server

_STUDENTS, _ROUNDS = 300, 5
_SCHOOL, _ELSEWHERE = "203.0.113.1", "203.0.113.2"
_ARRIVAL_SECONDS, _GUESS_SECONDS = 30, 7
_PLAY_SECONDS = 190  # So at the closing, some have finished and some have not.


def run(folder: Path) -> None:
    with ExitStack() as running:
        for name, new_database in databases(running, folder).items():
            print(name)
            with Server(new_database(), command=SERVE) as server:
                asyncio.run(_lesson(server.url))
                _own_rows(server)


async def _lesson(url: str) -> None:
    students = [Student(url, _SCHOOL, number, _GUESS_SECONDS) for number in range(_STUDENTS)]
    statuses, refused, waits = Counter[int](), Counter[tuple[str, str]](), list[float]()
    async with AsyncClient(url) as host:
        await host.register("Teacher")
        contest = await host.create_challenge(rounds=_ROUNDS, max_attempts=10, waiting=True)
        code = (await host.join_code(contest.id)).join_code
        beside = [
            asyncio.create_task(_projector(url, contest.id, statuses)),
            asyncio.create_task(_stranger(url, statuses, waits)),
        ]

        async def arrive(number: int) -> None:
            await asyncio.sleep(_ARRIVAL_SECONDS * number / _STUDENTS)
            await students[number].join(code, f"Student {number}")

        await asyncio.gather(*map(arrive, range(_STUDENTS)))
        playing = asyncio.gather(*(student.play(_ROUNDS) for student in students))
        await asyncio.sleep(2)
        started = time.perf_counter()
        await host.update_challenge(contest.id, waiting=False)
        await asyncio.sleep(_PLAY_SECONDS)
        closed = time.perf_counter()
        await host.update_challenge(contest.id, closed=True)
        await playing
        won = sum(row.won for row in (await host.report(contest.id)).items)
    for task in beside:
        task.cancel()
    for student in students:
        student.leave()
        for method, path, status in student.sent.elements():
            statuses[status] += 1
            refused[method, re.sub(r"\w{32}", "ID", path)] += status in (429, 503)
    print(f"{won} rounds won; statuses {dict(statuses)}; refused {dict(+refused)}")
    print(f"the other address waited {median(waits):.3f} s, and at most {max(waits):.2f} s")
    print(
        f"the last own row came {max(s.result_at for s in students) - closed:.1f} s after closing"
    )
    verdict("requests refused", statuses[429] + statuses[503], most=0)
    verdict("last board after Start, s", max(s.board_at for s in students) - started, most=3)


async def _projector(url: str, contest_id: str, statuses: Counter[int]) -> None:
    """The standings change all the time, so it reads them whole each second."""
    async with Connection(url, _SCHOOL) as connection:
        while True:
            cursor: str | None = ""
            while cursor is not None:
                path = f"/challenges/{contest_id}/standings?limit=200&cursor={cursor}"
                answer = await connection.send("GET", path)
                statuses[answer.status] += 1
                cursor = json.loads(answer.body).get("next")
            await asyncio.sleep(1)


async def _stranger(url: str, statuses: Counter[int], waits: list[float]) -> None:
    async with Connection(url, _ELSEWHERE) as connection:
        while True:
            asked = time.perf_counter()
            statuses[(await connection.send("POST", "/games")).status] += 1
            waits.append(time.perf_counter() - asked)
            await asyncio.sleep(0.2)


def _own_rows(server: Server) -> None:
    url, games = server.database_url, [Game(Rules(), "BFEB").play("ABCD").play("BFEB")]
    players, asked = seed.new_players(url, 3000), []
    with Client(server.url, token=players[0][1]) as host:
        for count in (30, 3000):
            contest_id = seed.contest(url, players[:count], _ROUNDS, games)
            host.update_challenge(contest_id, closed=True)
            while host.report(contest_id).pending:
                pass
            asked.append((f"{server.url}/challenges/{contest_id}/report", players[1][1]))
    compare_times("an own row, 3,000 entrants / 30", asked[0], asked[1], most=1.5)
