"""GitHub's command line: reads are routine, writes are gated, and what it would publish is scanned first."""

from collections.abc import Iterable

from gate.hookspecs import About, Command, Context, Host, Rule, Verdict, hookimpl
from gate.plugins.gh_commands import rules
lazy from gate.plugins.gh_commands.judge import judge


@hookimpl
def describe_plugin() -> About:
    return About("Allows gh's reads, gates its writes and scans the text that it publishes")


@hookimpl
def declare_rules() -> Iterable[Rule]:
    return [rule for rule in vars(rules).values() if isinstance(rule, Rule)]


@hookimpl
def classify_command(command: Command, context: Context, host: Host) -> Iterable[Verdict]:
    if command.program != "gh":
        return ()
    return judge(command, context, host)
