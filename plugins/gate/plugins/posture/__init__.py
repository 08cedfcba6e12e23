"""Whether it is defensible to run an agent here without prompts, judged from files and variables alone."""

from collections.abc import Sequence

from gate.hookspecs import About, Host, hookimpl

SUMMARY = "Rate whether auto-approving an agent is defensible here"


@hookimpl
def describe_plugin() -> About:
    return About("Rates the input, runtime and credentials that an agent has", subcommands=(("posture", SUMMARY),))


@hookimpl
def run_subcommand(args: Sequence[str], host: Host) -> int:
    from gate.plugins.posture import command

    return command.run(args, host)
