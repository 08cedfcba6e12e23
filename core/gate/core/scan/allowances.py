"""The findings that a person has let through."""

import time
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from gate.core.scan.fingerprints import proof, salt_of
from gate.core.scan.results import Result
from gate.core.storage import cache
from gate.core.storage.store import JsonStore
lazy from gate.core.session import Session

_RECENT_FINDINGS = 5000


class Shown(NamedTuple):
    """A finding that was reported lately."""

    rule: str
    public: bool
    proof: str | None
    """What lets an allowance travel, if the fingerprint is keyed."""


class Allowances:
    """One repository's allowances: from `gate allow`, imports, trusted config and trusted allow comments."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._store = JsonStore("allowances", 1)
        self._scope = session.repository.common_dir if session.repository else ""
        self._recent = f"shown-{cache.short_hash(self._scope)}"

    def given(self) -> dict[str, dict[str, Any]]:
        """Return what `gate allow` has recorded, by fingerprint."""
        return self.everywhere().get(self._scope, {})

    def everywhere(self) -> dict[str, dict[str, dict[str, Any]]]:
        """Return the same for every repository, by its git directory."""
        return dict(self._store.read().get("repositories", {}))

    def give(self, fingerprint: str, *, public: bool, shown: Shown | None, reason: str | None) -> None:
        with self._store.update() as document:
            entries = document.setdefault("repositories", {}).setdefault(self._scope, {})
            entry = entries.setdefault(fingerprint, {"public": False, "rule": None})
            entry.update(public=public or entry["public"], reason=reason, date=time.strftime("%Y-%m-%d"))
            if shown:
                entry.update(rule=shown.rule, proof=shown.proof)

    def receive(self, sender: str, entries: Sequence[Mapping[str, Any]]) -> None:
        """Keep another machine's allowances, in place of those that it sent before."""
        with self._store.update() as document:
            senders = document.get("imported", {}) | {sender: list(entries)}
            document["imported"] = {name: sent for name, sent in senders.items() if sent}

    def withdraw(self, fingerprint: str) -> bool:
        with self._store.update() as document:
            return document.get("repositories", {}).get(self._scope, {}).pop(fingerprint, None) is not None

    def remaining(self, results: Iterable[Result], *, public: bool) -> list[Result]:
        """Return the results that nothing allows for such a target."""
        given = {fingerprint for fingerprint, entry in self.given().items() if entry["public"] or not public}
        entries = [entry for entry in self._session.config.values["allow"] if entry["target"] == "any" or not public]
        imported = [entry for entry in self._imported() if entry["public"] or not public]
        given.update(entry["fingerprint"] for entry in imported if "fingerprint" in entry)
        salted = [entry for entry in imported if "salt" in entry]
        return [
            result
            for result in results
            if result.fingerprint not in given
            and not any(_covers(entry, result) for entry in entries)
            and not any(proof(result, entry["salt"]) == entry["proof"] for entry in salted)
            and not self._commented(result)
        ]

    def remember(self, results: Iterable[Result], *, public: bool) -> None:
        """Note which target findings were shown for, since that is the one that `gate allow` will be meant for."""
        shown = {
            fingerprint: (
                self._session.redactor.redact(result.rule),
                public,
                proof(result, salt_of(fingerprint)) if result.guessable else None,
            )
            for fingerprint, result in {result.fingerprint: result for result in results}.items()
        }
        older = [(fingerprint, tuple(each)) for fingerprint, each in self.recent().items() if fingerprint not in shown]
        cache.save(self._recent, self._scope, dict([*older[-_RECENT_FINDINGS:], *shown.items()]))

    def recent(self) -> dict[str, Shown]:
        return {fingerprint: Shown(*row) for fingerprint, row in (cache.load(self._recent, self._scope) or {}).items()}

    def _imported(self) -> list[dict[str, Any]]:
        """Return the allowances that other machines have given for the target."""
        session = self._session
        is_target = session.hosted.is_called if session.hosted else lambda key: key == session.target.key
        senders = self._store.read().get("imported", {})
        return [entry for entries in senders.values() for entry in entries if any(map(is_target, entry["remotes"]))]

    def _commented(self, result: Result) -> bool:
        mode = self._session.config.values["inline_allows"]
        if not result.allow_comment or mode == "none":
            return False
        if mode == "all" or self._session.policy.trusts_line(result.allow_comment):
            return True
        if self._session.hosted:
            self._session.say("allow comments do not count on this server.")
        else:
            self._session.say("ignored allow comments that are not trusted. Read them, then run: gate trust")
        return False


def _covers(entry: Mapping[str, Any], result: Result) -> bool:
    path = entry["path"] and entry["path"].removeprefix("./").strip("/")
    # fnmatch's * crosses directories already, so **/ need only be able to match nothing.
    globs = (path, f"{path}/*", path.replace("**/", ""), path.replace("**/", "") + "/*") if path else ()
    return (
        entry["fingerprint"] in (None, result.fingerprint)
        and entry["plugin"] in (None, result.plugin)
        and (not entry["rule"] or fnmatchcase(result.rule, entry["rule"]))
        and (not entry["path"] or any(fnmatchcase(result.path, glob) for glob in globs if result.path))
    )
