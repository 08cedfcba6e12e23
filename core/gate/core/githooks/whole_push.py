"""Working out the refs of a push when git's own list has been consumed by a hook manager."""

import os
lazy import subprocess

from gate.core.git.ask_remote import TIMEOUT_SECONDS
from gate.core.git.process import NEVER_PROMPT, GitError
from gate.core.git.repository import Repository
from gate.core.scan.push import Update

_DRY = ("--dry-run", "--porcelain", "--no-verify", "--no-quiet", "--no-signed", "--recurse-submodules=no")
_OPTIONS_WITH_VALUE = ("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env", "--attr-source")
_SENDING = (" ", "+", "*")  # git's flags for a fast-forward, a forced update and a new ref


def replayed(repository: Repository) -> list[Update] | None:
    """Return what the `git push` above this process sends, from a dry run of it. None if that cannot be had."""
    args = _push_arguments()
    if args is None or any(arg.startswith("--no-d") for arg in args):
        return None
    end = next((at for at, arg in enumerate(args) if arg in ("--", "--end-of-options")), len(args))
    # The flags come first so that nothing can take them for its value, and last so that nothing overrides them.
    git = repository.start("push", *_DRY, *args[:end], *_DRY, *args[end:], env=NEVER_PROMPT, detached=True)
    try:
        lines = os.fsdecode(git.output(ok=(0, 1), timeout=TIMEOUT_SECONDS)).split("\n")
    except GitError:
        return None
    updates = []
    for flag, _, rest in (line.partition("\t") for line in lines):
        if flag in _SENDING:
            source, _, name = rest.partition("\t")[0].rpartition(":")
            if not (tip := repository.resolve(source)):
                return None
            updates.append(Update(name, tip))
    return updates or None


def every_ref(repository: Repository) -> list[Update]:
    """Return all that a push is likely to send: every local branch, tag and note."""
    listing = repository.line(
        "for-each-ref", "--format=%(refname) %(objectname)", "refs/heads", "refs/tags", "refs/notes"
    )
    return [Update(*line.split(" ")) for line in listing.split("\n") if line]


def _push_arguments() -> list[str] | None:
    """Return what follows `push` in the nearest git process above this one."""
    pid = os.getppid()
    while pid > 1:
        try:
            pid, (program, *args) = _parent_and_command(pid)
        except OSError, ValueError:
            return None
        if os.path.basename(program) == "git":
            while args and args[0].startswith("-"):
                args = args[2 if args[0] in _OPTIONS_WITH_VALUE else 1 :]
            return args[1:] if args[:1] == ["push"] else None
    return None


def _parent_and_command(pid: int) -> tuple[int, list[str]]:
    if os.path.isdir("/proc/self"):
        with open(f"/proc/{pid}/stat", "rb") as status, open(f"/proc/{pid}/cmdline", "rb") as command:
            return int(status.read().rpartition(b")")[2].split()[1]), os.fsdecode(command.read()).split("\0")[:-1]
    listing = subprocess.run(["ps", "-ww", "-o", "ppid=", "-o", "args=", "-p", str(pid)], capture_output=True)
    parent, *words = os.fsdecode(listing.stdout).split()
    return int(parent), words
