"""A file that appears whole and on disk, or not at all."""

import errno
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mastermind_api.db.sqlite import PRIVATE

_UNSUPPORTED = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOTTY, errno.EINVAL, errno.ENOSYS)


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """A file that only its owner can read. It becomes `target` if the block ends well."""
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=target.parent) as folder:
        draft = Path(folder, "draft")
        draft.touch(PRIVATE)
        yield draft
        _sync(draft, os.O_RDWR)
        target.touch(exist_ok=False)  # Fails if the name is taken. A rename would overwrite it.
        draft.replace(target)
        if os.name == "posix":
            _sync(target.parent, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":  # There, fsync does not flush the drive's cache.
            import fcntl

            try:
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            except OSError as error:  # On a network share, fsync is all that can be had.
                if error.errno not in _UNSUPPORTED:
                    raise
    finally:
        os.close(descriptor)
