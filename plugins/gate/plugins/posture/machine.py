"""The only way in which this plugin looks at anything: it reads regular files and variables."""

import os
from collections.abc import Mapping
from functools import cached_property

from gate.hookspecs import decode

_LARGEST_FILE = 64 << 20


class Machine:
    """Paths are `/from/the/root`, `~/from/home`, `$VARIABLE/from/there` or `from/the/repository`."""

    def __init__(self, root: str, directory: str, env: Mapping[str, str]) -> None:
        self.env = {name: value for name, value in env.items() if value}
        self._root = root
        self._home = self.env.get("HOME") or os.path.expanduser("~")
        self.top = _top_of(directory)
        self.unread: list[str] = []
        """The files that are there, but could not be read."""

    def locate(self, path: str) -> str:
        """Return the real place, or nothing if the path starts with a variable that is not set."""
        first, _, rest = path.partition("/")
        if first.startswith("$"):
            base = self.env.get(first[1:], "")
            return os.path.join(base, rest) if base and rest else base
        if first in ("", "~"):
            return os.path.join(self._home if first else self._root, rest)
        return os.path.join(self._common_dir, rest) if first == ".git" else os.path.join(self.top, path)

    @cached_property
    def _common_dir(self) -> str:
        """In a linked worktree or a submodule, `.git` is a file that says where the repository is."""
        pointer = self.read("./.git").strip().removeprefix("gitdir: ") or ".git"
        return os.path.join(self.top, pointer, self._text(os.path.join(self.top, pointer, "commondir"), ".git").strip())

    def has(self, path: str) -> bool:
        return os.path.exists(self.locate(path))

    def files_in(self, path: str) -> list[str]:
        try:
            return [f"{path}/{name}" for name in sorted(os.listdir(self.locate(path)))]
        except PermissionError:
            self.unread.append(path)
        except OSError:
            pass
        return []

    def read(self, path: str) -> str:
        """Return a file's text. A socket or a pipe is never opened."""
        return self._text(self.locate(path), path)

    def _text(self, place: str, path: str) -> str:
        if not os.path.isfile(place):
            return ""
        try:
            with open(place, "rb") as file:
                if len(data := file.read(_LARGEST_FILE)) < _LARGEST_FILE:
                    return decode(data)
        except OSError:
            pass
        self.unread.append(path)
        return ""


def _top_of(directory: str) -> str:
    path = directory
    while not os.path.exists(os.path.join(path, ".git")):
        if path == (path := os.path.dirname(path)):
            return directory
    return path
