"""When each hook last ran, kept as the time of an empty file."""

import os
from contextlib import suppress

from gate.core.storage.cache import short_hash
from gate.core.storage.files import make_private_dir, state_dir

_VERSION = 1


def record(hook: str, directory: str | None = None) -> None:
    """Note that a hook is running: an agent's, or git's in a directory. Failing to changes no verdict."""
    with suppress(OSError):
        make_private_dir(os.path.dirname(path := _path(hook, directory)))
        os.close(os.open(path, os.O_WRONLY | os.O_CREAT, 0o600))
        os.utime(path)


def last(hook: str, directory: str | None = None) -> float:
    """Return when a hook last ran, or 0 if it never has."""
    try:
        return os.stat(_path(hook, directory)).st_mtime
    except OSError:
        return 0


def _path(hook: str, directory: str | None) -> str:
    name = f"{hook}-{short_hash(os.path.realpath(directory))}" if directory else hook
    return os.path.join(state_dir(), f"fired-v{_VERSION}", name)
