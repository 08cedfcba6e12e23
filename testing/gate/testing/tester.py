"""Running one plugin, through the real `gate`."""

import json
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from gate.hookspecs import Tier
from gate.testing.reports import Decision, Files, Found, Remote, Report, Result, findings_of
from gate.testing.sandboxes import Repo
lazy from gate.testing.contract import breaches


def _script(name: str) -> list[str]:
    """Run as a module, it would import this package, and so pytest."""
    return [sys.executable, "-P", str(Path(__file__).with_name(name))]


class PluginTester:
    """An installed plugin, turned on in a repository's sandbox with all others off.

    A crash in the plugin fails the test with its traceback, and what it prints shows in pytest's captured output.
    """

    def __init__(self, repo: Repo, name: str) -> None:
        self.repo = repo
        self.name = name
        self._installed: list[str] = self.probe("installed")
        assert name in self._installed, f"plugin {name} is not installed. Run: {sys.executable} -m pip install -e ."
        self.configure()

    def configure(self, settings: Mapping[str, object] | None = None, *, alongside: Sequence[str] = ()) -> None:
        """Give the plugin these settings, in place of any earlier ones, and turn on the plugins named `alongside`."""
        switches = {name: name in alongside for name in (*self._installed, *alongside)}
        self.repo.sandbox.configure(json.dumps({"plugins": {**switches, self.name: settings or True}}, default=str))

    def gate(self, *args: object, **options: Any) -> Result:
        """Run any gate command in the repository."""
        result = self.repo.run(*_script("traced.py"), *args, **options)
        sys.stderr.write(result.stderr)
        return result

    def probe(self, question: str, *args: str) -> Any:
        """Ask `gate.testing.probe` about the plugin, in the sandbox."""
        return json.loads(self.repo.run(*_script("probe.py"), question, self.name, *args, check=True).stdout)

    def report(self, files: Files | None = None, message: str = "Change", *, public: bool = True) -> Report:
        """Commit these files and scan that commit alone, with `scan_commit` and then `review_diff`."""
        commit = self.repo.commit(files, message)
        target = "--public" if public else "--private"
        report: Report = self.gate("scan", "--format=json", f"--range={commit}^!", target).report()
        return report

    def scan(self, files: Files | None = None, message: str = "Change", *, public: bool = True) -> list[Found]:
        """Return the findings of `report`. The scan must be complete."""
        __tracebackhide__ = True
        return findings_of(self.report(files, message, public=public))

    def check(self, line: str, *, worker: bool = False) -> Decision:
        """Classify a shell line, which is never run. The plugin must not fail."""
        __tracebackhide__ = True
        options = ["--worker"] if worker else []
        decision: Decision = self.gate("check", "--format=json", *options, "-", stdin=line).report()
        assert not decision["errors"], decision["errors"]
        return decision

    def refresh(self, *urls: str) -> list[Remote]:
        """Make these URLs the repository's remotes, refresh the map, and return how each is classed."""
        __tracebackhide__ = True
        names = self.set_remotes(*urls)
        self.gate("visibility", "refresh", check=True)
        shown = self.gate("visibility", "show", "--format=json", *(names or ["--all"]), check=True)
        remotes: list[Remote] = shown.report()["remotes"]
        return remotes

    def set_remotes(self, *urls: str) -> list[str]:
        """Replace the repository's remotes, and return their names."""
        for name in self.repo.git("remote").split():
            self.repo.git("remote", "remove", name)
        names = [f"remote{index}" if index else "origin" for index in range(len(urls))]
        for name, url in zip(names, urls, strict=True):
            self.repo.git("remote", "add", name, url)
        return names

    def assert_finds(self, files: Files, rule: str, **fields: object) -> Found:
        """Assert that a commit of these files has a finding of this rule, with any other `fields`, and return it."""
        __tracebackhide__ = True
        findings, wanted = self.scan(files), {"rule": rule, **fields}
        matching = [found for found in findings if all(found.get(key) == value for key, value in wanted.items())]
        assert matching, f"expected a finding with {wanted}, and got {findings or 'none'}"
        return matching[0]

    def assert_passes(self, files: Files) -> None:
        """Assert that a commit of these files has no finding."""
        __tracebackhide__ = True
        findings = self.scan(files)
        assert not findings, f"expected no finding, and got {findings}"

    def assert_verdict(self, line: str, verdict: Tier, rule: str | None = None) -> None:
        """Assert the verdict on a shell line and, if it is given, the rule behind it."""
        __tracebackhide__ = True
        got = self.check(line)
        expected = verdict, rule or got["rule"]
        assert (got["verdict"], got["rule"]) == expected, f"{line}: got {got['verdict']} by the rule {got['rule']}"

    def assert_rules(self) -> None:
        """Assert that each rule of `declare_rules` fires on its `example`, and does not stop its `cousin`."""
        __tracebackhide__ = True
        rules = self.probe("rules")
        assert rules, f"plugin {self.name} declares no rules"
        for rule in rules:
            self.assert_verdict(rule["example"], rule["decision"], rule["id"])
            assert not (rule["cousin"] and self.check(rule["cousin"])["status"]), f"{rule['cousin']}: it is stopped"

    def assert_contract(self, leaks: Files | None = None, message: str = "") -> None:
        """Assert what every plugin owes its users. One that scans gives files or a message that it must stop."""
        __tracebackhide__ = True
        found = list(breaches(self, leaks or {}, message))
        assert not found, "\n- ".join([f"plugin {self.name} breaks the contract:", *found])
