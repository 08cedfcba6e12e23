"""Files on disk."""

import os
import stat
from collections.abc import Iterator, Sequence
from functools import partial

from gate.core.git.repository import Repository
from gate.core.scan.content import on_disk
from gate.core.scan.units import FileChange, Job, Unit
from gate.hookspecs import GateError

_FILES_IN_JOB = 200


def file_jobs(repository: Repository | None, paths: Sequence[str]) -> list[Job]:
    """Return jobs for the named files, and for those in the named directories that git does not ignore."""
    files = list(dict.fromkeys(file for path in paths for file in _expand(repository, path)))
    runs = (files[start : start + _FILES_IN_JOB] for start in range(0, len(files), _FILES_IN_JOB))
    return [Job(len(run), partial(_read, repository, run)) for run in runs]


def _expand(repository: Repository | None, path: str) -> Iterator[str]:
    if not os.path.lexists(path):
        raise GateError(f"there is no file {path}. To scan commits, use --range.")
    if not os.path.isdir(path):
        yield path
        if os.path.islink(path) and os.path.isfile(path):  # Whoever names a link means what it leads to as well.
            yield os.path.realpath(path)
        return
    names: list[str] = []
    if repository and _inside(repository, os.path.join(path, "")):
        listing = repository.git(
            "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", f":(literal){path}"
        )
        names = os.fsdecode(listing).split("\0")[:-1]
    for name in names or [os.path.join(path, "")]:  # An ignored directory, once named, is read whole.
        if os.path.isdir(name) and not os.path.islink(name):
            yield from _walk(name)
        elif os.path.lexists(name):
            yield name


def _walk(directory: str) -> Iterator[str]:
    for entry in sorted(os.scandir(directory), key=lambda entry: entry.name):
        if entry.is_dir(follow_symlinks=False):
            yield from _walk(entry.path) if entry.name != ".git" else ()
        elif entry.is_file() or entry.is_symlink():
            yield entry.path


def _inside(repository: Repository, path: str) -> str | None:
    """Return a path from the top of the work tree, if it lies there."""
    directory, name = os.path.split(path)
    real = os.path.join(os.path.realpath(directory), name)
    top = repository.top
    return os.path.relpath(real, top) if top and os.path.commonpath((top, real)) == top else None


def _read(repository: Repository | None, files: list[str]) -> Iterator[Unit]:
    for file in files:
        path = (repository and _inside(repository, file)) or os.path.normpath(file)
        status = os.lstat(file)
        if stat.S_ISLNK(status.st_mode) and not file.startswith("/dev/"):
            change = FileChange(path, os.fsencode(os.readlink(file)), kind="symlink")
        elif stat.S_ISREG(status.st_mode):
            change = FileChange(path, on_disk(file))
        else:  # a pipe, which can be read only once
            with open(file, "rb") as stream:
                change = FileChange(path, stream.read())
        yield Unit(changes=[change])
