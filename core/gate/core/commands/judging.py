"""Putting one line's commands before the plugins."""

import os
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from gate.core.commands import rules
from gate.core.commands.checkouts import Checkouts
from gate.core.commands.harmless import is_harmless, is_plain
from gate.core.commands.policy import TIERS, CommandPolicy
from gate.core.plugins.plugin import Plugin, PluginError
from gate.core.shell.line import commands_under
from gate.core.shell.syntax import Budget, TooComplexError
from gate.core.storage.files import cache_dir, config_dir, state_dir
from gate.hookspecs import Checkout, Command, GateError, Verdict, Word
lazy from gate.core.commands.drafts import drafts_of

GUARDED_PROGRAMS = ("git", "gh")
"""What is stopped, rather than left to the agent, when gate cannot judge it."""
_resolved = cache(os.path.realpath)


class Caller(NamedTuple):
    """What an agent reveals about the session that wants to run a command."""

    worker: bool = False
    prompts: bool = True
    """Whether a prompt is certain to reach a person."""
    read_only: bool = False


class Step(NamedTuple):
    """The strictest verdict on one command. There is none for a harmless one."""

    command: Command
    verdict: Verdict | None


def strictest(verdicts: Iterable[Verdict]) -> Verdict | None:
    """Among equals, a change comes before a read, and any rule before none."""
    return max(
        verdicts, key=lambda it: (TIERS.index(it.decision), it.mutates, it.rule != rules.NO_OPINION.id), default=None
    )


class Judge:
    """The `context` argument of `classify_command`, for one line. `gate.hookspecs.Context` documents it."""

    def __init__(
        self, cwd: str, caller: Caller, plugins: Sequence[Plugin], policy: CommandPolicy, checkouts: Checkouts
    ) -> None:
        self.cwd, self.worker = cwd, caller.worker
        self.budget = Budget()
        self.problems: list[str] = []
        self._caller, self._plugins, self._policy, self._checkouts = caller, plugins, policy, checkouts

    @cached_property
    def own_directories(self) -> Sequence[str]:
        return [_resolved(directory) for directory in (config_dir(), state_dir(), cache_dir())]

    def checkout(self, directory: str | None) -> Checkout | None:
        return self._checkouts.at(directory)

    def is_protected(self, branch: str, directory: str | None = None) -> bool:
        if self._policy.is_protected(branch):
            return True
        if directory == self.cwd or not (other := self._checkouts.at(directory)):
            return False
        try:
            return bool(other.policy and other.policy.is_protected(branch))
        except GateError as error:
            self.problems.append(str(error))
            return False

    def classify(self, script: Sequence[Word], parent: Command, cwd: str | None) -> Sequence[Verdict]:
        try:
            commands = commands_under(parent, script, cwd, self.budget)
        except TooComplexError:
            return [rules.TOO_COMPLEX.verdict()]
        return [verdict for command in commands for verdict in self._opinions(command)]

    def steps(self, commands: Sequence[Command]) -> list[Step]:
        drafts: set[str] = set()
        if commands and commands[-1].written:
            drafts = drafts_of(commands)
        return [self._step(command, drafts) for command in commands]

    def _step(self, command: Command, drafts: set[str]) -> Step:
        opinions = self._opinions(command)
        verdicts = [it._replace(decision=self._policy.tier(it.rule, it.decision) or "defer") for it in opinions]
        if any(verdict.mutates for verdict in opinions):
            if self.worker and (tier := self._policy.tier(rules.WORKER.id, "deny")) not in (None, "allow"):
                verdicts.insert(0, rules.WORKER.verdict()._replace(decision=tier or "deny"))
            if self._caller.read_only:
                verdicts.append(rules.READ_ONLY.verdict())
        verdict = strictest(verdicts)
        if verdict is None and not is_harmless(command, self.cwd, drafts):
            verdict = rules.NO_OPINION.verdict()
        elif verdict and verdict.decision == "allow" and not is_plain(command, self.cwd):
            verdict = rules.NOT_PLAIN.verdict()
        return Step(command, verdict)

    def _opinions(self, command: Command) -> list[Verdict]:
        verdicts, failed = list(self._policy.pattern_verdicts(command)), False
        for plugin in self._plugins:
            try:
                for verdict in plugin.call("classify_command", Verdict, command=command, context=self):
                    if verdict.decision not in TIERS or not all(isinstance(text, str) for text in verdict[1:4]):
                        raise PluginError(f"plugin {plugin.name} gave a verdict other than {', '.join(TIERS)}.")
                    verdicts.append(verdict if verdict.rule else verdict._replace(rule=plugin.name))
            except PluginError as error:
                self.problems.append(str(error))
                failed = True
        if failed and not verdicts and command.program in GUARDED_PROGRAMS:
            verdicts.append(rules.NOT_CHECKED.verdict())
        return verdicts
