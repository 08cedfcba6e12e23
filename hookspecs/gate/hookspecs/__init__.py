"""gate's public API: everything that a plugin imports. The hooks themselves are in `gate.hookspecs.hooks`."""

from importlib import import_module
from typing import TYPE_CHECKING

from gate.hookspecs.about import About, File, Setting, Settings
from gate.hookspecs.commits import Change, Commit, Line, Text, Where
from gate.hookspecs.encoding import decode
from gate.hookspecs.errors import GateError
from gate.hookspecs.findings import Finding, Later
from gate.hookspecs.host import Host, Store, Target
from gate.hookspecs.marker import hookimpl
from gate.hookspecs.matching import Match, Pattern, Phrase

if TYPE_CHECKING:
    from gate.hookspecs.commands import Command, Redirect, Word, is_within
    from gate.hookspecs.options import Options
    from gate.hookspecs.review import Diff, Skipped
    from gate.hookspecs.verdicts import Checkout, Context, Rule, Tier, Verdict
    from gate.hookspecs.visibility import Visibility, accounts_setting
else:
    _LATER = {
        "commands": ("Command", "Redirect", "Word", "is_within"),
        "options": ("Options",),
        "review": ("Diff", "Skipped"),
        "verdicts": ("Checkout", "Context", "Rule", "Tier", "Verdict"),
        "visibility": ("Visibility", "accounts_setting"),
    }

    def __getattr__(name):
        """Import the types of the other hooks on first use, since a scan needs none of them."""
        for module, names in _LATER.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"{__name__}.{module}"), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "About",
    "Change",
    "Checkout",
    "Command",
    "Commit",
    "Context",
    "Diff",
    "File",
    "Finding",
    "GateError",
    "Host",
    "Later",
    "Line",
    "Match",
    "Options",
    "Pattern",
    "Phrase",
    "Redirect",
    "Rule",
    "Setting",
    "Settings",
    "Skipped",
    "Store",
    "Target",
    "Text",
    "Tier",
    "Verdict",
    "Visibility",
    "Where",
    "Word",
    "accounts_setting",
    "decode",
    "hookimpl",
    "is_within",
]
