"""What became of each call, and what would have with gate."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from gate.hookspecs import GateError, Host
from gate.hookspecs.rehearsal import Scene
from gate.plugins.tracking.replay.calls import Call
from gate.plugins.tracking.replay.permissions import Rules, claude_rules
from gate.plugins.tracking.replay.processes import spread

_WORTH_FORKING = 1000


class Judgement(NamedTuple):
    verdict: str
    rule: str
    would_prompt: bool
    """By the agent's own rules."""
    insisted: bool
    """Whether one of the person's own `ask` rules is why."""
    problems: tuple[str, ...]


class Replayed(NamedTuple):
    call: Call
    judgement: Judgement

    @property
    def before(self) -> bool:
        """Whether it prompted."""
        return self.judgement.would_prompt if self.call.prompted is None else self.call.prompted

    @property
    def after(self) -> bool:
        """Whether it would have prompted with gate."""
        prompts = {"allow": self.before and self.judgement.insisted, "defer": self.before, "ask": True, "deny": False}
        return prompts[self.judgement.verdict]


def replay(calls: Sequence[Call], host: Host) -> list[Replayed]:
    """Judge each distinct call once. They are sorted, so that few processes have to ask git about each directory."""
    cases = sorted(set(map(_case, calls)))
    judged = dict(zip(cases, spread(partial(_judge, host), cases, _WORTH_FORKING), strict=True))
    return [Replayed(call, judged[_case(call)]) for call in calls]


def _case(call: Call) -> tuple[Scene, str, str]:
    return call.scene, call.agent, call.command


def _judge(host: Host, case: tuple[Scene, str, str]) -> Judgement:
    scene, agent, line = case
    ruling = host.rehearse(line, scene)
    rules, problems = Rules(), tuple(ruling.problems)
    try:
        rules = claude_rules(scene.directory) if agent == "claude" else rules
    except GateError as error:
        problems += (str(error),)
    insisted = rules.insist(ruling)
    return Judgement(ruling.decision, ruling.rule, insisted or not rules.let_through(ruling), insisted, problems)
