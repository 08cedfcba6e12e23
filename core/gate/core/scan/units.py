"""What is handed to plugins: `gate.hookspecs.Commit` and `Change`, which document them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Literal, NamedTuple

from gate.core.scan.content import Content, read
from gate.hookspecs import GateError, Line, Text, decode

type Status = Literal["added", "modified", "deleted"]
type Kind = Literal["file", "symlink", "submodule"]
MEMBER_SEPARATOR = "!/"


class FileChange:
    __slots__ = ("container", "kind", "new", "old", "path", "status")

    def __init__(
        self,
        path: str,
        new: Content,
        old: Sequence[Content] = (),
        status: Status = "added",
        kind: Kind = "file",
        container: str | None = None,
    ) -> None:
        self.path = path
        self.new = new
        self.old = old
        """The versions that the parents have. For a moved file, the content that it had at its old path."""
        self.status = status
        self.kind = kind
        self.container = container
        """For a member of an archive or the content behind an LFS pointer, the path of the file in the repository."""

    def __repr__(self) -> str:
        return f"<Change {self.status}>"

    @property
    def data(self) -> bytes:
        return read(self.new)

    @property
    def text(self) -> str:
        return decode(self.data)

    @property
    def previous_data(self) -> bytes:
        return read(self.old[0]) if self.old else b""

    @property
    def previous_text(self) -> str:
        return decode(self.previous_data)

    def added_lines(self) -> Iterator[Line]:
        if self.status == "deleted" or self.new in self.old:
            return
        known = {line.strip() for old in self.old for line in decode(read(old)).split("\n")}
        lines = self.text.split("\n")
        for number, line in enumerate(lines if lines[-1] else lines[:-1], 1):
            if line.strip() not in known:
                yield Line(number, line.removesuffix("\r"))


class Unit:
    """A commit, or anything else that is scanned as one."""

    __slots__ = ("changes", "id", "ref", "texts")

    def __init__(
        self,
        id: str | None = None,
        texts: Sequence[Text] = (),
        changes: Sequence[FileChange] = (),
        ref: str | None = None,
    ) -> None:
        self.id = id
        self.texts = texts
        self.changes = changes
        self.ref = ref
        """The name of the ref or tag that this is, or that points straight at it."""

    @property
    def message(self) -> str:
        return next((text.text for text in self.texts if text.where == "message"), "")


class Job(NamedTuple):
    """A share of a scan that one process can read alone, any number of times."""

    size: int
    """How many units it yields."""
    read: Callable[[], Iterator[Unit]]

    @classmethod
    def of(cls, *units: Unit) -> Job:
        return cls(len(units), lambda: iter(units))

    def started(self) -> Job:
        """Return this job with git already at work on its first reading, which only this process can finish."""
        try:
            under_way = [self.read()]
        except GateError, OSError:  # It will fail again, where that is recorded.
            return self
        return Job(self.size, lambda: under_way.pop() if under_way else self.read())
