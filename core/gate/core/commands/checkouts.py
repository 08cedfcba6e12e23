"""Facts about the repositories that a line touches. `gate.hookspecs.Checkout` documents them."""

import os
from functools import cached_property

from gate.core.commands.policy import CommandPolicy, full_config, has_repository_config
from gate.core.git.process import GitError
from gate.core.git.repository import Repository
from gate.core.session import Session
lazy from gate.core.install.liveness import pre_push_is_live


class LocalCheckout:
    def __init__(self, session: Session, repository: Repository) -> None:
        self._session, self._repository = session, repository
        self.top, self.common_dir, self.config = repository.top, repository.common_dir, repository.config
        self._answers: dict[tuple[str, ...], str | None] = {}

    @property
    def branch(self) -> str | None:
        return self._repository.branch

    @cached_property
    def pre_push_is_live(self) -> bool:
        return pre_push_is_live(self._repository)

    @cached_property
    def policy(self) -> CommandPolicy | None:
        """What the repository's own config says, if it has one."""
        return CommandPolicy(full_config(self._session)) if has_repository_config(self._session.cwd or ".") else None

    def query(self, *args: str) -> str | None:
        if args not in self._answers:
            try:  # The repository may be a stranger's, and its fsmonitor is a program.
                output = self._repository.start(*args, config={"core.fsmonitor": "false"}).output()
                self._answers[args] = os.fsdecode(output).removesuffix("\n")
            except GitError, ValueError:
                self._answers[args] = None
        return self._answers[args]


class Checkouts:
    """Asks git about each directory once."""

    def __init__(self, session: Session) -> None:
        self._sessions = {os.path.realpath(session.cwd or "."): session}
        self._found: dict[str, LocalCheckout | None] = {}

    def at(self, directory: str | None) -> LocalCheckout | None:
        if directory is None:
            return None
        if directory not in self._found:
            real = os.path.realpath(directory)
            session = self._sessions.setdefault(real, Session(real))
            try:
                repository = session.repository if os.path.isdir(real) else None
            except GitError:  # Such as one that belongs to another user.
                repository = None
            self._found[directory] = LocalCheckout(session, repository) if repository else None
        return self._found[directory]
