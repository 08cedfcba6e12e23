"""The one path from any agent's call of a tool to a decision."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from gate.core.agents.tools import Action, UnreadableCallError, Write
from gate.core.commands import rules
from gate.core.commands.decider import Decider, Decision
from gate.core.commands.judging import Caller, Step
from gate.core.commands.policy import TIERS
from gate.core.failures import describe
from gate.core.session import Session
from gate.core.shell.outputs import output_of
lazy from gate.core.agents.leaks import WriteScan
lazy from gate.core.agents.patches import read_patch


def decide(session: Session, action: Action, caller: Caller) -> Decision | None:
    """Judge an action that starts in the session's directory. Return None if it touches nothing."""
    decider, decisions = Decider(session), []
    writes: list[Write] = []
    on_files = [(action, session.cwd or ".")]
    if action.command is not None:
        decision = decider.decide(action.command, caller)
        on_files += _patches(decision.steps)
        # PowerShell is read as bash, which is close enough to stop a command, but not to vouch for one.
        vouched = action.bash or decision.verdict != "allow"
        decisions.append(decision if vouched else decider.conclude(rules.NO_OPINION.verdict(), caller))
        writes += _redirected(decision.steps)
    for each, directory in on_files:
        decisions += (decider.decide_file(path, caller, writes=False, cwd=directory) for path in each.reads)
        decisions += (decider.decide_file(path, caller, writes=True, cwd=directory) for path in each.changed)
        writes += (_located(write, directory) for write in each.writes)
    if writes and not any(decision.verdict == "deny" for decision in decisions):
        decisions += _scanned(session, decider, writes, caller)
    return max(decisions, key=lambda it: (TIERS.index(it.verdict), len(it.problems)), default=None)


def _scanned(session: Session, decider: Decider, writes: list[Write], caller: Caller) -> Iterator[Decision]:
    if (tier := decider.policy.tier(rules.WRITE_LEAK.id, "deny")) in (None, "allow", "defer"):
        return
    scan = WriteScan(session)
    try:
        scan.scan(writes)
    except Exception as error:
        scan.problems.append(describe(error))
    problems = [f"a write was not fully checked: {problem}" for problem in scan.problems]
    if scan.findings:
        verdict = rules.WRITE_LEAK.verdict(" ".join(scan.findings))
        yield decider.conclude(verdict._replace(decision=tier or "deny"), caller, problems)
    elif problems:  # A refusal would stop the repair too, and the push is still refused.
        yield decider.conclude(rules.DEGRADED.verdict(), caller, problems)


def _redirected(steps: Sequence[Step]) -> Iterator[Write]:
    """Yield the text that a line spells out, and puts in files by a redirect or by `tee`."""
    for command, _ in steps:
        paths = [redirect.path for redirect in command.redirects if redirect.writes]
        if command.program == "tee":
            paths += (command.path(arg) for arg in command.args if not arg.startswith("-"))
        if any(paths) and (text := output_of(command, ())).strip():
            yield from (_located(Write(path, text), "/") for path in paths if path and not path.startswith("/dev/"))


def _patches(steps: Sequence[Step]) -> Iterator[tuple[Action, str]]:
    """Yield each patch that a line spells out for `apply_patch`, with its directory."""
    for command, _ in steps:
        if command.program in ("apply_patch", "applypatch") and command.cwd:
            with suppress(UnreadableCallError):  # It comes from a file or a program.
                yield read_patch(command.args[0] if command.args else command.stdin or ""), command.cwd


def _located(write: Write, directory: str) -> Write:
    def real(path: str) -> str:
        return os.path.realpath(os.path.join(directory, os.path.expanduser(path)))

    return write._replace(path=real(write.path), moved_from=write.moved_from and real(write.moved_from))
