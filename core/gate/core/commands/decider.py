"""The one path from a shell line, or a file tool's call, to a decision."""

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from gate.core.agents import is_declared_worker
from gate.core.commands import rules
from gate.core.commands.checkouts import Checkouts
from gate.core.commands.judging import GUARDED_PROGRAMS, Caller, Judge, Step, strictest
from gate.core.commands.policy import STOPS, CommandPolicy, full_config, user_config
from gate.core.config.layers import Config
from gate.core.console import nearest
from gate.core.failures import describe
from gate.core.plugins.plugin import PluginError
from gate.core.session import Session
from gate.core.shell.line import commands_of
from gate.core.shell.syntax import TooComplexError
from gate.hookspecs import Command, GateError, Redirect, Rule, Tier, Verdict, Word

_HAND_OVER = "If it is needed, give the command to the person to run in their own terminal."
_NO_RETRY = "Do not rephrase it and try again."


class Decision(NamedTuple):
    """All of its text is safe to print, except for the commands in `steps`."""

    verdict: Tier
    rule: str
    reason: str
    """Why and, for a stop, the next safe step."""
    problems: tuple[str, ...] = ()
    """What is wrong with the config or the plugins. While anything is, nothing is allowed."""
    steps: Sequence[Step] = ()


class Decider:
    """Decides by one session's config and plugins. It remembers what git has told it, so keep one for many lines only
    while they are not being run."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.problems: list[str] = []
        self._load_config()
        self._plugins = session.plugins.enabled("classify_command")
        self.problems += [str(plugin.problem) for plugin in session.plugins.broken()]
        self.policy = CommandPolicy(session.config)
        self.checkouts = Checkouts(session)
        self._check_rule_ids()

    def decide(self, line: str, caller: Caller, cwd: str | None = None) -> Decision:
        """Judge a shell line that starts in `cwd`, or else in the session's directory."""
        return self._decide(line, caller, cwd, lambda judge: commands_of(line, judge.cwd, judge.budget))

    def decide_file(self, path: str, caller: Caller, *, writes: bool, cwd: str | None = None) -> Decision:
        """Judge a file tool as the command that would do the same. The verdict is never `allow`."""

        def as_command(judge: Judge) -> list[Command]:
            word = Word(os.path.expanduser(path))
            reading = Command("cat", [Word("--"), word], judge.cwd)
            writing = Command("", (), judge.cwd, redirects=(Redirect(True, word, reading.path(word)),))
            return [writing if writes else reading, Command("", (), judge.cwd, opaque=Word())]

        return self._decide("", caller, cwd, as_command)

    @cached_property
    def rules(self) -> dict[str, list[Rule]]:
        """Every declared rule, by the name of its plugin."""
        declared = {"core": list(rules.RULES)}
        for plugin in self._session.plugins.enabled("declare_rules"):
            try:
                declared[plugin.name] = list(plugin.call("declare_rules", Rule))
            except PluginError as error:
                self.problems.append(str(error))
        return declared

    def _decide(self, line: str, caller: Caller, cwd: str | None, read: Callable[[Judge], list[Command]]) -> Decision:
        caller = caller._replace(worker=caller.worker or is_declared_worker())
        start = os.path.realpath(cwd or self._session.cwd or ".")
        judge, steps = Judge(start, caller, self._plugins, self.policy, self.checkouts), []
        try:
            steps = judge.steps(read(judge))
            verdict = strictest(step.verdict for step in steps if step.verdict) or rules.NO_OPINION.verdict()
        except TooComplexError, RecursionError:
            tier = self.policy.tier(rules.TOO_COMPLEX.id, "ask")
            verdict = rules.TOO_COMPLEX.verdict()._replace(decision=tier if tier and tier in STOPS else "defer")
        except Exception as error:
            judge.problems.append(f"the line could not be read: {describe(error)}")
            verdict = (rules.NOT_CHECKED if any(it in line for it in GUARDED_PROGRAMS) else rules.DEGRADED).verdict()
        return self.conclude(verdict, caller, judge.problems, steps)

    def conclude(
        self, verdict: Verdict, caller: Caller, problems: Sequence[str] = (), steps: Sequence[Step] = ()
    ) -> Decision:
        """Turn the verdict that prevails into what this caller is told."""
        verdict = self._printable(verdict)
        problems = tuple(self._session.redactor.redact(it) for it in dict.fromkeys([*self.problems, *problems]))
        if problems and verdict.decision == "allow":
            verdict = rules.DEGRADED.verdict()
        if verdict.decision == "ask" and (caller.worker or not (caller.prompts and self.policy.prompts)):
            verdict = verdict._replace(decision="deny", reason=f"{verdict.reason} Nobody can be asked in this session.")
        return Decision(verdict.decision, verdict.rule, _explain(verdict), problems, steps)

    def _printable(self, verdict: Verdict) -> Verdict:
        """Redact what is not a declared rule's constant text. Redaction loads the leak patterns, which takes time."""
        if (verdict.rule, verdict.reason, verdict.instead) in self._constant_texts:
            return verdict
        rule, reason, instead = (text and self._session.redactor.redact(text) for text in verdict[1:4])
        return verdict._replace(rule=rule, reason=reason or f"The rule {rule} applies.", instead=instead)

    @cached_property
    def _constant_texts(self) -> set[tuple[str, str, str]]:
        return {(rule.id, rule.reason, rule.instead) for table in self.rules.values() for rule in table}

    def _load_config(self) -> None:
        """Use as much of the config as works, so that breaking the repository's does not shake off the user's."""
        session = self._session
        for load in (full_config, user_config, lambda _: Config()):
            try:
                session.config = load(session)
                session.plugins = session.load_plugins(session.config)
                return
            except (GateError, OSError) as error:
                self.problems.append(describe(error))

    def _check_rule_ids(self) -> None:
        """Report a slip in a rule's id. One that is like no other may belong to a plugin that declares none."""
        for layer in self._session.config.layers:
            for name in layer.values.get("rules", ()):
                known = [rule.id for table in self.rules.values() for rule in table]
                known += [pattern["id"] for pattern in self._session.config.values["command_patterns"]]
                if name not in known and (meant := nearest(name, known, cutoff=0.8)):
                    place = layer.place.child("rules").child(name)
                    self.problems.append(str(place.error(f'there is no such rule. Did you mean "{meant}"?')))


def _explain(verdict: Verdict) -> str:
    if verdict.decision not in STOPS:
        return verdict.reason
    return " ".join([verdict.reason, verdict.instead or _HAND_OVER, _NO_RETRY])
