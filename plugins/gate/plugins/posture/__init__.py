"""Whether it is defensible to run an agent here without prompts, judged from files and variables alone."""

from collections.abc import Sequence

from gate.hookspecs import About, Host, hookimpl
lazy from gate.plugins.posture import command

SUMMARY = "Rate whether auto-approving an agent is defensible here"


@hookimpl
def describe_plugin() -> About:
    return About("Rates the input, runtime and credentials that an agent has", subcommands=(("posture", SUMMARY),))


@hookimpl
def run_subcommand(args: Sequence[str], host: Host) -> int:
    return command.run(args, host)
