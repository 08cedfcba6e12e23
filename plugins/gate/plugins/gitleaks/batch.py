"""Gathering many commits for one run of gitleaks, and handing each its findings."""

from collections.abc import Iterator
from functools import cached_property, partial

from gate.hookspecs import Commit, Finding, GateError, Host, Later, Settings
from gate.plugins.gitleaks import program
from gate.plugins.gitleaks.excerpts import PIECE_BYTES, Excerpt, excerpts
from gate.plugins.gitleaks.policy import Policy
from gate.plugins.gitleaks.program import Hit, Input

_FIX = "Take it out, and load it at run time. If it has been shared anywhere, rotate it."
_UNGUESSABLE_LENGTH = 20
_latest: dict[Host, _Batch] = {}


def enqueue(commit: Commit, settings: Settings, host: Host) -> Later:
    batch = _latest.get(host)
    if not batch or batch.closed:
        batch = _latest[host] = _Batch(settings, batch.policy if batch else Policy(settings, host))
    return batch.add(commit)


class _Batch:
    def __init__(self, settings: Settings, policy: Policy) -> None:
        self._settings = settings
        self.policy = policy
        self.closed = False
        self._inputs: set[Input] = set()

    def add(self, commit: Commit) -> Later:
        parts = list(excerpts(commit))
        self._inputs.update(map(_input, parts))
        return Later(partial(self._findings, commit, parts))

    @cached_property
    def _hits(self) -> dict[Input, list[Hit]] | GateError:
        """A failure is kept too, or each commit would wait for it again."""
        self.closed = True
        try:
            return program.run(list(self._inputs), self.policy, self._settings)
        except GateError as error:
            return error

    def _findings(self, commit: Commit, parts: list[Excerpt]) -> Iterator[Finding]:
        if isinstance(self._hits, GateError):
            raise self._hits
        for excerpt in parts:
            for hit in self._hits.get(_input(excerpt), ()):
                finding = _finding(excerpt, hit)
                if finding and not self.policy.ignores(commit.id, finding):
                    yield finding


def _input(excerpt: Excerpt) -> Input:
    return Input(excerpt.path, excerpt.data)


def _finding(excerpt: Excerpt, hit: Hit) -> Finding | None:
    """Return the finding for a hit, unless it is not new."""
    finding = Finding(hit.rule, hit.description, excerpt.path, where=excerpt.where, fix=_FIX)
    if not hit.secret:  # A rule for the file's name alone.
        return finding if excerpt.where == "path" else None
    line_start = len(excerpt.data) - len(excerpt.data.split(b"\n", hit.line - 1)[-1])
    found = excerpt.data.find(hit.secret.encode(), line_start)
    start = found if found >= 0 else line_start  # gitleaks may have decoded it.
    line = excerpt.first_line + excerpt.data.count(b"\n", 0, start)
    lines = hit.secret.splitlines()
    old = excerpt.new_lines is not None and not any(line + index in excerpt.new_lines for index in range(len(lines)))
    if old or start >= PIECE_BYTES:
        return None
    return finding._replace(
        line=line if excerpt.where in ("content", "message", "tag") else None,
        value="\n".join(map(str.strip, lines)),
        guessable="generic" in hit.rule or "password" in hit.rule or len(hit.secret) < _UNGUESSABLE_LENGTH,
    )
