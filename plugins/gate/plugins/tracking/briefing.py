"""The few lines that a starting session is shown. A model reads them, so they quote no branch name and no command."""

import os
import re
import time
from collections import Counter
from collections.abc import Iterator

from gate.hookspecs import Host
from gate.plugins.tracking.inventory import touched
from gate.plugins.tracking.inventory.layout import Repository, repository_around
from gate.plugins.tracking.inventory.sweep import Stock, sweep
from gate.plugins.tracking.log.reading import Log, Query
from gate.plugins.tracking.log.records import Record
from gate.plugins.tracking.words import DAY, count, short, timestamp

_DAYS = 7
_MOST_REPOSITORIES = 5
_PATIENCE_SECONDS = 2
_NOUNS = {
    "worktree": ("extra worktree", "extra worktrees"),
    "branch": ("unmerged branch", "unmerged branches"),
    "unpushed": ("branch with unpushed commits", "branches with unpushed commits"),
    "stash": ("stash", "stashes"),
    "dirty": ("dirty tree", "dirty trees"),
    "operation": ("interrupted operation", "interrupted operations"),
}


def lines(directory: str, host: Host) -> Iterator[str]:
    here = repository_around(os.path.realpath(directory))
    if here and host.guards_pushes():
        yield "gate: this worktree is protected: each push is scanned for leaks."
    elif here:
        yield "gate: this worktree is NOT protected: pushes are not scanned. To protect it, run: gate install"
    records = touched.recent(Log(host), Query(since=timestamp(time.time() - _DAYS * DAY)))
    repositories = touched.repositories_of(records)
    yield _activity(records, repositories)
    nearest = list(dict.fromkeys(filter(None, [here, *repositories])))[:_MOST_REPOSITORIES]
    left = [stock for stock in sweep(nearest, _PATIENCE_SECONDS) if stock.leftovers or stock.errors]
    yield from map(_left_behind, left)
    if left:
        yield "For the details, run: gate inventory"
    elif nearest:
        yield f"Nothing is left behind in {_names(nearest)}."


def _activity(records: list[Record], repositories: list[Repository]) -> str:
    if not records:
        return f"No agent's commands were logged in the last {_DAYS} days."
    period = f"{len(records):,} calls" if len(records) == touched.MOST_RECORDS else f"{_DAYS} days"
    verdicts = Counter(record["verdict"] for record in records if re.search(touched.GIT, record["command"]))
    return (
        f"In the last {period}, agents touched {count(len(repositories), 'repository', 'repositories')}"
        + (f" ({_names(repositories)})" if repositories else "")
        + f" and issued {count(verdicts.total(), 'git command')}: {verdicts['ask']:,} asked about,"
        + f" {verdicts['deny']:,} denied."
    )


def _names(repositories: list[Repository]) -> str:
    names = [short(repository.path) for repository in repositories[:_MOST_REPOSITORIES]]
    return ", ".join(names + ["..."] * (len(repositories) > len(names)))


def _left_behind(stock: Stock) -> str:
    kinds = Counter(leftover.kind for leftover in stock.leftovers)
    parts = [count(number, *_NOUNS[kind]) for kind, number in kinds.items()]
    if stock.errors:
        parts.append("whatever git could not read")
    return f"Left behind in {short(stock.repository.path)}: {', '.join(parts)}."
