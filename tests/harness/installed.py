"""Uses an installed `mastermind` command, and so each data file that the package must ship."""

import contextlib
import subprocess
import sys
import tempfile

from mastermind_api.client import Client
from tests.harness.server import Server, answers

PAGES = ("/", "/static/main.js", "/docs", "/openapi.json", "/metrics")

command = sys.argv[1]
with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    with (
        Server("sqlite:///games.db", command=[command, "serve"]) as server,
        Client(server.url) as client,
    ):
        game = client.create_game(code="AABC")
        stream = client.events(game.id)
        assert next(stream).status == "in_progress"
        assert client.guess(game.id, client.hint(game.id).guess).status == "won"
        assert [seen.status for seen in stream][-1] == "won"
        assert client.solve([("AABC", 4, 0)]).remaining == 1  # A body that FastAPI reads.
        assert all(answers(server.url + path) for path in PAGES)
    said = subprocess.check_output([command, "play", "--nb-colors", "1"], input="AAAA\n", text=True)
    assert "Congrats" in said
print("The installed package serves and plays.")
