"""What `scan_commit` reads."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Literal, NamedTuple, Protocol

type Where = Literal["content", "path", "message", "tag", "ref", "identity"]
"""The places in which a push carries text."""


class Line(NamedTuple):
    """A line of a file, without its ending."""

    number: int
    """Counts from 1, in the new version of the file."""
    text: str


class Text(NamedTuple):
    """Text that is sent outside any file: a message, a tag, a ref's name or a person's identity."""

    where: Where
    text: str


class Change(Hashable, Protocol):
    """One file that a commit adds, modifies or deletes. Content is read on first use."""

    @property
    def path(self) -> str:
        """The path from the top of the repository. A member of an archive is `ARCHIVE!/MEMBER`."""

    @property
    def status(self) -> Literal["added", "modified", "deleted"]:
        """A moved file is deleted at one path and added at another, with no added lines."""

    @property
    def kind(self) -> Literal["file", "symlink", "submodule"]:
        """A symlink's content is its target. A submodule has none."""

    @property
    def data(self) -> bytes:
        """The new content, byte for byte. Empty for a deletion."""

    @property
    def text(self) -> str:
        """The new content, decoded from UTF-8, UTF-16 or UTF-32."""

    @property
    def previous_data(self) -> bytes:
        """The first parent's version, byte for byte. Empty for a new file."""

    @property
    def previous_text(self) -> str:
        """The first parent's version, decoded. Empty for a new file."""

    def added_lines(self) -> Iterator[Line]:
        """Yield the lines that the parents' versions did not have, indentation aside.

        A line that the commit moves here from another file is among them, but gate drops a finding on it.
        """


class Commit(Hashable, Protocol):
    """A commit, or something else that is sent or about to be: the index, files on disk, a tag, a ref."""

    @property
    def id(self) -> str | None:
        """The full object id, or None for what is not a commit."""

    @property
    def message(self) -> str:
        """The commit message. Empty where there is none."""

    @property
    def texts(self) -> Sequence[Text]:
        """Everything outside the files: messages, tag messages, ref names and identities (`Name <address>`)."""

    @property
    def changes(self) -> Sequence[Change]:
        """The changed files, and the members of changed archives. For a merge, those that differ from every parent."""
