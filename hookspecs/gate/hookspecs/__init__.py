"""gate's public API: everything that a plugin imports. The hooks themselves are in `gate.hookspecs.hooks`."""

from gate.hookspecs.about import About, File, Setting, Settings
from gate.hookspecs.commands import Command, Verdict
from gate.hookspecs.commits import Change, Commit, Line, Text, Where
from gate.hookspecs.encoding import decode
from gate.hookspecs.errors import GateError
from gate.hookspecs.findings import Finding, Later
from gate.hookspecs.host import Host, Store, Target
from gate.hookspecs.marker import hookimpl
from gate.hookspecs.matching import Match, Pattern, Phrase
from gate.hookspecs.review import Diff, Skipped
from gate.hookspecs.visibility import Visibility, accounts_setting

__all__ = [
    "About",
    "Change",
    "Command",
    "Commit",
    "Diff",
    "File",
    "Finding",
    "GateError",
    "Host",
    "Later",
    "Line",
    "Match",
    "Pattern",
    "Phrase",
    "Setting",
    "Settings",
    "Skipped",
    "Store",
    "Target",
    "Text",
    "Verdict",
    "Visibility",
    "Where",
    "accounts_setting",
    "decode",
    "hookimpl",
]
