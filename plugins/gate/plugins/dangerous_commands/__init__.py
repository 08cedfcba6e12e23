"""The few commands outside git that do lasting damage, and changes to gate itself."""

from collections.abc import Iterable, Iterator

from gate.hookspecs import About, Command, Context, Rule, Verdict, hookimpl
from gate.plugins.dangerous_commands import rules
lazy from gate.plugins.dangerous_commands import credentials, deletes, downloads, effects, own_files, programs


@hookimpl
def describe_plugin() -> About:
    return About("Stops credential reads, download-and-run, recursive deletes, releases and changes to gate")


@hookimpl
def declare_rules() -> Iterable[Rule]:
    return [rule for rule in vars(rules).values() if isinstance(rule, Rule)]


@hookimpl
def classify_command(command: Command, context: Context) -> Iterator[Verdict]:
    found = [*credentials.check(command, context), *programs.check(command)]
    if effects.may_change_files(command):
        found += [*deletes.check(command, context), *own_files.check(command, context)]
    if command.code is not None or command.script:
        found += downloads.check(command)
    return (rule.verdict() for rule in found)
