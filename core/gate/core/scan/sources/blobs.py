"""Turning raw diffs into changes, reading each blob once and in the order in which it is needed."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib import import_module

from gate.core.git.formats import (
    DELETED_MODE,
    SUBMODULE_MODE,
    SYMLINK_MODE,
    WITHOUT_BLOB,
    Entry,
    parse_raw_diff,
    parse_texts,
)
from gate.core.git.objects import Objects
from gate.core.git.process import Git
from gate.core.git.repository import Repository
from gate.core.scan.content import Content, read, size_of
from gate.core.scan.shelf import Shelf
from gate.core.scan.units import FileChange, Job, Kind, Status, Unit

type Diffs = Sequence[tuple[str | None, list[Entry]]]
_MEMORY_BYTES = 48 << 20
"""How much is kept for one commit, and again for the commits to come. Past that, blobs are read again when needed."""
_SMALL_BYTES = 8 << 10
_KINDS: dict[str, Kind] = {SYMLINK_MODE: "symlink", SUBMODULE_MODE: "submodule"}


def entries_of(diff: Git) -> dict[str, list[Entry]]:
    """Wait for a raw diff. The scanner is needed next, and importing it takes as long as git does on a small one."""
    import_module("gate.core.scan.scanner")
    return parse_raw_diff(diff.output())


def read_units(repository: Repository, diffs: Diffs, ref: str | None = None) -> Iterator[Unit]:
    """Return a unit for each commit id (or None) and its entries. git starts on them at once."""
    wanted: list[str] = []
    for commit, entries in diffs:
        if commit:
            wanted.append(commit)
        for entry in entries:
            wanted += entry.blobs
    objects = Objects(repository)
    return _units(objects, _Supply(objects, wanted).take, diffs, ref)


def _units(objects: Objects, take: Callable[[str], Content], diffs: Diffs, ref: str | None) -> Iterator[Unit]:
    with objects:
        for commit, entries in diffs:
            texts = parse_texts(read(take(commit)), "message") if commit else ()
            changes, held, shelf = [], 0, None
            for path, mode, blobs, existed in entries:
                versions = list(map(take, blobs))
                if held > _MEMORY_BYTES:
                    shelf = shelf or Shelf(memory_bytes=0)
                    versions = [_put_away(objects, shelf, *each) for each in zip(blobs, versions, strict=True)]
                new = b"" if mode in WITHOUT_BLOB else versions.pop()
                held += size_of(new) + (size_of(versions[0]) if versions else 0)
                status: Status = "deleted" if mode == DELETED_MODE else "modified" if existed else "added"
                changes.append(FileChange(path, new, versions, status, _KINDS.get(mode, "file")))
            if len(changes) > 1:
                _mark_moves(entries, changes)
            yield Unit(commit, texts, changes, ref)


def _put_away(objects: Objects, shelf: Shelf, blob: str, content: Content) -> Content:
    """Asking git again for a small blob takes several times as long as scanning it."""
    if isinstance(content, bytes) and len(content) <= _SMALL_BYTES:
        with suppress(OSError):
            return shelf.keep((content,))
    return objects.stored(blob, size_of(content))


class _Supply:
    """Hands out objects in a known order. One that is wanted again is kept until then, as far as memory allows."""

    def __init__(self, objects: Objects, wanted: list[str]) -> None:
        self._objects = objects
        self._uses = Counter(wanted)
        self._stream = objects.stream(list(self._uses))
        self._kept: dict[str, Content] = {}
        self._kept_bytes = 0

    def take(self, object_id: str) -> Content:
        self._uses[object_id] = left = self._uses[object_id] - 1
        if (content := self._kept.get(object_id)) is None:
            content = next(self._stream)
            if left:
                full = self._kept_bytes > _MEMORY_BYTES
                kept = self._kept[object_id] = self._objects.stored(object_id, size_of(content)) if full else content
                self._kept_bytes += len(kept) if type(kept) is bytes else 0
        elif not left:
            del self._kept[object_id]
            self._kept_bytes -= len(content) if type(content) is bytes else 0
        return content


def _mark_moves(entries: list[Entry], changes: list[FileChange]) -> None:
    """Give a file that has another's former content that content as its own previous version."""
    former = {blob for entry in entries for blob in entry.old_blobs}
    for entry, change in zip(entries, changes, strict=True):
        if entry.mode not in WITHOUT_BLOB and entry.blobs[-1] in former:
            change.old = [change.new]


def job_of_entries(repository: Repository, entries: list[Entry], ref: str | None = None) -> Job:
    """Return the job for changes that are not a commit's."""
    return Job(1, lambda: read_units(repository, [(None, entries)], ref))
