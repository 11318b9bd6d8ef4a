"""Sixty bots behind one address play a contest, with the server's and the client's defaults."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import product
from pathlib import Path

import httpx

from bench.load import verdict
from mastermind_api.client import Client, ClientError
from mastermind_core import score_guess
from tests.harness.server import SERVE, Server

BOTS, ROUNDS = 60, 20
_SCHOOL = {"X-Forwarded-For": "203.0.113.1"}  # As a proxy on loopback would say.
_CODES = ["".join(pegs) for pegs in product("ABCDEF", repeat=4)]


class _FromSchool(httpx.HTTPTransport):
    def __init__(self, statuses: list[int]) -> None:
        super().__init__(verify=False)  # Loading certificates would take longer than the play.
        self._statuses = statuses

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        request.headers.update(_SCHOOL)
        response = super().handle_request(request)
        self._statuses.append(response.status_code)
        return response


def run(folder: Path) -> None:
    statuses, page_loads = list[int](), Counter[int]()
    with (
        Server(f"sqlite:///{folder}/games.db", command=SERVE) as server,
        Client(server.url) as host,
        httpx.Client(headers=_SCHOOL, trust_env=False) as browser,
        ThreadPoolExecutor(BOTS) as threads,
    ):
        host.register("Teacher")
        contest = host.create_challenge(rounds=ROUNDS, max_attempts=10, same_codes=False).id
        started = time.perf_counter()
        bots = [threads.submit(_play, server.url, contest, statuses) for _ in range(BOTS)]
        while not all(bot.done() for bot in bots):
            page_loads[browser.get(server.url).status_code] += 1
            time.sleep(0.2)
        seconds = time.perf_counter() - started
        finished = sum(row.won == ROUNDS for row in host.standings(contest, limit=BOTS).items)
    print(f"{seconds:.0f} s; the bots' statuses {dict(Counter(statuses))}")
    print(f"the slowest guess took {max(bot.result() for bot in bots):.0f} s")
    verdict(f"bots that won all {ROUNDS} rounds", finished, least=BOTS)
    refused = page_loads.total() - page_loads[200]
    verdict(f"refused of {page_loads.total()} loads of the page", refused, most=0)


def _play(url: str, contest: str, statuses: list[int]) -> float:
    """Gives the seconds that its slowest guess took."""
    slowest = 0.0
    with Client(url, transport=_FromSchool(statuses)) as client, suppress(ClientError):
        client.register("Bot")
        for round in range(1, ROUNDS + 1):
            game, codes, status = client.join(contest, round=round), _CODES, "in_progress"
            while status == "in_progress":
                started = time.perf_counter()
                turn = client.guess(game.id, codes[0])
                slowest, status = max(slowest, time.perf_counter() - started), turn.status
                score = (turn.exact, turn.misplaced)
                codes = [code for code in codes if score_guess(code, turn.guess) == score]
    return slowest
