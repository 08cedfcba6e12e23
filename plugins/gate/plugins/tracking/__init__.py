"""What agents did, and what they left behind."""

from collections.abc import Iterable, Sequence
from importlib import import_module

from gate.hookspecs import About, Host, Setting, Settings, hookimpl
from gate.hookspecs.events import Event
lazy from gate.plugins.tracking import briefing
lazy from gate.plugins.tracking.log import journal

# Each has a package here, of the same name, whose `command` module has `run(args, settings, host) -> int`.
SUBCOMMANDS = {
    "log": "Show what agents ran, and what gate said",
    "inventory": "List the work that is left lying in local repositories",
    "replay": "Show what gate would have made of your past agent sessions",
}


@hookimpl
def describe_plugin() -> About:
    return About(
        "An audit log of agents' commands, an inventory of what they left behind, and a replay of past sessions",
        settings=(
            Setting("roots", "list", "The directories that `gate inventory` sweeps when it is given none."),
            Setting("briefing", "bool", "Whether a starting session is told where things stand.", True),
        ),
        subcommands=tuple(SUBCOMMANDS.items()),
    )


@hookimpl
def observe_agent(event: Event, settings: Settings, host: Host) -> Iterable[str]:
    if event.kind == "decision" or (event.kind == "outcome" and event.failed is not None):
        journal.append(event, host)
    elif event.kind == "start" and settings["briefing"]:
        return briefing.lines(event.directory, host)
    return ()


@hookimpl
def run_subcommand(name: str, args: Sequence[str], settings: Settings, host: Host) -> int:
    status: int = import_module(f"{__name__}.{name}.command").run(args, settings, host)
    return status
