import re
import shutil

import pytest
from fastapi import FastAPI
from starlette.testclient import TestClient

from mastermind_api.page import _FOLDER, add_page
from tests.helpers import problem

SCRIPT = "/static/lib/patch.js"


@pytest.mark.parametrize(
    ("header", "encoding"),
    [
        *((header, "gzip") for header in ("gzip, br", "br;q=1, GZIP; Q=0.5", "*", "gzip, *;q=0")),
        *((header, None) for header in ("identity, br", "gzip;q=0", "gzip; q=0.000, *", "*;q=0")),
    ],
)
def test_a_file_is_compressed_only_for_a_client_that_accepts_it(local, header, encoding):
    accepted = {"Accept-Encoding": header}
    reply = local.get(SCRIPT, headers=accepted)
    assert reply.content == (_FOLDER / SCRIPT[1:]).read_bytes()
    assert reply.headers.get("content-encoding") == encoding
    assert "Accept-Encoding" in reply.headers["vary"]
    assert reply.headers["x-content-type-options"] == "nosniff"
    assert local.head(SCRIPT, headers=accepted).headers == reply.headers


def test_a_browser_asks_again_and_is_sent_only_a_file_that_changed(local):
    tag, other = (local.get(path).headers["etag"] for path in (SCRIPT, "/static/main.js"))
    for known in (tag, tag.removeprefix("W/"), f"{other}, {tag}"):  # As proxies pass it on.
        reply = local.get(SCRIPT, headers={"If-None-Match": known})
        assert (reply.status_code, reply.content) == (304, b"")
        assert (reply.headers["etag"], reply.headers["cache-control"]) == (tag, "no-cache")
    assert local.get(SCRIPT, headers={"If-None-Match": other}).status_code == 200


@pytest.mark.parametrize("name", ["missing.js", "lib", "%2e%2e/__init__.py", "main.js%00"])
def test_nothing_but_the_pages_files_is_served(local, name):
    problem(local.get(f"/static/{name}"), 404, "not-found", "nothing at this path")


def test_a_file_can_only_be_read(local):
    reply = local.post(SCRIPT)
    assert (reply.status_code, reply.headers["allow"]) == (405, "GET, HEAD")


def test_a_browser_checks_the_files_of_the_docs_again_after_an_upgrade(local):
    for path in re.findall(r'(?:src|href)="([^"]+)"', local.get("/docs").text):
        assert local.get(path).headers["cache-control"] == "no-cache"


def test_one_file_adds_a_language_and_what_it_lacks_is_in_english(tmp_path, monkeypatch):
    folder = shutil.copytree(_FOLDER, tmp_path / "page")
    begun = '{"menu": {"duel": "Pojedynek", "daily": ""}}'
    (folder / "static/languages/pl.json").write_text(begun, encoding="utf-8-sig")
    monkeypatch.setattr("mastermind_api.page._FOLDER", folder)
    add_page(app := FastAPI())
    client = TestClient(app)
    assert 'data-languages="ar de en es fr pl zh-Hans"' in client.get("/").text
    words = client.get("/static/languages/pl.json").json()
    shown = [words["menu"][key] for key in ("duel", "daily", "join")]
    assert shown == ["Pojedynek", "Daily", "Join"]
