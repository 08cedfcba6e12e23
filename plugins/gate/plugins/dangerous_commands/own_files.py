"""gate's own files: its config, state and caches, the git hooks, and its registration with agents."""

import os
import sys
from collections.abc import Iterator

from gate.hookspecs import Command, Context, Rule, is_within
from gate.plugins.dangerous_commands import effects, rules

_FILES = (
    *("/.gate.yaml", "/.claude/settings.json", "/.claude/settings.local.json", "/.codex/hooks.json"),
    *("/.gemini/settings.json", "/.cursor/hooks.json", "/.husky/pre-push"),
    *("/.codex/config.toml", "copilot/settings.json", "copilot/settings.local.json"),  # These can turn hooks off.
)
_MOVED = {  # The variables that move an agent's directory, and what the files in it start with.
    "CLAUDE_CONFIG_DIR": ("settings.json",),
    "CODEX_HOME": ("hooks.json", "config.toml"),
    "COPILOT_HOME": ("hooks", "settings.json"),
    "PI_CODING_AGENT_DIR": ("extensions/gate",),
}
_DIRECTORIES = (
    *("/.git/hooks/", "/hooks.before-gate/", "/.husky/_/", "/.copilot/hooks/", "/.github/hooks/"),
    *("-path hooks)/", "-dir)/hooks/"),  # As in "$(git rev-parse --git-dir)/hooks".
)
_EXTENSIONS = ("/.pi/agent/extensions/gate", "/.pi/extensions/gate", "opencode/plugins/gate")
_HOLDERS = ("/.claude", "/.codex", "/.gemini", "/.cursor", "/.copilot", "/.pi", "/.opencode", "/.husky", "/.git")
_GIT_CONFIG = ("/.git/config", "/.gitconfig", "/.config/git/config", "/config.worktree")


def check(command: Command, context: Context) -> Iterator[Rule]:
    removed = [path for word in effects.removed(command) for path in effects.located(command, word, follow=False)]
    written = [path for word in effects.written(command) for path in effects.located(command, word)]
    if command.program == "find" and "-delete" in command.args:
        written += [path for word in command.args[:1] for path in effects.located(command, word)]
    if command.program == "chmod" and command.args[:1] in (("+x",), ("u+x",), ("a+x",), ("755",)):
        return
    for path in (*removed, *written):
        if _is_ours(path, context) or (path in removed and _holds_ours(path, context)):
            yield rules.CHANGE_GATE
        elif path.lower().endswith(_GIT_CONFIG):
            yield rules.CHANGE_HOOKS


def _is_ours(path: str, context: Context) -> bool:
    lower = path.lower()
    if lower.endswith(_FILES) or any(part in f"{lower}/" for part in (*_DIRECTORIES, *_EXTENSIONS)):
        return True
    if "/hooks/" in f"{lower.partition('/.git/modules/')[2]}/" or path == os.path.realpath(sys.argv[0]):
        return True
    if any(is_within(path, directory) for directory in context.own_directories):
        return True
    for variable, names in _MOVED.items():
        if (moved := os.environ.get(variable)) and os.path.relpath(path, os.path.realpath(moved)).startswith(names):
            return True
    name = os.path.basename(path)
    return (name.startswith(("pre-", "commit-msg")) or "hooks" in name) and _is_in_hooks_directory(path, context)


def _is_in_hooks_directory(path: str, context: Context) -> bool:
    if not (checkout := context.checkout(context.cwd)):
        return False
    configured = checkout.config.get("core.hookspath", [os.path.join(checkout.common_dir, "hooks")])[-1]
    return is_within(path, os.path.realpath(os.path.join(checkout.top or "", os.path.expanduser(configured))))


def _holds_ours(path: str, context: Context) -> bool:
    if path.endswith("/.git") and not os.path.lexists(path):  # The line is about to clone it.
        return False
    if path.lower().endswith(_HOLDERS) and (
        is_within(path, context.cwd) or os.path.dirname(path) == os.path.expanduser("~")
    ):
        return True
    return any(is_within(directory, path) for directory in context.own_directories[:2])
