"""Files that cannot be made again are set aside, never overwritten."""

from contextlib import suppress
from itertools import count
from pathlib import Path


def set_aside(path: Path) -> Path:
    """Renames `FILE` to `FILE.1`, or the next free number, and gives the new path."""
    for number in count(1):
        kept = path.with_name(f"{path.name}.{number}")
        with suppress(FileExistsError):
            kept.touch(exist_ok=False)  # Claims the name, as a rename alone would overwrite.
            break
    return path.replace(kept)
