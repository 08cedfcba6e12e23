"""The repository's own say in how it is judged, and whether a person has approved it."""

import os
from collections.abc import Iterable
from functools import cached_property
lazy from hashlib import sha256

from gate.core.git.repository import Repository
from gate.core.storage.store import JsonStore
from gate.hookspecs import File, GateError

REPOSITORY_CONFIG = ".gate.yaml"
_MAX_FILE_BYTES = 16 << 20


def digest(data: bytes) -> str:
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()


def may_have_file(directory: str, name: str) -> bool:
    """Whether the work tree around a directory might have a file. This spares asking git where its top is."""
    directory = os.path.realpath(directory)
    while not os.path.lexists(os.path.join(directory, name)):
        if directory == "/":
            return False
        directory = os.path.dirname(directory)
    return True


class Policy:
    """Reads policy files from the work tree, or from a revision that a person has named and so vouches for."""

    def __init__(self, repository: Repository | None, revision: str | None = None) -> None:
        self._repository = repository
        self._revision = revision
        self._store = JsonStore("trust", 1)
        self._tree = repository.resolve(f"{revision}^{{tree}}") if repository and revision is not None else None
        if revision is not None and not self._tree:
            raise GateError(f"--config-ref: {revision} is not a revision of this repository. Fetch it first.")
        self.files: dict[str, File] = {}
        """The files read so far, by path."""

    def read(self, path: str) -> File | None:
        """Return a file, by its path from the top of the repository, or None if there is none."""
        if path not in self.files and (file := self._from_revision(path) if self._tree else self._from_work_tree(path)):
            self.files[path] = file
        return self.files.get(path)

    def trusts_line(self, line: bytes) -> bool:
        """Whether this line, which holds an allow comment, was there when the repository was last trusted."""
        return digest(line.strip()) in self._pinned_lines

    def pin(self, lines: Iterable[bytes]) -> None:
        """Trust the files read so far, and these lines, as they are now. Earlier pins lapse."""
        assert self._repository
        with self._store.update() as document:
            document.setdefault("repositories", {})[self._repository.common_dir] = {
                "files": {path: digest(file.data) for path, file in self.files.items()},
                "lines": sorted({digest(line.strip()) for line in lines}),
            }

    def revoke(self) -> None:
        assert self._repository
        with self._store.update() as document:
            document.get("repositories", {}).pop(self._repository.common_dir, None)

    @cached_property
    def _pins(self) -> dict[str, dict[str, str]]:
        repositories = self._store.read().get("repositories", {})
        return repositories.get(self._repository.common_dir, {}) if self._repository else {}

    @cached_property
    def _pinned_lines(self) -> frozenset[str]:
        return frozenset(self._pins.get("lines", ()))

    def _from_revision(self, path: str) -> File | None:
        assert self._repository
        if not (blob := self._repository.resolve(f"{self._tree}:{os.path.normpath(path)}")):
            return None
        return File(f"{self._revision}:{path}", self._repository.git("cat-file", "blob", blob), trusted=True)

    def _from_work_tree(self, path: str) -> File | None:
        top = self._repository.top if self._repository else None
        if not top or not os.path.lexists(os.path.join(top, path)):
            return None
        real = os.path.realpath(os.path.join(top, path))
        if os.path.commonpath((top, real)) != top or not os.path.isfile(real):
            raise GateError(f"{path}: a repository's policy must be a regular file inside that repository.")
        if os.path.getsize(real) > _MAX_FILE_BYTES:
            raise GateError(f"{path}: a policy file may be at most {_MAX_FILE_BYTES >> 20} MiB.")
        with open(real, "rb") as file:
            data = file.read()
        pinned = self._pins.get("files", {}).get(path)
        return File(path, data, trusted=pinned is not None and pinned == digest(data))
