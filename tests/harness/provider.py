"""A provider of language models on loopback, with OpenAI's chat API and all its faults."""

import json
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from mastermind_core import Rules, Turn
from mastermind_core.solver import suggest

_SCORE = re.compile(r"([A-F]{4}) scored (\d) exact, (\d) misplaced")


class Provider(ThreadingHTTPServer):
    """A model plays the strategy of its name, perfectly. `faults` says what a request gets instead.

    Its keys count the requests from 1. A fault is a status, "null", "silence", "full context",
    or the `finish_reason` of a reply that ends in a wrong guess.
    """

    def __init__(self, faults: dict[int, int | str]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.faults, self.conversations = faults, list[str]()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.lock, self.is_over = threading.Lock(), threading.Event()


class _Handler(BaseHTTPRequestHandler):
    server: Provider

    def do_POST(self) -> None:
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        told = "\n".join(one["content"] for one in asked["messages"] if one["role"] == "user")
        turns = [Turn(guess, int(a), int(b)) for guess, a, b in _SCORE.findall(told)]
        with self.server.lock:
            self.server.conversations.append(told)
            fault = self.server.faults.get(len(self.server.conversations))
            guess = suggest(Rules(), turns, asked["model"]).guess
        if fault == "silence":
            self.server.is_over.wait()
        elif isinstance(fault, int):
            self._send(fault, {"error": {"message": "A fault.", "type": "fault"}})
        elif fault == "full context":
            self._send(400, {"error": {"message": "Too long.", "code": "context_length_exceeded"}})
        else:
            said = {None: f"Hm.\n```\n{guess}\n```", "null": None}.get(fault, "GUESS: AAAA")
            message = {"role": "assistant", "content": said}
            reason = "stop" if fault in (None, "null") else fault
            choice = {"index": 0, "message": message, "finish_reason": reason}
            self._send(200, {"id": "1", "model": asked["model"], "choices": [choice]})

    def _send(self, status: int, body: object) -> None:
        with suppress(ConnectionError):  # A test may have killed the caller.
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def providing(faults: dict[int, int | str] | None = None) -> Iterator[Provider]:
    with Provider(faults or {}) as provider:
        threading.Thread(target=provider.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield provider
        finally:
            provider.is_over.set()
            provider.shutdown()
