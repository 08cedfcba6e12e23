"""What refs carry besides commits: their names, annotated tags, and the trees and blobs that a tag can point at."""

from collections.abc import Container, Iterable

from gate.core.git.formats import Entry, parse_raw_diff, parse_texts
from gate.core.git.objects import Objects
from gate.core.git.repository import Repository
from gate.core.git.revisions import Revisions
from gate.core.matching.spans import to_text
from gate.core.scan.content import read
from gate.core.scan.sources.blobs import job_of_entries
from gate.core.scan.sources.commits import RAW_DIFF, commit_jobs
from gate.core.scan.units import Job, Unit
from gate.hookspecs import Text


def range_jobs(repository: Repository, revisions: Revisions) -> list[Job]:
    """Return jobs for a range's commits, and for the refs and tags that it names."""
    commits = revisions.commits
    included, excluded = revisions.ends
    tips = tip_jobs(repository, [(tip, None) for tip in included], {*commits, *excluded})
    return [name_job(revisions.refs), *tips, *commit_jobs(repository, commits)]


def name_job(names: Iterable[str]) -> Job:
    return Job.of(*(Unit(texts=[Text("ref", name)], ref=name) for name in names))


def tip_jobs(repository: Repository, tips: Iterable[tuple[str, str | None]], known: Container[str]) -> list[Job]:
    """Return jobs for what lies between each tip (an object id, and its ref's name) and the first commit behind it."""
    jobs, tags, seen = [], [], set()
    with Objects(repository) as objects:
        for object_id, name in tips:
            while object_id not in known and object_id not in seen:
                seen.add(object_id)
                kind, content = objects.read(object_id)
                if kind == "tag":
                    raw = read(content)
                    name = name or to_text(raw.partition(b"\ntag ")[2].partition(b"\n")[0])
                    tags.append(Unit(texts=parse_texts(raw, "tag"), ref=name))
                    object_id = raw.split(maxsplit=2)[1].decode()
                elif kind == "tree":
                    diff = repository.git("diff-tree", *RAW_DIFF, repository.empty_tree, object_id)
                    jobs.append(job_of_entries(repository, parse_raw_diff(diff)[""], name))
                elif kind == "blob":
                    jobs.append(job_of_entries(repository, [Entry(object_id, "100644", [object_id], False)], name))
    return [Job.of(*tags), *jobs]
