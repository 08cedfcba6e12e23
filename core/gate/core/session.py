"""What one run of gate works with. Each part is loaded when it is first needed."""

from contextlib import suppress
from functools import cached_property

from gate.core import console
from gate.core.config.layers import Config
from gate.core.config.policy import Policy
from gate.core.git.process import Git, GitError
from gate.core.git.repository import NotARepositoryError, Repository, probe
from gate.core.plugins.host import PluginHost
from gate.core.plugins.registry import Registry
from gate.hookspecs import GateError, Target
lazy from gate.core.report.redaction import Redactor
lazy from gate.core.server.hosted import Hosted
lazy from gate.core.targets import default_target


class Session:
    """The repository, config and plugins that apply in one directory."""

    def __init__(self, cwd: str | None = None) -> None:
        self.cwd = cwd
        self.config_file: str | None = None
        self.config_ref: str | None = None
        self.hosted: Hosted | None = None
        """On a server, the repository that is receiving a push."""
        self._said: set[str] = set()
        self._probes: dict[str | None, tuple[Git, Git]] = {}

    def look_ahead(self) -> None:
        """Have git find the repository while Python is still importing."""
        with suppress(GitError):  # It will fail again, where that is reported.
            self._probes[self.cwd] = probe(self.cwd)

    @cached_property
    def repository(self) -> Repository | None:
        try:
            return Repository(self.cwd, self._probes.pop(self.cwd, None))
        except NotARepositoryError:
            return None

    def require_repository(self) -> Repository:
        if self.repository is None:
            raise GateError("this is not a git repository. Run the command inside one.")
        return self.repository

    @cached_property
    def policy(self) -> Policy:
        return Policy(self.repository, self.config_ref)

    @cached_property
    def config(self) -> Config:
        return Config.load(self.policy, self.config_file)

    @cached_property
    def plugins(self) -> Registry:
        return self.load_plugins(self.config)

    def load_plugins(self, config: Config) -> Registry:
        return Registry(config, lambda name: PluginHost(self, name))

    @cached_property
    def target(self) -> Target:
        """Where content is going. Unless a command sets it, that is where `git push` would send it."""
        return default_target(self)

    @cached_property
    def redactor(self) -> Redactor:
        return Redactor(self)

    def say(self, message: str) -> None:
        """Tell the person something, once."""
        if message not in self._said:
            self._said.add(message)
            console.note(self.redactor.redact(message))

    def say_what_was_ignored(self) -> None:
        if ignored := self.config.ignored:
            keys = ", ".join(sorted({place.key for place in ignored}))
            self.say(f"ignored in {ignored[0].file}, which is not trusted: {keys}. Read it, then run: gate trust")
