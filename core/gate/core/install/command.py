"""What `gate install` and `gate uninstall` have in common: their options, and showing or applying a plan."""

import argparse
import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from gate.core.agents import AGENTS
from gate.core.cli.arguments import Parser
from gate.core.git.formats import SUBMODULE_MODE
from gate.core.git.process import GitError
from gate.core.git.repository import Repository
from gate.core.install.everywhere import repositories_under
from gate.core.install.plan import Plan
from gate.core.session import Session
from gate.core.storage import cache
from gate.hookspecs import GateError


def parse(command: str, examples: str, args: list[str]) -> argparse.Namespace:
    parser = Parser(command, examples)
    scope = parser.add_mutually_exclusive_group()
    scope.add_argument("--global", dest="everywhere", action="store_true", help="for every repository of yours")
    scope.add_argument("--server", action="store_true", help="the pre-receive hook, for this bare repository")
    parser.add_argument(
        "--agent", dest="agents", action="append", choices=AGENTS, metavar="NAME", help=f"one of: {', '.join(AGENTS)}"
    )
    parser.add_argument("--hooks-dir", metavar="DIR", help="with --server: as DIR/pre-receive.d/gate, for a forge")
    parser.add_argument("roots", nargs="*", metavar="DIRECTORY", help="with --global or --server: repositories here")
    parser.add_argument("--dry-run", action="store_true", help="print the changes as a diff, and make none")
    options = parser.parse_intermixed_args(args)
    if options.agents and (options.server or options.roots):
        parser.error("--agent is for this project, or with --global for all. It takes no --server and no directory")
    if options.roots and not (options.everywhere or options.server):
        parser.error("directories go with --global or --server. For one repository, run the command inside it")
    if options.hooks_dir and not options.server:
        parser.error("--hooks-dir goes with --server")
    return options


@contextmanager
def leaving_no_cache(dry_run: bool) -> Iterator[None]:
    """Keep a dry run from making even a cache directory. Redacting what it prints needs the compiled patterns."""
    if not dry_run or os.path.isdir(cache.directory()):
        yield
        return
    with TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        yield


def repositories(session: Session, options: argparse.Namespace) -> Iterator[Repository]:
    """Yield each repository that the command is about, once however many worktrees it has."""
    if not (options.everywhere or options.roots or options.hooks_dir):
        if options.server and session.require_repository().setting("core.bare") != "true":
            raise GateError("--server is for a bare repository, and this one has a work tree. Run it on the server.")
        yield from _with_submodules(session.require_repository())
    seen = set()
    for path in repositories_under(options.roots):
        try:
            repository = Repository(path)
        except GitError as error:
            session.say(f"skipped {path}: {error}")
            continue
        if repository.common_dir not in seen and not (options.server and repository.top):
            seen.add(repository.common_dir)
            yield repository


def _with_submodules(repository: Repository) -> Iterator[Repository]:
    """A submodule has hooks of its own, and `git push --recurse-submodules` sends it past those of its parent."""
    yield repository
    if repository.top and os.path.exists(os.path.join(repository.top, ".gitmodules")):
        for entry in os.fsdecode(repository.git("ls-files", "--stage", "--full-name", "-z", ":/")).split("\0"):
            if entry.startswith(SUBMODULE_MODE):
                path = os.path.join(repository.top, entry.partition("\t")[2])
                if os.path.exists(os.path.join(path, ".git")):
                    yield from _with_submodules(Repository(path))


def carry_out(session: Session, plan: Plan, done: str, *, dry_run: bool) -> None:
    """Show or apply a plan. `done` says what applying it has achieved."""
    changes = plan.changes
    if dry_run:
        lines = [line.expandtabs(4) for line in plan.diff()]
    else:
        plan.apply()
        lines = [done]
    for line in lines if changes else ["Everything is unchanged: there was nothing to do."]:
        print(session.redactor.redact(line))
    for note in plan.notes:
        session.say(note)
