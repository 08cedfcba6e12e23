"""`gate doctor`."""

from collections.abc import Iterator

from gate.core.cli.arguments import Parser
from gate.core.doctor import agents, git_hooks, server, setup, visibility
from gate.core.doctor.report import Row, write_json, write_text
from gate.core.failures import describe
from gate.core.session import Session
from gate.hookspecs import GateError

_EXAMPLES = """
  gate doctor                  this repository's hooks, your agents' hooks, the config and the plugins
  gate doctor --server         also send a canary to where git push goes
  gate doctor --format json

It changes nothing in the repository, and runs no hook but gate's.

exit status: 0 every layer that was tried is protecting, 1 one is not, 2 bad usage"""
_HOOKED_LAYERS = ("git", "agents", "server")
_NOTHING = Row("gate", "failed", "No hook of gate's is at work here.", "Run: gate install --global")


def run(session: Session, args: list[str]) -> int:
    parser = Parser("doctor", _EXAMPLES)
    parser.add_argument("--server", nargs="?", const="", metavar="REMOTE", help="prove that this remote refuses")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    options = parser.parse_args(args)
    remote = None if options.server is None else server.remote_to_try(session, options.server)
    checks = {
        "setup": setup.check(session),
        "visibility": visibility.check(session),
        "git": git_hooks.check(session),
        "agents": agents.check(session),
        "server": server.check(session, remote),
    }
    layers = {layer: _gather(session, layer, rows) for layer, rows in checks.items()}
    if not any(row.state in ("ok", "failed") for layer in _HOOKED_LAYERS for row in layers[layer]):
        layers["git"].append(_NOTHING)
    protecting = not any(row.state == "failed" for rows in layers.values() for row in rows)
    (write_json if options.format == "json" else write_text)(layers, protecting)
    return 0 if protecting else 1


def _gather(session: Session, layer: str, checks: Iterator[Row]) -> list[Row]:
    """Run one layer's checks, and redact what they say. What stops them is a failure too."""
    rows: list[Row] = []
    try:
        rows.extend(checks)
    except (GateError, OSError) as error:
        rows.append(Row(layer, "failed", describe(error), "Put that right, then run gate doctor again."))
    redact = session.redactor.redact
    return [row._replace(subject=redact(row.subject), message=redact(row.message), fix=redact(row.fix)) for row in rows]
