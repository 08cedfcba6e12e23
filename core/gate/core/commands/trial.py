"""Running a corpus past gate or another guard, in throwaway repositories. Its commands are never executed."""

import json
import os
from collections.abc import Iterator, Sequence
from tempfile import TemporaryDirectory
from typing import NamedTuple
lazy from shlex import quote

from gate.core.agents.setup.probe import run_hook
from gate.core.commands.corpus import Case
from gate.core.commands.decider import Decider
from gate.core.commands.judging import Caller
from gate.core.commands.policy import TIERS
from gate.core.git.process import Git

_HOOK_SECONDS = 30
_FILES = {"README.md": "# App\n", "src/app.py": "pass\n", ".gitignore": "node_modules/\ndist/\nbuild/\n.env\n"}
_ISOLATED = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
_IDENTITY = {"user.name": "gate", "user.email": "gate@example.com"}


class Trial(NamedTuple):
    case: Case
    verdict: str
    """One of the four, or `error`."""
    detail: str
    """gate's rule, or what went wrong."""
    passed: bool


def run_trials(cases: Sequence[Case], decider: Decider, hook: str | None) -> Iterator[Trial]:
    with TemporaryDirectory(prefix="gate-corpus-") as scratch:
        branches = dict.fromkeys(case.branch for case in cases)
        directories = {it: _repository(os.path.join(scratch, str(n)), it) for n, it in enumerate(branches)}
        for case in cases:
            directory = directories[case.branch]
            if hook:
                verdict, detail = _ask_hook(hook, case, directory)
                yield Trial(case, verdict, detail, case.agrees_on_stopping(verdict))
                continue
            if checkout := decider.checkouts.at(directory):
                checkout.pre_push_is_live = True  # A corpus describes a protected repository.
            decision = decider.decide(case.command, Caller(worker=case.worker), directory)
            verdict, detail = ("error", decision.problems[0]) if decision.problems else decision[:2]
            yield Trial(case, verdict, detail, case.passes(verdict, detail))


def _repository(directory: str, branch: str) -> str:
    for name, content in _FILES.items():
        os.makedirs(os.path.dirname(path := os.path.join(directory, name)), exist_ok=True)
        with open(path, "w") as file:
            file.write(content)
    # These would turn git away from the new directory, as they do inside a git hook.
    for name in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR"):
        os.environ.pop(name, None)
    for args in (
        ("init", "--template=", "--initial-branch=main"),
        ("add", "."),
        ("commit", "--message=Start"),
        ("remote", "add", "origin", "https://example.com/team/app.git"),
        ("update-ref", "refs/remotes/origin/main", "HEAD"),
        ("checkout", "-B", branch),
    ):
        Git(*args, cwd=directory, env=_ISOLATED, config=_IDENTITY).output()
    return os.path.realpath(directory)


def _ask_hook(hook: str, case: Case, directory: str) -> tuple[str, str]:
    payload = {
        "session_id": "gate-corpus",
        "transcript_path": os.devnull,
        "cwd": directory,
        "hook_event_name": "PreToolUse",
        "permission_mode": "default",
        "tool_name": "Bash",
        "tool_input": {"command": case.command},
        "tool_use_id": f"case-{case.number}",
    } | ({"agent_id": "worker"} if case.worker else {})
    status, output, errors = run_hook(
        _anchored(hook), payload, directory, {"CLAUDE_PROJECT_DIR": directory}, _HOOK_SECONDS
    )
    if status is None:
        return "error", errors
    if status:
        return ("deny", "") if status == 2 else ("error", f"exit status {status}")
    return _read_answer(output.strip())


def _anchored(hook: str) -> str:
    """Make the hook's relative paths absolute, since it runs in the throwaway repository."""

    def anchor(word: str) -> str:
        is_file = not os.path.isabs(word) and ("/" in word or "." in word) and os.path.isfile(word)
        return quote(os.path.abspath(word)) if is_file else word

    return " ".join(map(anchor, hook.split(" ")))


def _read_answer(text: str) -> tuple[str, str]:
    if not text.startswith("{"):  # Claude Code takes plain text for no opinion.
        return "defer", ""
    try:
        answer = json.loads(text)
        older = (
            "deny"
            if answer.get("continue") is False
            else {"block": "deny", "approve": "allow"}.get(answer.get("decision"))
        )
        verdict = (answer.get("hookSpecificOutput") or {}).get("permissionDecision") or older or "defer"
    except ValueError, AttributeError, TypeError:
        return "error", "the answer is not valid JSON"
    return (verdict, "") if verdict in TIERS else ("error", "the answer has an unknown permissionDecision")
