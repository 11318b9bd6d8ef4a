"""What differs on Windows and macOS, simulated."""

import asyncio
import errno
import fcntl
import mimetypes
import os
import re
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from mastermind_api.db import drafts
from mastermind_api.page import _FOLDER
from mastermind_api.service import quotas
from tests.harness.server import MASTERMIND


def test_files_keep_their_types_whatever_the_registry_says(shared_app, monkeypatch):
    types = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    types |= {".png": "image/png", ".webmanifest": "application/manifest+json"}
    types |= {".json": "application/json"}
    mimetypes.guess_type("loads.the_systems_table")
    for suffix in types:
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    api, files = shared_app("sqlite"), (_FOLDER / "static").rglob("*.*")
    paths = [f"/{file.relative_to(_FOLDER)}" for file in files]
    for path in paths + re.findall(r'(?:src|href)="([^"]+)"', api.get("/docs").text):
        assert api.get(path).headers["content-type"].startswith(types[path[path.rindex(".") :]])


@pytest.mark.parametrize(("fault", "is_kept"), [(errno.ENOTSUP, True), (errno.EIO, False)])
def test_a_share_that_cannot_flush_its_drive_still_takes_a_backup(
    tmp_path, monkeypatch, fault, is_kept
):
    def refuse(*_):
        raise OSError(fault, os.strerror(fault))

    monkeypatch.setattr(drafts, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", refuse)
    outcome = nullcontext() if is_kept else pytest.raises(OSError, match="Input/output")
    with outcome, drafts.drafting(tmp_path / "backup.db") as draft:
        draft.write_text("games")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["games"] * is_kept


@pytest.mark.parametrize("command", ["play", "solve"])
def test_colors_that_a_pipe_cannot_hold_are_escaped(command):
    said = subprocess.check_output(
        [*MASTERMIND, command, "--colors", "🔴é"],
        input=b"",
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert b"\\U0001f534\xc9" in said


def test_windows_has_room_for_512_sockets_where_it_uses_select(monkeypatch):
    async def limit():
        return quotas.open_file_limit()

    monkeypatch.setattr(quotas, "sys", SimpleNamespace(platform="win32", maxsize=sys.maxsize))
    assert asyncio.run(limit()) == 512
