"""The questions that the table asks about a command."""

import os
from collections.abc import Callable
lazy from shutil import which

from gate.hookspecs import Word, is_within
from gate.plugins.git_commands import settings
from gate.plugins.git_commands.branches import UNKNOWN, possible_branches, resolved
from gate.plugins.git_commands.call import Call

_SWITCHES_OFF = {"HUSKY": ("0",), "LEFTHOOK": ("0", "false")}
_SKIP_LISTS = ("SKIP", "HUSKY_SKIP_HOOKS", "LEFTHOOK_EXCLUDE", "OVERCOMMIT_DISABLE", "SKIP_SIMPLE_GIT_HOOKS")
_CONFIG_LOCATIONS = ("HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM")
_GATE_INPUTS = ("XDG_STATE_HOME", "GATE_TERMS")
_LISTING = ("list", "show-current", "contains", "no-contains", "merged", "no-merged", "points-at", "n", "verify")
_BRANCH_EDITS = ("delete", "D", "move", "M", "copy", "C", "force", "set-upstream-to", "unset-upstream")


def skips_hooks(call: Call) -> bool:
    env = call.command.env
    return (
        call.has("no-verify")
        or any("gate.skip" in option for option in call.options.values("push-option"))
        or any(settings.moves_hooks(key) or "gate.skip" in value for key, value in call.overrides)
        or any(env.get(name) for name in _SKIP_LISTS)
        or any((it := env.get(name)) and (it in off or not it.known) for name, off in _SWITCHES_OFF.items())
        or (call.name in ("commit", "push") and any(name in env for name in (*_CONFIG_LOCATIONS, *_GATE_INPUTS)))
    )


def only_lists(call: Call) -> bool:
    """For `git branch` and `git tag`."""
    return not call.has(*_BRANCH_EDITS, "edit-description") and (not call.operands or call.has(*_LISTING))


def whole_tree(call: Call, paths: list[Word]) -> bool:
    """Whether pathspecs cover the whole of the current directory, or cannot be known."""
    excludes = [path for path in paths if path.startswith((":!", ":^")) or "exclude" in _magic(path)]
    if call.has("pathspec-from-file") or (paths and excludes == paths):
        return True
    return any(_covers_directory(call, path) for path in paths if path not in excludes)


def _magic(path: str) -> str:
    return path.partition(")")[0] + ")" if path.startswith(":(") else ":" if path.startswith(":") else ""


def _covers_directory(call: Call, path: Word) -> bool:
    if not path.known:
        return path.splits
    plain = path.removeprefix(_magic(path))
    plain = (plain.lstrip("/:") if path.startswith(":") else plain).rstrip("*?/") or "."
    here = os.path.realpath(call.directory or "/unknown")
    return is_within(here, os.path.realpath(os.path.join(here, plain)))


def on_protected(call: Call) -> bool:
    return any(branch == UNKNOWN or call.is_protected(branch) for branch in possible_branches(call))


def names_protected(call: Call, words: list[Word]) -> bool:
    names = [name for word in words for name in resolved(word, call)]
    return any(not name.known or call.is_protected(name.removeprefix("refs/").removeprefix("heads/")) for name in names)


def renames_protected(call: Call) -> bool:
    return call.has("move") and (names_protected(call, call.operands) or (not call.operands[1:] and on_protected(call)))


def hides_reset_mode(call: Call) -> bool:
    """Whether a word that cannot be known stands where `--hard` would, rather than for a commit or a path."""
    after_commit = call.operands[:1] == ["HEAD"] and all(word.known or word.sources for word in call.operands)
    return call.options.unclear and not (call.has("soft", "mixed") or after_commit)


def rebases_protected(call: Call) -> bool:
    if call.has("continue", "abort", "quit", "skip", "edit-todo", "show-current-patch"):
        return False
    named = call.operands[0 if call.has("root") else 1 :]
    if named and named[0] not in ("HEAD", "@"):
        return names_protected(call, named) or named[0] == "-" or "@{" in named[0]
    return call.checkout is not None and on_protected(call)


def pull_rebases_protected(call: Call) -> bool:
    """Catching up with a branch's own upstream is routine. Replaying it on another is a rebase like any other."""
    declines = call.has("ff-only") or "rebase" in call.options.negated or call.options.value("rebase") == "false"
    if declines or not call.operands[1:]:
        return False
    return any(
        call.has("rebase") or settings.is_true(call.setting(f"branch.{branch}.rebase") or call.setting("pull.rebase"))
        for branch in possible_branches(call) - {UNKNOWN, *call.operands[1:]}
        if call.is_protected(branch)
    )


def forced_fetches(call: Call) -> list[Word]:
    """Return the local refs that a fetch would overwrite."""
    forced = [word for word in call.operands[1:] if ":" in word and (word.startswith("+") or call.has("force"))]
    return [word.after(word.index(":") + 1) for word in forced]


def fetch_moves_protected(call: Call) -> bool:
    refs = forced_fetches(call)
    return names_protected(call, refs) or any(ref in ("refs/*", "refs/heads/*", "*") for ref in refs)


def resets_existing(call: Call) -> bool:
    """For `checkout -B` and its like, which make a branch if there is none."""
    names = call.options.values("B", "force-create")
    return any(not name.known or call.has_ref(f"refs/heads/{name}") for name in names)


def updates_protected(call: Call) -> bool:
    return on_protected(call) if call.operands[:1] == ["HEAD"] else names_protected(call, call.operands[:1])


def cleans(call: Call) -> bool:
    unforced = call.setting("clean.requireforce")
    return call.has("force", "interactive") or bool(unforced and not settings.is_true(unforced))


def prunes_recent(call: Call) -> bool:
    expiries = [*call.options.values("prune"), *(value for key, value in call.overrides if "expire" in key)]
    return any(not any(unit in expiry for unit in ("never", "week", "month", "year")) for expiry in expiries)


def stores(call: Call, matters: Callable[[str], bool]) -> bool:
    return any(matters(key) for key, _ in settings.config_writes(call))


def autocorrects(call: Call) -> bool:
    """Whether git would take an unknown subcommand for a slip, and run its best guess."""
    setting = call.setting("help.autocorrect")
    return settings.is_true(setting) and setting not in ("never", "show", "prompt") and not which(f"git-{call.name}")


def reads_outside(call: Call) -> bool:
    """Whether an operand is a path outside the work tree, on which `git diff` compares any two files."""
    if not (top := call.checkout and call.checkout.top):
        return True
    return not all(is_within(os.path.realpath(os.path.join(call.directory or "/", it)), top) for it in call.operands)
