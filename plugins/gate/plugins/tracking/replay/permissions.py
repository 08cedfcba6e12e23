"""Whether an agent prompts for a line by its own rules, for the calls whose transcript does not say."""

import json
import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from glob import escape
from typing import NamedTuple

from gate.hookspecs import Command, GateError, Verdict, decode
from gate.hookspecs.rehearsal import Ruling
from gate.plugins.tracking.inventory.layout import upwards
from gate.plugins.tracking.replay.calls import part
from gate.plugins.tracking.replay.transcripts import home_of

_READS = {"ls", "cat", "echo", "pwd", "head", "tail", "grep", "find", "wc", "which", "diff", "stat", "du", "cd"}
_SEEN_THROUGH = ("timeout", "time", "nice", "nohup", "stdbuf")
_PROJECT_FILES = ("settings.json", "settings.local.json")


class Rules(NamedTuple):
    """Globs over a command."""

    allow: tuple[str, ...] = ()
    ask: tuple[str, ...] = ()

    def insist(self, ruling: Ruling) -> bool:
        """Whether an `ask` rule applies, which no hook's `allow` overrules."""
        return bool(self.ask) and any(_matches(_text(command), self.ask) for command, _ in ruling.steps)

    def let_through(self, ruling: Ruling) -> bool:
        steps = ruling.steps
        return bool(steps) and all(_only_reads(*step) or _matches(_text(step[0]), self.allow) for step in steps)


@cache
def claude_rules(directory: str) -> Rules:
    """Return today's rules of the user and of the project around a directory."""
    paths = [os.path.join(home_of("claude"), "settings.json")]
    paths += [f"{place}/.claude/{name}" for place in upwards(directory) for name in _PROJECT_FILES]
    found = [_rules_in(path) for path in dict.fromkeys(paths) if os.path.isfile(path)]
    return Rules(sum((each.allow for each in found), ()), sum((each.ask for each in found), ()))


@cache
def _rules_in(path: str) -> Rules:
    try:
        with open(path, "rb") as file:
            permissions = part(json.loads(decode(file.read()).strip() or "{}"), "permissions")
        return Rules(*(tuple(_globs(permissions.get(kind) or [])) for kind in Rules._fields))
    except OSError, ValueError, AttributeError, TypeError, RecursionError:
        raise GateError(f"{path} is not a valid settings file, so no rule of Claude Code's was applied.") from None


def _globs(rules: list[str]) -> Iterator[str]:
    for rule in rules:
        if rule == "Bash":
            yield "*"
        elif rule.startswith("Bash(") and rule.endswith(")"):
            glob = "*".join(map(escape, rule[5:-1].split("*")))
            yield from (glob[:-2], f"{glob[:-2]} *") if glob.endswith((":*", " *")) else (glob,)


def _matches(text: str, globs: tuple[str, ...]) -> bool:
    return any(fnmatchcase(text, glob) for glob in globs)


def _text(command: Command) -> str:
    return " ".join([command.name, *command.args])


def _only_reads(command: Command, verdict: Verdict | None) -> bool:
    if verdict is None or command.program in _SEEN_THROUGH:
        return True
    if command.program == "git":
        return verdict.decision == "allow" and not verdict.mutates
    writes = command.wraps or "-delete" in command.args or any(it.writes for it in command.redirects)
    return command.program in _READS and not writes
