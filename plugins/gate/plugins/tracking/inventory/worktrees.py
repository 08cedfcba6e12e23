"""What is left in a worktree: changes, commits on no branch, an interrupted operation, and the worktree itself."""

import os
from collections import Counter
from collections.abc import Iterator
from heapq import nlargest

from gate.plugins.tracking.inventory.git import ReadOnlyGit
from gate.plugins.tracking.inventory.layout import Worktree, read
from gate.plugins.tracking.inventory.leftovers import Leftover, modified, reflog_times
from gate.plugins.tracking.words import count

# A submodule's own changes are reported with the submodule, whose config has not been disarmed here.
_STATUS = "--porcelain=v2 -z --branch --no-ahead-behind --no-renames --untracked-files=normal --ignore-submodules=dirty"
_MOST_TRACED_FILES = 50
# For each type of entry, what it is and how many fields come before its path.
_ENTRIES = {"1": ("changed", 8), "u": ("in conflict", 10), "?": ("untracked", 1)}
# What each operation keeps in the git directory. A rebase may hold a merge or a pick, so the first one found counts.
_OPERATIONS = {
    "rebase-merge": "rebase",
    "rebase-apply/applying": "am",
    "rebase-apply": "rebase",
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
    "sequencer": "cherry-pick",
    "BISECT_LOG": "bisect",
}


def inspect(worktree: Worktree, git: ReadOnlyGit, others: set[str]) -> Iterator[Leftover]:
    """`others` are the repository's other worktrees, which are not untracked files of this one."""
    entries = git("status", *_STATUS.split()).split("\0")[:-1]
    headers = dict(entry[2:].split(" ", 1) for entry in entries if entry.startswith("# "))
    branch = "" if headers["branch.head"] == "(detached)" else headers["branch.head"]
    found = [*_changes(worktree, entries, others), *_operation(worktree)]
    if not branch:
        found += _detached_commits(git)
    if worktree.linked:
        found.append(_itself(worktree, f"on {branch or 'a detached HEAD'}", [each.changed for each in found]))
    return (each._replace(branch=branch, worktree=worktree.path) for each in found)


def missing(worktree: Worktree) -> Leftover:
    return _itself(worktree, "its directory is gone", [])


def _itself(worktree: Worktree, detail: str, activity: list[float]) -> Leftover:
    created = modified(os.path.join(worktree.git_dir, "commondir"))
    moves = reflog_times(worktree.git_dir, "HEAD") or [created]
    locked = ", locked" if os.path.exists(os.path.join(worktree.git_dir, "locked")) else ""
    return Leftover("worktree", worktree.path, detail + locked, max(moves[-1:] + activity), (("worktree", created),))


def _changes(worktree: Worktree, entries: list[str], others: set[str]) -> Iterator[Leftover]:
    states = {}
    for entry in entries:
        if entry[0] in _ENTRIES:
            state, fields = _ENTRIES[entry[0]]
            path = os.path.join(worktree.path, entry.split(" ", fields)[-1].rstrip("/"))
            if not (entry.endswith("/") and _only_worktrees(path, others)):
                states[path] = state
    if states:
        detail = ", ".join(f"{number:,} {state}" for state, number in Counter(states.values()).items())
        files = nlargest(_MOST_TRACED_FILES, ((path, modified(path)) for path in states), key=lambda file: file[1])
        traces = tuple(dict.fromkeys(("write", time) for _, time in files))
        yield Leftover("dirty", worktree.path, detail, files[0][1], traces, files=tuple(files))


def _only_worktrees(path: str, worktrees: set[str]) -> bool:
    if path in worktrees:
        return True
    holds_one = any(each.startswith(f"{path}/") for each in worktrees)
    return holds_one and all(_only_worktrees(os.path.join(path, name), worktrees) for name in os.listdir(path))


def _operation(worktree: Worktree) -> Iterator[Leftover]:
    for marker, operation in _OPERATIONS.items():
        if os.path.exists(path := os.path.join(worktree.git_dir, marker)):
            name = "revert" if read(path, "todo").startswith("revert") else operation
            yield Leftover("operation", name, "interrupted", modified(path), (("operation", modified(path)),))
            return


def _detached_commits(git: ReadOnlyGit) -> Iterator[Leftover]:
    listing = git("rev-list", "--timestamp", "HEAD", "--not", "--branches", "--remotes", "--tags", "--")
    if times := [float(line.split()[0]) for line in listing.splitlines()]:
        detail = f"{count(len(times), 'commit')} on no branch"
        yield Leftover("unpushed", "HEAD", detail, max(times), tuple(("commit", time) for time in times))
