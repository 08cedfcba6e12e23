"""Facts about a plugin that no gate command shows, as JSON. It runs in a sandbox: `probe QUESTION PLUGIN [ARGS...]`."""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout

from gate.core.cli import COMMANDS
from gate.core.plugins.discovery import Installed
from gate.core.session import Session
from gate.hookspecs import Rule, Target
lazy from gate.core.git.revisions import Revisions
lazy from gate.core.scan.run import Scan
lazy from gate.core.scan.sources.refs import range_jobs


def installed(_: str) -> list[str]:
    return [entry.name for entry in Installed().entry_points]


def description(name: str) -> dict[str, object]:
    plugins = Session().plugins
    plugin = plugins.named(name)
    taken = {
        *COMMANDS,
        *(command for other in plugins if other is not plugin for command, _ in other.about.subcommands),
    }
    return {
        "problem": plugin.problem and str(plugin.problem),
        "hooks": list(plugin.hooks),
        "clashes": [command for command, _ in plugin.about.subcommands if command in taken],
    }


def imports(name: str) -> dict[str, object]:
    """Say what importing the plugin adds to a running gate, and where its own source is."""
    entry_point = next(entry for entry in Installed().entry_points if entry.name == name)
    before = set(sys.modules)
    entry_point.load()
    module = entry_point.module
    package = ".".join(module.split(".")[: 3 if module.startswith("gate.plugins.") else 1])
    sources = getattr(sys.modules[package], "__path__", None) or [sys.modules[package].__file__]
    added = [name for name in sys.modules.keys() - before if getattr(sys.modules[name], "__spec__", None)]
    return {"package": package, "modules": added, "sources": list(sources)}


def rules(name: str) -> list[dict[str, object]]:
    return [rule._asdict() for rule in Session().plugins.named(name).call("declare_rules", Rule)]


def others_rules(name: str) -> list[str]:
    others = [plugin for plugin in Session().plugins if plugin.name != name]
    return [rule.id for plugin in others for rule in plugin.call("declare_rules", Rule)]


def unredacted(name: str, revisions: str) -> list[dict[str, object]]:
    """Return findings and hints as the plugin gave them."""
    session = Session()
    session.target = Target(public=True)
    repository, scan = session.require_repository(), Scan(session, only=[name])
    jobs = range_jobs(repository, Revisions(repository, revisions))
    scan.review(jobs, outcome := scan.find(jobs))
    fields = "rule", "message", "fix", "value", "where", "path", "line"
    return [{field: getattr(result, field) for field in fields} for result in outcome.results]


_QUESTIONS: tuple[Callable[..., object], ...] = (installed, description, imports, rules, others_rules, unredacted)

if __name__ == "__main__":
    with redirect_stdout(sys.stderr):
        answer = {question.__name__: question for question in _QUESTIONS}[sys.argv[1]](*sys.argv[2:])
    print(json.dumps(answer))
