"""What is staged."""

import os

from gate.core.git.repository import Repository
from gate.core.scan.sources.blobs import entries_of, job_of_entries
from gate.core.scan.sources.commits import RAW_DIFF
from gate.core.scan.units import Job
from gate.core.storage.files import read_if_present
from gate.hookspecs import GateError

_STAGED_DIFF = ("diff-index", "--cached", "--ita-invisible-in-index", *RAW_DIFF)


def index_job(repository: Repository) -> Job:
    """Return the job for the commit that the index would make. During a merge, that has several parents."""
    if repository.top is None:
        raise GateError("there is no work tree here, so nothing is staged.")
    where = repository.start("rev-parse", "--git-path", "MERGE_HEAD")
    unmerged = repository.start("ls-files", "--unmerged", "--", ":/")
    head = repository.resolve("HEAD") or repository.empty_tree
    merging = read_if_present(os.path.join(repository.cwd or "", os.fsdecode(where.output()[:-1]))) or b""
    if unmerged.output():
        raise GateError("the index holds unresolved conflicts. Resolve and stage them first.")
    first, *others = (
        entries_of(repository.start(*_STAGED_DIFF, parent, "--"))[""] for parent in (head, *merging.decode().split())
    )
    entries = {entry.path: entry for entry in first}
    for diff in others:
        entries = {
            other.path: entry._replace(blobs=other.old_blobs + entry.blobs, existed=entry.existed or other.existed)
            for other in diff
            if (entry := entries.get(other.path))
        }
    return job_of_entries(repository, list(entries.values()))
