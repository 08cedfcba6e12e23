"""Masking secrets and confidential phrases in whatever gate prints."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property

from gate.core.config.layers import Config
from gate.core.console import printable
from gate.core.matching.sieve import Sieve
from gate.core.matching.spans import to_bytes, to_text
from gate.core.plugins.plugin import Plugin
from gate.core.plugins.registry import Registry
from gate.core.scan.declared import declared_patterns
from gate.core.scan.results import Outcome, Result
from gate.hookspecs import Finding, GateError, Pattern, Phrase, Text
lazy from gate.core.scan.scanner import Scanner
lazy from gate.core.scan.units import Unit
lazy from gate.core.session import Session

MASK = "[redacted]"
_SHORTEST_VALUE = 5
_SHORTEST_PLAIN_VALUE = 14
_MASKED_INSIDE_WORDS_FROM = 6
_Declared = tuple[Plugin, list[Pattern | Phrase]]


class Redactor:
    """Masks the values that this run has found, and whatever the plugins for every target would find in the text.

    It asks them even under `--only` and `--skip`, and whatever has been allowed: a path can hold a secret that is
    neither new nor being looked for.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._values: dict[str, set[str]] = {}
        self._done: dict[str, str] = {}
        self._busy = False
        self._outcome = Outcome()

    def learn(self, values: Iterable[str]) -> None:
        for value in values:
            # Masking a plain word wherever it occurs would give it away: "Remove the [redacted] from the URL."
            if len(value) >= (_SHORTEST_PLAIN_VALUE if value.isalpha() and value.islower() else _SHORTEST_VALUE):
                self._values.setdefault(value[:_SHORTEST_VALUE], set()).add(value)
        self._done.clear()

    def redact(self, text: str) -> str:
        """Return one printable line."""
        if self._busy:  # A plugin has spoken while it was being asked.
            return printable(text)
        if text not in self._done:
            self._busy = True
            try:
                self._done[text] = printable(self._mask(text))
            except Exception:
                self._outcome.fail("redaction failed")
                return "(withheld, because it could not be checked for secrets)"
            finally:
                self._busy = False
        return self._done[text]

    def redact_strictly(self, text: str) -> str:
        """Return one printable line, or raise unless the config and every plugin have had their say."""
        line = self.redact(text)
        if self._outcome.errors or self._session.plugins.broken():
            raise GateError("the text could not be checked for secrets. To see why, run: gate scan")
        return line

    def redact_result(self, result: Result) -> Result:
        def optional(text: str | None) -> str | None:
            return text and self.redact(text)

        return result._replace(
            rule=self.redact(result.rule),
            message=self.redact(result.message),
            fix=optional(result.fix),
            path=optional(result.path),
            member=optional(result.member),
            ref=optional(result.ref),
            value=None,
            subject="",
            allow_comment=None,
        )

    def _mask(self, text: str) -> str:
        data, parts, done = to_bytes(text), [], 0
        for start, end in sorted((*self._found_spans(text), *self._known_spans(text))):
            if start >= done:
                parts += [to_text(data[done:start]), MASK]
            done = max(done, end)
        return "".join(parts) + to_text(data[done:])

    def _known_spans(self, text: str) -> Iterator[tuple[int, int]]:
        for index in range(len(text)) if self._values else ():
            for value in self._values.get(text[index : index + _SHORTEST_VALUE], ()):
                if text.startswith(value, index):
                    start = len(to_bytes(text[:index]))
                    yield start, start + len(to_bytes(value))

    def _found_spans(self, text: str) -> Iterator[tuple[int, int]]:
        data = to_bytes(text)
        if not self._sieve.may_match(data):
            return
        [(_, answers)] = self._scanner.scan([Unit(texts=[Text("message", text)])], self._outcome)
        for _, finding in answers:
            if isinstance(finding, Finding) and finding.origin:
                yield finding.origin.start, finding.origin.end
        matcher = self._scanner.matcher
        inside_words = matcher.find_phrases(data, 0, len(data), "path", _MASKED_INSIDE_WORDS_FROM)
        for found in (*matcher.search(data, "path"), *inside_words):
            if isinstance(found.pattern, Phrase) and found.pattern.confidential:
                yield found.start, found.end

    @cached_property
    def _sieve(self) -> Sieve:
        return Sieve(pattern for _, patterns in self._declared.values() for pattern in patterns)

    @cached_property
    def _scanner(self) -> Scanner:
        scanner = Scanner(None, [plugin for plugin, _ in self._declared.values()])
        self._outcome.add(scanner.setup)
        return scanner

    @cached_property
    def _declared(self) -> dict[str, _Declared]:
        """What is being printed may be that the config or a plugin's file is broken. The defaults then stand in."""
        declared: dict[str, _Declared] = {}
        with suppress(Exception):
            declared = dict(self._ask(self._session.plugins))
            if not self._outcome.errors:
                return declared
        return dict(self._ask(type(self._session)(os.sep).load_plugins(Config()))) | declared

    def _ask(self, plugins: Registry) -> Iterator[tuple[str, _Declared]]:
        for plugin in plugins.enabled("declare_patterns"):
            if not plugin.about.public_only:
                outcome = Outcome()
                patterns = [pattern for _, pattern in declared_patterns([plugin], outcome)]
                self._outcome.add(outcome)
                if not outcome.errors:
                    yield plugin.name, (plugin, patterns)
