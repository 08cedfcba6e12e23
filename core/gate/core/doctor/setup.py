"""The config and the plugins, on which every layer rests."""

from collections.abc import Iterator

from gate.core.commands.decider import Decider
from gate.core.commands.judging import Caller
from gate.core.doctor import samples
from gate.core.doctor.report import Row
from gate.core.plugins.plugin import Plugin, PluginError
from gate.core.scan.run import Scan
from gate.core.scan.units import FileChange, Job, Unit
from gate.core.session import Session
from gate.hookspecs import Target
from gate.hookspecs.health import Check

_SEE_PLUGINS = "See which are on with: gate plugins. Then look for entries under allow in your config and .gate.yaml."


def check(session: Session) -> Iterator[Row]:
    """From here on the session has as much of the config as works, so that the other layers can still be tried."""
    decider = Decider(session)
    broken = {str(plugin.problem) for plugin in session.plugins.broken()}
    faults = [fault for fault in decider.problems if fault not in broken]
    for fault in faults:
        yield Row(
            "config", "failed", fault, "Correct it. While a config cannot be read, commits and pushes are refused."
        )
    if not faults:
        files = " and ".join(layer.place.file for layer in session.config.layers)
        yield Row("config", "ok", f"Read {files}." if files else "There is none, so the defaults apply.")
    for plugin in session.plugins:
        yield from _plugin(session, plugin)
    yield from _scanning(session, broken)
    for fault in decider.decide("git status", Caller()).problems:
        if fault not in map(session.redactor.redact, (*faults, *broken)):
            yield Row("commands", "failed", fault, "Repair that plugin, or turn it off with: gate plugins disable NAME")
    for layer in session.config.layers:
        if layer.trusted and (off := [rule for rule, tier in layer.values.get("rules", {}).items() if tier == "off"]):
            message = f"These command rules are switched off in {layer.place.file}: {', '.join(off)}."
            yield Row("config", "warning", message, "Unless you mean it, take them out from under rules.")
    if ignored := decider.policy.ignored:
        keys = ", ".join(sorted({place.key for place in ignored}))
        message = f"{ignored[0].file} is not trusted, so these are ignored: {keys}."
        yield Row("config", "warning", message, "Read it, then run: gate trust")


def _plugin(session: Session, plugin: Plugin) -> Iterator[Row]:
    disable = f"Repair it, or run: gate plugins disable {plugin.name}"
    if not plugin.enabled:
        if plugin.about.enabled:
            place = session.config.switches[plugin.name][1]
            fix = f"Take out {place.key} there."
            yield Row(plugin.name, "warning", f"It is switched off in {place.file}.", fix)
    elif plugin.problem:
        yield Row(plugin.name, "failed", str(plugin.problem).removesuffix(f" {disable}"), disable)
    else:
        try:
            for result in plugin.call("check_health", Check):
                yield Row(plugin.name, *result)
        except PluginError as error:
            yield Row(plugin.name, "failed", str(error), f"Put that right, or run: gate plugins disable {plugin.name}")


def _scanning(session: Session, reported: set[str]) -> Iterator[Row]:
    """Scan two files under this repository's own policy, which a rehearsal in another cannot have."""
    errors: dict[str, None] = {}
    wrong = []
    for kind in ("public", "private"):
        session.target = Target(public=kind == "public")
        scan = Scan(session)
        for text, leaks in ((samples.HARMLESS, False), (samples.SECRET, True)):
            outcome = scan.find([Job.of(Unit(changes=[FileChange(samples.FILE, text.encode())]))])
            errors |= dict.fromkeys(outcome.errors)
            if not outcome.errors and bool(outcome.findings) != leaks:
                wrong.append(leaks)
    for error in errors:
        if error not in reported:
            yield Row("scan", "failed", error, "Put that right. Until then, every commit and push is refused.")
    if wrong:
        message = "No plugin reports a made-up secret." if any(wrong) else "A plugin reports a harmless file."
        yield Row("scan", "failed", message, _SEE_PLUGINS)
    elif not errors:
        yield Row("scan", "ok", "A made-up secret is found and a harmless file is not, for public and private targets.")
