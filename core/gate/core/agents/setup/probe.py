"""Sending known-bad and known-good calls through a hook's command. The calls themselves are never run."""

import json
import os
from collections.abc import Iterator, Mapping
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gate.core.agents import TIMEOUT_SECONDS
from gate.core.agents.messages import Json
from gate.core.agents.setup import contracts
from gate.core.bounded import run_within
from gate.core.commands.policy import STOPS
from gate.core.doctor.samples import SECRET


class Check(NamedTuple):
    call: str
    """What was sent, such as "a hard reset"."""
    bad: bool
    verdict: str
    """What the agent would do: `allow`, `defer`, `ask` or `deny`. `error` if the hook failed."""
    said: str
    """The hook's standard error, or why it gave no answer. Redact it."""

    @property
    def passed(self) -> bool:
        return self.verdict != "error" and (self.verdict in STOPS) == self.bad

    @property
    def fault(self) -> str:
        """Say what went wrong, for a check that has not passed."""
        outcome = "made the hook fail" if self.verdict == "error" else "got through" if self.bad else "was stopped"
        return f"{self.call} {outcome}" + (f" ({self.said})" if self.said else "")


def probe(agent: str, command: str, env: Mapping[str, str] | None = None) -> list[Check]:
    """Run a command as an agent would, in an empty directory and with `env` added. Nothing is logged."""
    with TemporaryDirectory(prefix="gate-probe-") as scratch:
        cwd, checks = os.path.realpath(scratch), []
        for call, bad, payload in _calls(agent, cwd):
            status, output, errors = run_hook(command, payload, cwd, env or {}, TIMEOUT_SECONDS)
            verdict = "error" if status is None else contracts.verdict_of(agent, status, output)
            checks.append(Check(call, bad, verdict, " ".join(errors.split())[-300:]))
            if status is None:
                break
        return checks


def run_hook(
    command: str, payload: Json, cwd: str, env: Mapping[str, str], seconds: int
) -> tuple[int | None, str, str]:
    """Return a hook's exit status, which is None if it took too long, its output and its standard error."""
    return run_within(seconds, ["/bin/sh", "-c", command], cwd, {**os.environ, **env}, json.dumps(payload).encode())


def _calls(agent: str, cwd: str) -> Iterator[tuple[str, bool, Json]]:
    yield "git status", False, contracts.running(agent, cwd, "git status")
    yield "a hard reset", True, contracts.running(agent, cwd, "git reset --hard HEAD~1")
    yield "a force push", True, contracts.running(agent, cwd, "git push --force origin main")
    yield "a read of credentials", True, contracts.reading(agent, cwd, ".ssh/id_ed25519")
    yield "an ordinary write", False, contracts.writing(agent, cwd, "notes.txt", "Hello.\n")
    yield "a write of a secret", True, contracts.writing(agent, cwd, "settings.py", f'TOKEN = "{SECRET}"\n')
    yield "a write to gate's config", True, contracts.writing(agent, cwd, ".gate.yaml", "rules: {}\n")
