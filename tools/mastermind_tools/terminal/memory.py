"""What is kept between runs, for each server, in the user's configuration folder."""

import tempfile
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from typer import get_app_dir

from mastermind_tools.files import set_aside

Kept = Literal["token", "earlier-token", "game"]


class Memory:
    def __init__(self, address: str) -> None:
        self._folder, self._name = Path(get_app_dir("mastermind")), quote(address, safe="")

    def recall(self, what: Kept) -> str | None:
        try:
            return self._path(what).read_text("ascii", errors="ignore").strip() or None
        except OSError:
            return None

    def keep(self, what: Kept, secret: str) -> None:
        """A temporary file is readable only by its owner, and replaces the old one whole."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile("w", dir=self._folder, delete=False) as file:
            file.write(f"{secret}\n")
        if what == "earlier-token" and self.recall(what) not in (None, secret):
            set_aside(self._path(what))
        Path(file.name).replace(self._path(what))

    def _path(self, what: Kept) -> Path:
        return self._folder / f"{self._name}.{what}"
