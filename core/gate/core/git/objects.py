"""Reading objects with `git cat-file --batch`."""

import io
import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import IO, Self

from gate.core.git.process import NEVER_PROMPT, Git, GitError
from gate.core.git.repository import Repository
from gate.core.scan.content import MAX_IN_MEMORY, Content, Stored

# Reading history in order needs little of git's delta cache, and filling all 96 MiB of it costs more than it saves.
# The rest keeps git's own memory flat on large packs and blobs.
READING_CONFIG = {
    "core.deltaBaseCacheLimit": "16m",
    "core.bigFileThreshold": "16m",
    "core.packedGitWindowSize": "32m",
    "core.packedGitLimit": "128m",
}


class Objects:
    """Reads a repository's objects, one by one or as a stream. Leaving the `with` block ends its git processes."""

    def __init__(self, repository: Repository) -> None:
        self._repository = repository
        self._processes = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._processes.close()
        vars(self).pop("_server", None)

    def read(self, object_id: str) -> tuple[str, Content]:
        """Return an object's type and content."""
        self._server.send(f"{object_id}\n".encode())
        return self._next(self._server, object_id)

    def stream(self, object_ids: list[str]) -> Iterator[Content]:
        """Return the objects' contents in order. git starts at once, and reads ahead."""
        self._fetch_missing(object_ids)
        git = self._kept(self._start("--batch", "--buffer", stdin="\n".join([*object_ids, ""]).encode()))
        return (self._next(git, object_id)[1] for object_id in object_ids)

    def stored(self, object_id: str, size: int) -> Stored:
        """Return a blob that takes no memory until it is read again."""

        @contextmanager
        def open_blob() -> Iterator[IO[bytes]]:
            if size <= MAX_IN_MEMORY and isinstance(data := self.read(object_id)[1], bytes):
                yield io.BytesIO(data)
                return
            with self._start("blob", object_id) as git:
                yield git.stdout
                if not git.stdout.read(1):  # A reader that got to the end must hear if the end came early.
                    git.finish()

        return Stored(size, open_blob)

    @cached_property
    def _server(self) -> Git:
        return self._kept(self._start("--batch", stdin=None))

    def _kept(self, git: Git) -> Git:
        git.let_run_ahead()
        self._processes.callback(git.close)  # `enter_context` would import `inspect`, which a hook can feel.
        return git

    def _start(self, *args: str, stdin: bytes | None = b"") -> Git:
        return self._repository.start("cat-file", *args, stdin=stdin, config=READING_CONFIG, env=NEVER_PROMPT)

    def _next(self, git: Git, object_id: str) -> tuple[str, Content]:
        output = git.stdout
        header = output.readline().split()
        if len(header) == 2:
            raise GitError(f"object {object_id} is missing from this repository. Run: git fsck")
        if len(header) == 3:
            size = int(header[2])
            content: Content
            if size <= MAX_IN_MEMORY:
                content = output.read(size)
            else:
                content = self.stored(object_id, size)
                for left in range(size, 0, -MAX_IN_MEMORY):
                    output.read(min(left, MAX_IN_MEMORY))
            if output.read(1) == b"\n":
                return header[1].decode(), content
        git.finish()
        raise GitError(f"git cat-file stopped before the end of object {object_id}.")

    def _fetch_missing(self, object_ids: Iterable[str]) -> None:
        """In a partial clone, get in one request what git would otherwise fetch one object at a time."""
        promisors = [
            key.removeprefix("remote.").removesuffix(".promisor")
            for key, values in self._repository.config.items()
            if key.startswith("remote.") and key.endswith(".promisor") and values[-1] == "true"
        ]
        if not promisors:
            return
        missing = set(map(os.fsencode, object_ids))
        with self._start("--batch-all-objects", "--unordered", "--buffer", "--batch-check=%(objectname)") as present:
            missing.difference_update(map(bytes.strip, present.stdout))
        if missing:
            options = ("--no-tags", "--no-write-fetch-head", "--no-auto-gc", "--recurse-submodules=no")
            self._repository.start(
                *("fetch", *options, "--filter=blob:none", "--stdin", "--", promisors[0]),
                stdin=b"\n".join([*missing, b""]),
                config={"fetch.negotiationAlgorithm": "noop"},
                env=NEVER_PROMPT,
                detached=True,
            ).output()
