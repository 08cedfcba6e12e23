"""Files that stand for other files: archives and Git LFS pointers."""

import os
import re
from collections.abc import Iterator

from gate.core.git.repository import Repository
from gate.core.scan.content import Content, Stored, on_disk, read, size_of
from gate.core.scan.shelf import Shelf
from gate.core.scan.units import MEMBER_SEPARATOR, FileChange, Status
from gate.hookspecs import Finding
lazy from gate.core.scan.archives import Unpacker, UnreadableError, content_digest

MAX_DEPTH = 6
_LFS_POINTER = b"version https://git-lfs"
_SIGNATURES = {
    b"PK\x03\x04": "zip",
    b"\x1f\x8b\x08": "gzip",
    b"\xfd7zXZ\0": "xz",
    b"7z\xbc\xaf\x27\x1c": "7z",
    b"Rar!\x1a\x07": "rar",
    b"\x28\xb5\x2f\xfd": "zstd",
    **{b"BZh%d1AY&SY" % level: "bzip2" for level in range(1, 10)},
    _LFS_POINTER: "lfs",
}
_PREFIXES = tuple(_SIGNATURES)
_TAR_MAGIC = (b"ustar\0", b"ustar  \0")
_HEAD_BYTES = 1024
_ZIP_AFTER_SCRIPT = b"\nPK\x03\x04"
_LONGEST_LAUNCHER_BYTES = 32 << 10
_REMEMBERED_BYTES = 32 << 20
_REMEMBERED_FILES = 16


def format_of(content: Content) -> str | None:
    """Tell a container by its first bytes, whatever it is called."""
    head = content if isinstance(content, bytes) else read(content, _HEAD_BYTES)
    if head.startswith(_PREFIXES):
        return next(name for prefix, name in _SIGNATURES.items() if head.startswith(prefix))
    if head.startswith(b"#!") and _ZIP_AFTER_SCRIPT in read(content, _LONGEST_LAUNCHER_BYTES):
        return "zip"  # A zipapp, a pex or an executable jar.
    return "tar" if head.startswith(_TAR_MAGIC, 257) else None


class Containers:
    """Opens containers. It remembers the last few, because one commit's old version is its neighbour's new one."""

    def __init__(self, repository: Repository | None) -> None:
        self._repository = repository
        self._recent: dict[tuple[str, Content], _Opened] = {}

    def open(self, change: FileChange, shelf: Shelf) -> tuple[list[FileChange], list[Finding]]:
        """Return a change for each new or changed file inside, at any depth, and findings for what cannot be read."""
        opened = self._open(change.path, change.new, shelf)
        previous: dict[str, list[Content]] = {}
        for old in change.old:
            for path, content in self._open(change.path, old, shelf).members:
                previous.setdefault(path, []).append(content)
        members = []
        for path, content in opened.members:
            if content not in (versions := previous.get(path, ())):
                status: Status = "modified" if versions or path == change.path else "added"
                members.append(FileChange(path, content, versions, status, container=change.path))
        return members, opened.findings

    def _open(self, path: str, content: Content, shelf: Shelf) -> _Opened:
        opened = self._recent.pop((path, content), None) or _Opened(self._repository, path, content, shelf)
        self._recent[path, content] = opened
        while sum(each.size for each in self._recent.values()) > _REMEMBERED_BYTES:
            del self._recent[next(iter(self._recent))]
        return opened


class _Opened:
    """Everything in one file, as far as one set of limits allows."""

    def __init__(self, repository: Repository | None, path: str, content: Content, shelf: Shelf) -> None:
        self._repository = repository
        self._unpacker = Unpacker(shelf)
        self.members: list[tuple[str, Content]] = []
        self.findings: list[Finding] = []
        if kind := format_of(content):
            self._walk(kind, path, content, 0)
        self.size = max(size_of(content) + self._unpacker.expanded, _REMEMBERED_BYTES // _REMEMBERED_FILES)

    def _walk(self, kind: str, path: str, content: Content, depth: int) -> None:
        try:
            if depth >= MAX_DEPTH:
                raise UnreadableError(f"archives are nested more than {MAX_DEPTH} deep")
            for member_path, member in self._members(kind, path, content):
                inner = format_of(member)
                if inner == "tar" and kind not in ("zip", "tar"):  # A .tar.gz is one archive to its users.
                    member_path = path
                else:
                    self.members.append((member_path, member))
                if inner:
                    self._walk(inner, member_path, member, depth + 1)
        except UnreadableError as error:
            message = f"This archive could not be read to its end: {error}."
            fix = "Check what it holds yourself, or commit it unpacked."
            finding = Finding(
                "unreadable-archive", message, path, value=content_digest(content), guessable=False, fix=fix
            )
            self.findings.append(finding)

    def _members(self, kind: str, path: str, content: Content) -> Iterator[tuple[str, Content]]:
        if kind != "lfs":
            for name, member in self._unpacker.unpack(kind, path, content):
                yield f"{path}{MEMBER_SEPARATOR}{name}", member
        elif stored := _lfs_content(self._repository, content):
            yield path, stored


def _lfs_content(repository: Repository | None, pointer: Content) -> Stored | None:
    """Return what a pointer stands for. Content that is not on this machine cannot be pushed from it."""
    found = re.search(rb"\noid sha256:([0-9a-f]{64})", read(pointer, _HEAD_BYTES))
    if not (repository and found):
        return None
    name = found[1].decode()
    storage = os.path.join(repository.common_dir, repository.setting("lfs.storage") or "lfs")
    path = os.path.join(storage, "objects", name[:2], name[2:4], name)
    return on_disk(path) if os.path.exists(path) else None
