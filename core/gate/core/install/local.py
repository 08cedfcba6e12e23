"""Git hooks for one repository, and all of its worktrees."""

import hashlib
import os

from gate.core.git.process import Git
from gate.core.git.repository import Repository
from gate.core.install import directory, included
from gate.core.install.hooks import Setup
from gate.core.install.liveness import hooks_directory
from gate.core.install.plan import Plan


def install(plan: Plan, repository: Repository, setup: Setup) -> None:
    config, own = _paths(repository)
    included.exclude(plan, _name(repository), config)
    settings = included.Included(plan, _name(repository), setup)
    real = hooks_directory(repository, behind_forwarder=True)
    if real == own and not could_be_committed(own):
        directory.join(plan, own, setup)
    else:  # husky's, a tracked one, or one that other repositories share
        settings.add_forwarder(real)
    if included.has_config_hooks():  # These take over if a hook manager later displaces the others.
        settings.add_config_hooks()
    settings.include_in(config)


def uninstall(plan: Plan, repository: Repository) -> None:
    config, own = _paths(repository)
    included.exclude(plan, _name(repository), config)
    directory.leave(plan, own)


def could_be_committed(path: str) -> bool:
    """Whether a directory is in some work tree and not ignored there. gate's path is personal, and stays out."""
    path = os.path.realpath(path)
    if not os.path.isdir(path):
        return False
    if Git("rev-parse", "--is-inside-work-tree", cwd=path).output(ok=(0, 128)) != b"true\n":
        return False
    return not Git("check-ignore", "pre-push", cwd=path).output(ok=(0, 1)) or bool(Git("ls-files", cwd=path).output())


def _name(repository: Repository) -> str:
    return hashlib.sha256(os.fsencode(repository.common_dir)).hexdigest()[:16]


def _paths(repository: Repository) -> tuple[str, str]:
    return os.path.join(repository.common_dir, "config"), os.path.join(repository.common_dir, "hooks")
