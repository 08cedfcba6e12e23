"""Changes to files that can be shown before they are made."""

import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from difflib import unified_diff
from typing import NamedTuple

from gate.core.storage.files import make_private_dir, state_dir, write_atomically
from gate.hookspecs import GateError, decode


class Entry(NamedTuple):
    """A file, or a symlink with its target in `data`."""

    data: bytes
    mode: int = 0o644
    link: bool = False

    @property
    def executable(self) -> bool:
        return not self.link and bool(self.mode & stat.S_IXUSR)


class Change(NamedTuple):
    path: str
    old: Entry | None
    new: Entry | None


class Plan:
    """The file system as it is going to be. Each step sees the ones before it, and undoing a step leaves no change."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        """What the person should know, whether or not anything changes."""
        self._old: dict[str, Entry | None] = {}
        self._new: dict[str, Entry | None] = {}
        self._disposable: list[str] = []

    def read(self, path: str) -> Entry | None:
        if path not in self._old:
            self._old[path] = _on_disk(path)
        return self._new.get(path, self._old[path])

    def content(self, path: str) -> bytes:
        entry = self.read(path)
        return entry.data if entry and not entry.link else b""

    def write(self, path: str, entry: Entry | None) -> None:
        """Put an entry at a path, or with None remove what is there. A symlink is replaced, not followed."""
        self.read(path)
        self._new.pop(path, None)  # Changes are made in the order of their last mention.
        self._new[path] = entry

    def move(self, source: str, destination: str) -> None:
        self.write(destination, self.read(source))
        self.write(source, None)

    def remove_if_empty(self, directory: str) -> None:
        self._disposable.append(directory)

    def remove_tree(self, directory: str) -> None:
        for parent, _, _ in os.walk(directory, topdown=False):
            self.remove_if_empty(parent)
        for path in files_under(directory):
            self.write(path, None)

    @property
    def changes(self) -> list[Change]:
        return [Change(path, self._old[path], new) for path, new in self._new.items() if new != self._old[path]]

    def diff(self) -> Iterator[str]:
        """Yield a unified diff's lines. It has no context and does not quote moved files: both may hold credentials."""
        changes = self.changes
        moved = {}
        for path, _, new in changes:
            if source := next((each for each in changes if new and each.old == new and each not in moved), None):
                moved[source] = path
                yield from (f"rename from {source.path}", f"rename to {path}")
        for change in changes:
            old, new = None if change in moved else change.old, change.new
            if (old or new) and change.path not in moved.values():
                yield f"--- {change.path if old else os.devnull}"
                yield f"+++ {change.path if new else os.devnull}"
                yield from list(unified_diff(_lines(old), _lines(new), n=0, lineterm=""))[2:]

    def apply(self) -> None:
        """Make the changes. Removals come last, so a failure part-way loses nothing."""
        changes = self.changes
        for path, old, _ in changes:
            if _on_disk(path) != old:
                raise GateError(f"{path} has just been changed by something else. Run the command again.")
        for path, _, new in changes:
            if new:
                _put(path, new)
        for path, _, new in changes:
            if not new:
                os.unlink(path)
        for directory in self._disposable:
            with suppress(OSError):
                os.rmdir(directory)


def files_under(directory: str) -> Iterator[str]:
    """Yield the files and symlinks in a tree."""
    for parent, directories, files in os.walk(directory):
        paths = (os.path.join(parent, name) for name in sorted(directories + files))
        yield from (path for path in paths if os.path.islink(path) or os.path.isfile(path))


def _on_disk(path: str) -> Entry | None:
    if os.path.islink(path):
        return Entry(os.fsencode(os.readlink(path)), link=True)
    if not os.path.exists(path):
        return None
    if not os.path.isfile(path):
        raise GateError(f"{path} is not a file. Move it away, then run the command again.")
    with open(path, "rb") as file:
        return Entry(file.read(), stat.S_IMODE(os.fstat(file.fileno()).st_mode))


def _put(path: str, entry: Entry) -> None:
    if path.startswith(state_dir()):
        make_private_dir(os.path.dirname(path))
    else:  # Others may share the repository, and its hooks.
        os.makedirs(os.path.dirname(path), exist_ok=True)
    if entry.link:
        with suppress(FileNotFoundError):
            os.unlink(path)
        os.symlink(entry.data, path)
        return
    if os.path.islink(path):
        os.unlink(path)
    write_atomically(path, entry.data, entry.mode)
    os.chmod(path, entry.mode)  # whatever the umask


def _lines(entry: Entry | None) -> list[str]:
    if entry is None:
        return []
    text = decode(entry.data)
    return [f"(a symlink to {text})"] if entry.link else ["(binary)"] if "\0" in text else text.splitlines()
