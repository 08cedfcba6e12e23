"""What `gate plugins` says about each plugin."""

import json
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from gate.core.config.schema import defaults
from gate.core.console import paint, printable
from gate.core.plugins.costs import measure
from gate.core.plugins.plugin import Plugin
from gate.core.session import Session
from gate.hookspecs import Setting

_SUPPORTING_HOOKS = {"describe_plugin", "declare_patterns", "declare_rules", "run_subcommand", "check_health"}
_COLOURS = {"on": "green", "off": "dim", "broken": "red"}
_COSTS = {"load": "to load", "commit": "a commit", "command": "a command"}


def print_plugins(session: Session, plugins: Sequence[Plugin], style: str, *, in_full: bool) -> None:
    costs = measure([plugin.name for plugin in plugins if plugin.enabled and not plugin.problem])
    rows = [_row(session, plugin, costs.get(plugin.name)) for plugin in plugins]
    if style == "json":
        print(json.dumps({"plugins": rows}, indent=2))
        return
    width = max((len(row["name"]) for row in rows), default=0)
    for plugin, row in zip(plugins, rows, strict=True):
        state = paint(sys.stdout, f"{row['state']:<6}", _COLOURS[row["state"]])
        print(f"{row['name']:<{width}}  {state}  {printable(row['problem'] or row['summary'])}".rstrip())
        facts = (", ".join(row["hooks"]), row["why"], f"{row['distribution']} {row['version']}")
        cost = ", ".join(f"{spent} ms {_COSTS[part]}" for part, spent in (row["cost_ms"] or {}).items())
        for line in filter(None, ("; ".join(filter(None, facts)), cost)):
            print(" " * (width + 10) + paint(sys.stdout, printable(line), "dim"))
        if in_full and not plugin.problem:
            commands = [f"  gate {name}: {summary}" for name, summary in plugin.about.subcommands]
            print(
                "",
                *map(printable, [*commands, *_describe(plugin.about.settings)] or ["  It has no settings."]),
                sep="\n",
            )


def _row(session: Session, plugin: Plugin, cost: dict[str, float] | None) -> dict[str, Any]:
    switch = session.config.switches.get(plugin.name)
    why = f"set in {switch[1].file}" if switch else "by default"
    hooks = plugin.hooks.keys() - _SUPPORTING_HOOKS
    return {
        "name": plugin.name,
        "state": "off" if not plugin.enabled else "broken" if plugin.problem else "on",
        "why": f"{why}, for public targets" if plugin.about.public_only or hooks == {"review_diff"} else why,
        "summary": plugin.about.summary,
        "problem": plugin.problem and session.redactor.redact(str(plugin.problem)),
        "hooks": sorted(hooks),
        "distribution": plugin.entry_point.distribution,
        "version": plugin.entry_point.version,
        "cost_ms": cost or None,
        "settings": [setting.name for setting in plugin.about.settings],
    }


def _describe(settings: Sequence[Setting], indent: str = "  ") -> Iterator[str]:
    for setting, default in zip(settings, defaults(settings).values(), strict=True):
        facts = [" | ".join(setting.choices) or setting.kind]
        facts += [] if default in (None, "", [], {}) else [f"default {json.dumps(default)}"]
        yield f"{indent}{setting.name} ({', '.join(facts)}): {setting.help}"
        yield from _describe(setting.fields, f"{indent}  ")
