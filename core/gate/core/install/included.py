"""Git settings of gate's own, and the scripts that they name.

They live in one directory, and a person's git config gains only a line that includes them. That line comes last, so it
outranks a setting above it without replacing it, even when a tool such as husky writes that setting again.
"""

import os
import re
import shlex

from gate.core.git.process import version
from gate.core.install import marks, scripts
from gate.core.install.hooks import Setup
from gate.core.install.plan import Entry, Plan
from gate.core.storage.files import state_dir
from gate.hookspecs import GateError

_CONFIG_HOOKS_SINCE = (2, 54)
_FILE = "gate-hooks.gitconfig"
_LINE = rb'[ \t]*path = ".*/' + re.escape(_FILE.encode()) + rb'"\r?\n'

_FORWARDED = (
    *("applypatch-msg", "pre-applypatch", "post-applypatch", "pre-commit", "pre-merge-commit", "prepare-commit-msg"),
    *("commit-msg", "post-commit", "pre-rebase", "post-checkout", "post-merge", "pre-push", "post-rewrite"),
    *("pre-auto-gc", "sendemail-validate", "pre-receive", "update", "post-receive", "post-update"),
    *("p4-changelist", "p4-prepare-changelist", "p4-post-changelist", "p4-pre-submit"),
)
# The first two change what git does just by existing, and the others run many times in one command.
_FORWARDED_IF_PRESENT = ("push-to-checkout", "proc-receive", "reference-transaction", "post-index-change")


def has_config_hooks() -> bool:
    return version() >= _CONFIG_HOOKS_SINCE


def root() -> str:
    return os.path.join(state_dir(), "hooks")


def exclude(plan: Plan, name: str, config: str) -> None:
    """Take gate's line out of a git config file, and remove all that it stood for."""
    plan.remove_tree(os.path.join(root(), name))
    config = os.path.realpath(config)
    if not (entry := plan.read(config)) or not re.search(_LINE, entry.data):
        return
    whole_section = rb"\[include\]\r?\n" + _LINE + rb"(?=\[|\Z)"
    rest = re.sub(_LINE, b"", re.sub(whole_section, b"", entry.data))
    plan.write(config, entry._replace(data=rest) if rest else None)


class Included:
    """The settings for one git config file."""

    def __init__(self, plan: Plan, name: str, setup: Setup) -> None:
        self.directory = os.path.join(root(), name)
        self._plan = plan
        self._setup = setup
        self._text = ""

    def set(self, section: str, **values: str) -> None:
        self._text += _section(section, **values)

    def add_config_hooks(self) -> None:
        for hook in self._setup.hooks:
            script = os.path.join(self.directory, hook)
            self._plan.write(script, scripts.configured(hook, self._setup.program))
            self.set(f'hook "{marks.config_name(hook)}"', event=hook, command=shlex.quote(script))

    def add_forwarder(self, real: str) -> None:
        """Stand in front of a hooks directory that gate must not write to."""
        forwarder = os.path.join(self.directory, marks.FORWARDER)
        present = [hook for hook in _FORWARDED_IF_PRESENT if os.access(os.path.join(real, hook), os.X_OK)]
        for hook in (*_FORWARDED, *present):
            program = self._setup.program if hook in self._setup.hooks else None
            self._plan.write(os.path.join(forwarder, hook), scripts.forwarding(hook, program))
        self.set("core", hooksPath=forwarder)

    def include_in(self, config: str, *, portable: bool = False) -> None:
        """Write the settings, if there are any. A `portable` line says `~`, for a file that may be among dotfiles."""
        if not self._text:
            return
        path, home = os.path.join(self.directory, _FILE), os.path.expanduser("~/")
        self._plan.write(path, Entry(os.fsencode(f"# Written by gate install.\n{self._text}"), 0o600))
        if portable and path.startswith(home):
            path = "~/" + path.removeprefix(home)
        config = os.path.realpath(config)
        entry = self._plan.read(config) or Entry(b"")
        gap = b"\n" if entry.data and not entry.data.endswith(b"\n") else b""
        self._plan.write(config, entry._replace(data=entry.data + gap + os.fsencode(_section("include", path=path))))


def _section(header: str, **values: str) -> str:
    if any("\n" in value for value in values.values()):
        raise GateError("the path of gate's state directory holds a line break. Set XDG_STATE_HOME to another.")
    escaped = {key: value.replace("\\", "\\\\").replace('"', '\\"') for key, value in values.items()}
    return f"[{header}]\n" + "".join(f'\t{key} = "{value}"\n' for key, value in escaped.items())
