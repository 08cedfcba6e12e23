"""gate's public API: everything that a plugin imports. The hooks themselves are in `gate.hookspecs.hooks`."""

from gate.hookspecs.about import About, File, Setting, Settings
from gate.hookspecs.commits import Change, Commit, Line, Text, Where
from gate.hookspecs.encoding import decode
from gate.hookspecs.errors import GateError
from gate.hookspecs.findings import Finding, Later
from gate.hookspecs.host import Host, Store, Target
from gate.hookspecs.marker import hookimpl
from gate.hookspecs.matching import Match, Pattern, Phrase
lazy from gate.hookspecs.commands import Command, Redirect, Word, is_within
lazy from gate.hookspecs.options import Options
lazy from gate.hookspecs.review import Diff, Skipped
lazy from gate.hookspecs.verdicts import Checkout, Context, Rule, Tier, Verdict
lazy from gate.hookspecs.visibility import Visibility, accounts_setting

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
