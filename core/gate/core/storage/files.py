"""Where gate keeps things, and how it writes them so that no reader sees half a file."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress


def _base(variable: str, default: str) -> str:
    value = os.environ.get(variable, "")
    # The XDG specification has relative values ignored. They would also point into the scanned repository.
    return os.path.join(value if os.path.isabs(value) else os.path.expanduser(default), "gate")


def config_dir() -> str:
    return _base("XDG_CONFIG_HOME", "~/.config")


def state_dir() -> str:
    return _base("XDG_STATE_HOME", "~/.local/state")


def cache_dir() -> str:
    return _base("XDG_CACHE_HOME", "~/.cache")


def read_if_present(path: str) -> bytes | None:
    try:
        with open(path, "rb") as file:
            return file.read()
    except FileNotFoundError, NotADirectoryError:
        return None


def make_private_dir(path: str) -> None:
    """Create a directory, and any missing parent, for this user alone."""
    if not os.path.isdir(path):
        make_private_dir(os.path.dirname(path))
        with suppress(FileExistsError):
            os.mkdir(path, 0o700)


def write_atomically(path: str, data: bytes, mode: int = 0o600, *, durable: bool = True) -> None:
    """Replace a file in one step. A symlink, as dotfile managers make, is written through."""
    path = os.path.realpath(path)
    make_private_dir(os.path.dirname(path))
    temporary = f"{path}.{os.urandom(6).hex()}.tmp"
    try:
        with open(os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            file.write(data)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        os.replace(temporary, path)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(temporary)


@contextmanager
def locked(path: str) -> Iterator[None]:
    """Hold an exclusive lock that stands for `path`. The kernel releases it if the process dies."""
    make_private_dir(os.path.dirname(path))
    descriptor = os.open(f"{path}.lock", os.O_RDWR | os.O_CREAT, 0o600)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)
