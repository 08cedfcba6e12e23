"""What gate does for a plugin."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple, Protocol

from gate.hookspecs.about import File
from gate.hookspecs.commits import Text
from gate.hookspecs.findings import Finding
lazy from gate.hookspecs.rehearsal import Ruling, Scene


class Target(NamedTuple):
    """Where the scanned content is going."""

    public: bool
    url: str | None = None
    """The push URL, if there is exactly one. It may hold credentials: print `key`."""
    key: str | None = None
    """The URL in a form on which all its spellings agree."""


class Store(Protocol):
    """A private, versioned JSON document that outlives upgrades."""

    def read(self) -> dict[str, Any]:
        """Return the document, which is empty until first written. A damaged one is a `GateError`."""

    def update(self) -> AbstractContextManager[dict[str, Any]]:
        """Lock the document and yield it to be changed in place. It is saved atomically, unless the block raises."""


class Host(Hashable, Protocol):
    """The `host` argument of the hooks. A plugin gets the same one throughout a run, so it can key a cache."""

    @property
    def target(self) -> Target:
        """Where the current scan's content is going. Outside a scan, where `git push` would send it."""

    @property
    def cache_dir(self) -> str:
        """A private directory for this plugin's disposable files."""

    @property
    def state_dir(self) -> str:
        """A private directory for this plugin's lasting files, where a `store` will not do."""

    def store(self, name: str, version: int) -> Store:
        """Open `NAME.json` in gate's state directory. A document of a later `version` is refused, not misread."""

    def cached[T](self, name: str, key: object, build: Callable[[], T], *, slow: str = "") -> T:
        """Return what `build` made for this `key`, on this run or an earlier one.

        Key and value are plain data (texts, bytes, numbers, tuples, lists, dicts). Concurrent runs build once. If
        building takes long, `slow` says what is going on.
        """

    def policy_file(self, name: str) -> File | None:
        """Read one of `About.policy_files` from the repository, or from the revision that `--config-ref` names."""

    def git(self, *args: str, stdin: bytes = b"") -> bytes:
        """Run git in the current directory and return its output. A failure is a `GateError`."""

    def guards_pushes(self) -> bool:
        """Whether a `git push` from the current directory would run gate."""

    def remote_key(self, url: str) -> str:
        """Return `Target.key` for a URL, a path or the name of a remote. Anything else raises `GateError`."""

    def target_of(self, url: str) -> Target:
        """Return the target for a URL. One that gate knows nothing about is public."""

    def published(self, values: Collection[str], before: str | None = None) -> set[str]:
        """Return those of some one-line values that files on the target's default branch hold, letter case aside.

        `before` is the commit being judged, or `HEAD` for what is not yet committed. Neither that commit nor a later
        one counts. Without it, only what the remote confirms counts. This runs git and may ask the remote, so keep it
        for what would otherwise be reported.
        """

    def scan(
        self, texts: Iterable[Text] = (), files: Mapping[str, bytes] | None = None, *, target: Target | None = None
    ) -> Sequence[Finding]:
        """Run the leak plugins over texts, and over files given by path and content.

        Allowed findings are left out and the rest are safe to print. An incomplete scan is a `GateError`.
        """

    def export_allowances(self) -> list[dict[str, Any]]:
        """Return what `gate allow` has recorded, as plain data for another machine. Keep it as private as terms."""

    def import_allowances(self, sender: str, entries: Sequence[Any]) -> None:
        """Take what `export_allowances` returned elsewhere, in place of what that sender gave before.

        Each holds only for the remotes of the repository that it was given in. Damaged entries are a `GateError`.
        """

    def rehearse(self, line: str, scene: Scene) -> Ruling:
        """Judge a shell line as the command gate would, were gate's git hooks installed. Nothing is run or logged."""

    def redact(self, text: str, *, strict: bool = False) -> str:
        """Return one printable line, with secrets and confidential phrases masked.

        Be `strict` with what you store: if a broken plugin or config might have let something by, it is a `GateError`.
        """

    def say(self, message: str) -> None:
        """Tell the person something on standard error, once a run, redacted."""
