"""Lists of commits."""

import os
from collections.abc import Iterator
from functools import partial

from gate.core.git.objects import READING_CONFIG, Objects
from gate.core.git.process import NEVER_PROMPT
from gate.core.git.repository import Repository
from gate.core.scan.content import read
from gate.core.scan.parallel import processors
from gate.core.scan.sources.blobs import entries_of, read_units
from gate.core.scan.units import Job, Unit
from gate.hookspecs import GateError

RAW_DIFF = ("-r", "--raw", "-z", "--no-abbrev", "--no-renames", "--ignore-submodules=none")
# Each job starts git afresh and reads again the blobs at its edge, so jobs are as few as keep the processors busy.
_FEWEST_IN_JOB = 150
_MOST_IN_JOB = 4000


def commit_jobs(repository: Repository, commits: list[str]) -> list[Job]:
    """Split commits into runs of neighbours, which share most of their blobs."""
    jobs = [Job(1, partial(_refuse_shallow, repository, commits))] if repository.shallow else []
    rounds = -(-len(commits) // (_MOST_IN_JOB * processors())) or 1
    size = max(-(-len(commits) // (rounds * processors())), _FEWEST_IN_JOB)
    runs = (commits[start : start + size] for start in range(0, len(commits), size))
    return jobs + [Job(len(run), partial(_read_commits, repository, run)) for run in runs]


def _read_commits(repository: Repository, commits: list[str]) -> Iterator[Unit]:
    # With -c, a merge contributes the files that differ from every parent: its resolutions, and anything slipped in.
    diff = repository.start(
        *("diff-tree", "--stdin", "--root", "-c", *RAW_DIFF),
        stdin="\n".join([*commits, ""]).encode(),
        config=READING_CONFIG,
        env=NEVER_PROMPT,
    )
    entries = entries_of(diff)
    return read_units(repository, [(commit, entries.get(commit, [])) for commit in commits])


def _refuse_shallow(repository: Repository, commits: list[str]) -> Iterator[Unit]:
    with open(os.path.join(repository.common_dir, "shallow")) as file:
        boundary = set(file.read().split()).intersection(commits)
    with Objects(repository) as objects:
        for commit in boundary:
            if b"\nparent " in read(objects.read(commit)[1]).partition(b"\n\n")[0]:
                raise GateError(
                    f"this clone is shallow, and the history before {commit[:10]} is not here to be read."
                    " Run: git fetch --unshallow"
                )
    return iter(())
