"""Guesses from 4,000 connections that ignore `Retry-After`, and how `/health` fares meanwhile."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import httpx

from bench import seed
from bench.load import wrk
from mastermind_api.server.worker import tune_process
from tests.harness.server import SERVE, Server


def run(folder: Path) -> None:
    tune_process()  # For its limit on open files.
    with Server(f"sqlite:///{folder}/games.db", command=SERVE) as server:
        for _ in range(3):
            print(_crowd(server), flush=True)
            time.sleep(3)  # For the queues to empty.


def _crowd(server: Server) -> str:
    games, waits = seed.fresh_games(server.database_url), []
    with ThreadPoolExecutor() as thread, httpx.Client(timeout=30, trust_env=False) as probe:
        probe.get(f"{server.url}/health")
        crowd = thread.submit(wrk, server.url, "guess", games, connections=4000)
        while not crowd.done():
            started = time.perf_counter()
            probe.get(f"{server.url}/health").raise_for_status()
            waits.append(time.perf_counter() - started)
            time.sleep(0.1)
    stored = "{:.0f} stored a second, p99 {:.0f} ms, {} refused".format(*crowd.result())
    return f"{stored}; /health: median {median(waits) * 1000:.0f} ms, slowest {max(waits):.1f} s"
