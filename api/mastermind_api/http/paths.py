"""One spelling for each request before it is routed: its prefix, no trailing slash, HEAD as GET."""

from collections.abc import Iterable
from urllib.parse import quote

from starlette.types import Scope


class Paths:
    """Links start with `root_path` if it is set, and otherwise with where the app is mounted."""

    def __init__(self, root_path: str, routes: Iterable[str]) -> None:
        self._root = root_path
        # A proxy may or may not strip the prefix. Where the prefix is also how a route starts,
        # as /games is, the two cannot be told apart, and the proxy must strip it.
        ambiguous = any(f"{route}/".startswith(f"{root_path}/") for route in routes)
        self._optional_prefix = None if ambiguous else f"{root_path}/"

    def normalise(self, scope: Scope) -> str:
        """Changes the scope, and gives the path without any prefix."""
        path: str = scope["path"]
        root = self._root
        if mount := scope.get("root_path", "").rstrip("/"):
            path, root = path.removeprefix(mount), root or quote(mount)
        elif self._optional_prefix and f"{path}/".startswith(self._optional_prefix):
            path = path.removeprefix(root)
        path = path.rstrip("/") or "/"
        scope["root_path"], scope["path"] = root, root + path
        if scope["method"] == "HEAD":
            scope.update(method="GET", is_head=True)
        return path
