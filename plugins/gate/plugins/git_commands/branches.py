"""Which branch a command finds checked out. gate sees the repository before the line runs, so it follows the line."""

import os
from functools import lru_cache

from gate.hookspecs import Command, Word
from gate.plugins.git_commands.call import Call, call_of

UNKNOWN, DETACHED = "?", ""  # Neither can be a branch's name.
_PRINTS_BRANCH = ("branch --show-current", "rev-parse --abbrev-ref HEAD", "symbolic-ref --short HEAD")


def possible_branches(call: Call, *, doubting: bool = False) -> set[str]:
    """Unless `doubting`, a new branch that nothing seems to stand in the way of is taken to have been made."""
    branches = {(call.checkout.branch or DETACHED) if call.checkout else UNKNOWN}
    by_command = {other.command: other for other in call.earlier}
    for command in call.command.earlier:
        other = by_command.get(command)
        if other and other.checkout and call.checkout and other.checkout.top != call.checkout.top:
            continue  # Another worktree has its own HEAD.
        branch = _switches_to(other) if other else UNKNOWN if _gh_switches(command) else None
        if branch is not None:
            sure = command in call.command.succeeded or (
                not doubting and command in call.command.ran and other and _should_succeed(other)
            )
            branches = {branch} if sure and (not other or other.directory) else {*branches, branch}
    return branches


def resolved(word: Word, call: Call) -> list[Word]:
    """Return the words that this may be, once `$(git branch --show-current)` and its like are filled in."""
    if word.known or len(word.sources) != 1 or (query := " ".join(word.sources[0].args)) not in _PRINTS_BRANCH:
        return [word]
    branches = possible_branches(call_of(word.sources[0], call.context), doubting=True)
    texts = [word.replace(f"$(git {query})", branch) for branch in sorted(branches)]
    return [word] if branches & {UNKNOWN, DETACHED} or any("$" in text for text in texts) else list(map(Word, texts))


def checkout_paths(call: Call) -> list[Word]:
    """Return the operands of `git checkout` that are files to overwrite, rather than a branch to switch to."""
    operands = call.operands
    if call.options.dashes is not None:
        return operands[call.options.dashes :]
    if not operands or call.has("b", "B", "orphan", "detach", "track"):
        return []
    if operands[1:]:
        return operands[1:] if call.has_ref(operands[0]) or not _may_be_path(call, operands[0]) else operands
    return operands if not call.has_ref(operands[0]) and _may_be_path(call, operands[0]) else []


def _may_be_path(call: Call, word: Word) -> bool:
    if not word.known or word.startswith((":", ".")) or any(character in word for character in "*?[\\"):
        return True
    if call.has("ours", "theirs") or os.path.lexists(os.path.join(call.directory or "/", word)):
        return True
    return bool(call.checkout and call.checkout.query("ls-files", "--", word))


def _gh_switches(command: Command) -> bool:
    return command.program == "gh" and bool({"checkout", "co", "merge", "develop", "close"}.intersection(command.args))


@lru_cache(maxsize=1024)  # Each rename or `checkout -` asks about all the commands before it.
def _switches_to(call: Call) -> str | None:
    """Return the branch that is checked out if a command succeeds, or None if it stays."""
    operands = call.operands
    if call.unclear or call.shell_alias or call.name.startswith("bisect") or call.has("exec", "abort", "continue"):
        return None if call.name in ("merge", "cherry-pick", "revert") else UNKNOWN
    if call.has("help", "dry-run"):
        return None
    if call.name in ("checkout", "switch"):
        return _checked_out(call)
    if call.name == "branch" and call.has("move", "M") and operands:
        renames_current = not operands[1:] or operands[0] in possible_branches(call)
        return _named(operands[-1]) if renames_current else None
    position = {"rebase": 0 if call.has("root") else 1, "stash branch": 0, "symbolic-ref": 1}.get(call.name)
    return _named(operands[position]) if position is not None and operands[position:] else None


def _checked_out(call: Call) -> str | None:
    if created := call.options.value("b", "B", "create", "force-create", "orphan"):
        return _named(created)
    if call.has("detach"):
        return DETACHED
    if call.options.unclear or not all(word.known for word in call.operands[: call.options.dashes]):
        return UNKNOWN
    if not call.operands or (call.name == "checkout" and checkout_paths(call)):
        return None
    target = call.operands[0]
    if target in ("HEAD", "@"):
        return None
    if target in ("-", "@{-1}") and call.checkout and all(_switches_to(other) is None for other in call.earlier):
        return _named(Word(call.checkout.query("rev-parse", "--symbolic-full-name", "@{-1}") or "-"))
    return _named(target.after(target.find("/") + 1) if call.has("track") else target)


def _named(word: Word) -> str:
    return word.removeprefix("refs/heads/") if word.known and word != "-" and "@{" not in word else UNKNOWN


def _should_succeed(call: Call) -> bool:
    """Whether this makes a new branch where HEAD is, which uncommitted changes cannot get in the way of."""
    name = call.options.value("b", "create")
    if not (name and call.checkout) or call.operands or call.options.unusual:
        return False
    if call.checkout.query("check-ref-format", "--branch", name) is None:
        return False
    taken = (call.checkout.query("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads") or "").split()
    taken += [word for other in call.earlier for word in other.args]
    return not any(f"{name}/".startswith(f"{other}/") or other.startswith(f"{name}/") for other in taken)
