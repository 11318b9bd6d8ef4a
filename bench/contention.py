"""What guesses keep of their rate with streams open, or the solver saturated."""

import random
import socket
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from bench import seed
from bench.load import Result, compare, peak_megabytes, verdict, wrk
from bench.throughput import guesses
from mastermind_api.client import Client
from mastermind_api.server.worker import tune_process
from tests.harness.server import SERVE, Server

STREAMS = 1000


def run(folder: Path) -> None:
    tune_process()  # For its limit on open files.
    url, statuses = f"sqlite:///{folder}/games.db", Counter[int]()
    with Server(url, command=SERVE) as server, Client(server.url) as client:
        client.solve()

        def with_streams() -> Result:
            games = seed.fresh_games(url)
            # Spread over the games that wrk plays, so many see guesses and end during the run.
            with _streams(server, [line.strip() for line in games[::10][:STREAMS]]):
                return wrk(server.url, "guess", games)

        def with_solver() -> Result:
            games = seed.fresh_games(url)
            with _heavy_requests(server, statuses):
                return wrk(server.url, "guess", games)

        subjects: dict[str, Callable[[], Result]] = {
            "alone": guesses(server),
            "with 1,000 streams": with_streams,
            "with the solver saturated": with_solver,
        }
        alone, streaming, solving = compare(subjects).values()
        verdict("with streams / alone", streaming.rate / alone.rate, least=0.8)
        verdict("with the solver saturated / alone", solving.rate / alone.rate, least=0.5)
        print(f"solver statuses {dict(statuses)}")
        print(f"peak MB of the worker {peak_megabytes(server.process.pid):.0f}")
        with Server(url) as other:
            verdict(
                "slowest of 50 events from another server, s",
                _slowest_event(client, other),
                most=0.5,
            )
        with _streams(server, [line.strip() for line in seed.fresh_games(url)[:STREAMS]]):
            started = time.perf_counter()
            server.stop()
            verdict("stop with 1,000 streams open, s", time.perf_counter() - started, most=2)


@contextmanager
def _streams(server: Server, game_ids: list[str]) -> Iterator[None]:
    with ExitStack() as opened:
        for game_id in game_ids:
            stream = socket.create_connection(("127.0.0.1", httpx.URL(server.url).port or 80))
            opened.enter_context(stream)
            stream.sendall(f"GET /games/{game_id}/events HTTP/1.1\r\nHost: bench\r\n\r\n".encode())
            if not stream.recv(4096).startswith(b"HTTP/1.1 200"):
                raise RuntimeError("A stream was refused.")
        yield
    time.sleep(1)


@contextmanager
def _heavy_requests(server: Server, statuses: Counter[int]) -> Iterator[None]:
    """More clients than the queue holds, each asking for new positions on the largest board."""
    done = threading.Event()

    def ask() -> None:
        while not done.is_set():
            first = {"guess": "".join(random.choices("ABCDEFGH", k=8)), "exact": 1, "misplaced": 2}
            body = {"code_size": 8, "nb_colors": 8, "history": [first]}
            status = http.post("/solve", json=body).status_code
            statuses[status] += 1
            done.wait(0.5 if status == 503 else 0)

    with httpx.Client(base_url=server.url, timeout=60) as http:
        threads = [threading.Thread(target=ask) for _ in range(40)]
        for thread in threads:
            thread.start()
        time.sleep(0.5)
        yield
        done.set()
        for thread in threads:
            thread.join()


def _slowest_event(client: Client, other: Server) -> float:
    game, delays = client.create_game(code=seed.CODE), []
    with httpx.stream("GET", f"{other.url}/watch/{game.watch_id}/events") as stream:
        events = (line for line in stream.iter_lines() if line.startswith("data:"))
        next(events)
        for _ in range(50):
            started = time.perf_counter()
            client.guess(game.id, "AAAA")
            next(events)
            delays.append(time.perf_counter() - started)
    return max(delays)
