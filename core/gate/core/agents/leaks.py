"""The write guard's scan: what a write adds, read by the leak plugins that check every target."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator

from gate.core.agents.edits import versions
from gate.core.agents.tools import Write
from gate.core.commands.decider import Decider
from gate.core.git.process import Git, GitError
from gate.core.matching.spans import to_bytes
from gate.core.scan.results import Result
from gate.core.scan.run import Scan
from gate.core.scan.units import FileChange, Job, Status, Unit
from gate.core.session import Session
lazy from gate.core.report.text import place_of
lazy from gate.core.scan.allowances import Allowances

_FINDINGS_SHOWN = 5


class WriteScan:
    """Scans writes, whose paths are real and absolute, each by the policy of the repository that it lies in."""

    def __init__(self, session: Session) -> None:
        self._sessions = {_top_of(os.path.realpath(session.cwd or ".")): session}
        self.findings: list[str] = []
        """A printable sentence or two for each."""
        self.problems: list[str] = []

    def scan(self, writes: Iterable[Write]) -> None:
        by_top: dict[str | None, list[Write]] = {}
        for write in writes:
            by_top.setdefault(_top_of(write.path), []).append(write)
        for top, group in by_top.items():
            session = self._session_at(top)
            if results := self._added(session, top, [_change(write, top) for write in group]):
                self.findings += _described(session, results)

    def _session_at(self, top: str | None) -> Session:
        session = self._sessions.get(top) or Session(top or "/")
        try:
            _ = session.repository
        except GitError:  # Such as one that belongs to another user.
            session.repository = None
        if top not in self._sessions:
            Decider(session)  # This loads as much of the config as works.
        return session

    def _added(self, session: Session, top: str | None, changes: list[FileChange]) -> list[Result]:
        scan = Scan(session, skip=[plugin.name for plugin in session.plugins if plugin.about.public_only])
        outcome = scan.find([Job.of(Unit(changes=changes))])
        self.problems += outcome.errors
        if not (results := _that_matter(session, top, outcome.findings)):
            return []
        # A line that is changed for another reason keeps what it had. The opposite write finds just that.
        undone = [FileChange(it.path, it.old[0], [it.new], "modified") for it in changes if it.old]
        lost = scan.find([Job.of(Unit(changes=undone))]).findings
        kept = Counter((result.path, result.fingerprint) for result in lost if result.where != "path")
        added = []
        for result in results:
            kept[key := (result.path, result.fingerprint)] -= 1
            if kept[key] < 0:
                added.append(result)
        return added


def _top_of(path: str) -> str | None:
    while not os.path.lexists(os.path.join(path, ".git")):
        if path == "/":
            return None
        path = os.path.dirname(path)
    return path


def _change(write: Write, top: str | None) -> FileChange:
    old, new = map(to_bytes, versions(write))
    status: Status = "modified" if os.path.exists(write.path) else "added"
    return FileChange(os.path.relpath(write.path, top or "/"), new, [old] if old else (), status)


def _that_matter(session: Session, top: str | None, results: list[Result]) -> list[Result]:
    """Drop what git would never send: the name of a file outside it, and what belongs in a file that it ignores."""
    if not (results and top and session.repository):
        return [result for result in results if result.where != "path"]
    paths = b"".join(os.fsencode(f"./{result.path}\0") for result in results)
    listing = Git("check-ignore", "-z", "--stdin", cwd=top, stdin=paths, config={"core.fsmonitor": "false"})
    ignored = {path.removeprefix("./") for path in os.fsdecode(listing.output(ok=(0, 1))).split("\0")}
    even_there = {plugin.name for plugin in session.plugins if plugin.about.ignored_files}
    return [it for it in results if it.path not in ignored or (it.plugin in even_there and it.where != "path")]


def _described(session: Session, results: list[Result]) -> Iterator[str]:
    Allowances(session).remember(results, public=session.target.public)
    for result in map(session.redactor.redact_result, results[:_FINDINGS_SHOWN]):
        yield f"{place_of(result)}: {result.message} ({result.plugin}/{result.rule}, fingerprint {result.fingerprint})."
    if len(results) > _FINDINGS_SHOWN:
        yield f"There are {len(results) - _FINDINGS_SHOWN:,} more."
