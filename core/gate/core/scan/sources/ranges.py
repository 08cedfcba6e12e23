"""`gate scan --range`."""

import os
import shlex
from collections.abc import Iterator

from gate.core.git.process import Git
from gate.core.git.repository import Repository
from gate.core.scan.sources.commits import commit_jobs
from gate.core.scan.sources.refs import name_job, tip_jobs
from gate.core.scan.units import Job
from gate.hookspecs import GateError

# These make rev-list print nothing, or write elsewhere, which would look like an empty range. Whatever else changes
# its output is caught by the output's shape.
_SILENCING = ("--quiet", "--output", "--stdin", "--bisect", "--filter")
_HEX = "0123456789abcdef"


def range_jobs(repository: Repository, revisions: str) -> Iterator[Job]:
    """Return jobs for the commits that `git rev-list` lists, and for the refs and tags that its arguments name.

    git starts listing at once. The jobs are made when the first is taken.
    """
    try:
        args = shlex.split(revisions)
    except ValueError as error:
        raise GateError(f"--range: {str(error).lower()}.") from None
    if not args:
        raise GateError("--range is empty. Give revisions, such as main..HEAD, HEAD or --all.")
    if silencing := [arg for arg in args if arg.startswith(_SILENCING)]:
        raise GateError(f"--range: {silencing[0]} does not select commits.")
    args += [] if "--" in args else ["--"]  # A misspelt revision must not pass as a path.
    listing = repository.start("rev-list", *args)
    naming = args[: args.index("--")]
    ids = repository.start("rev-parse", "--revs-only", *naming)
    names = repository.start("rev-parse", "--revs-only", "--symbolic-full-name", *naming)
    return _jobs(repository, listing, ids, names)


def _jobs(repository: Repository, listing: Git, ids: Git, names: Git) -> Iterator[Job]:
    commits = _lines(listing.output())
    if not all(map(_is_id, commits)):
        raise GateError("--range takes revisions and options that select commits, not options that format them.")
    tips = [line for line in _lines(ids.output()) if _is_id(line.removeprefix("^"))]
    refs = dict.fromkeys(_lines(names.output()))
    # A tag's object is never among the commits, so a tip that is needs no second look.
    known = {*commits, *(tip[1:] for tip in tips if tip.startswith("^"))}
    others = [(tip, None) for tip in tips if not tip.startswith("^") and tip not in known]
    new_refs = [ref for ref in refs if ref.startswith("refs/") and f"^{ref}" not in refs]
    yield name_job(new_refs)
    yield from tip_jobs(repository, others, known)
    yield from commit_jobs(repository, commits)


def _lines(output: bytes) -> list[str]:
    return os.fsdecode(output).split("\n")[:-1]


def _is_id(text: str) -> bool:
    return len(text) in (40, 64) and not text.strip(_HEX)
