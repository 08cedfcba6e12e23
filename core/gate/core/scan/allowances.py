"""The findings that a person has let through."""

import time
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any

from gate.core.scan.results import Result
from gate.core.storage import cache
from gate.core.storage.store import JsonStore

if TYPE_CHECKING:
    from gate.core.session import Session

_RECENT_FINDINGS = 5000


class Allowances:
    """One repository's allowances: those from `gate allow`, those in trusted config, and trusted allow comments."""

    def __init__(self, session: "Session") -> None:
        self._session = session
        self._store = JsonStore("allowances", 1)
        self._scope = session.repository.common_dir if session.repository else ""
        self._recent = f"recent-{cache.short_hash(self._scope)}"

    def given(self) -> dict[str, dict[str, Any]]:
        """Return what `gate allow` has recorded, by fingerprint."""
        return dict(self._store.read().get("repositories", {}).get(self._scope, {}))

    def give(self, fingerprint: str, *, public: bool, rule: str | None, reason: str | None) -> None:
        with self._store.update() as document:
            entries = document.setdefault("repositories", {}).setdefault(self._scope, {})
            public = public or entries.get(fingerprint, {}).get("public", False)
            entries[fingerprint] = {"public": public, "rule": rule, "reason": reason, "date": time.strftime("%Y-%m-%d")}

    def withdraw(self, fingerprint: str) -> bool:
        with self._store.update() as document:
            return document.get("repositories", {}).get(self._scope, {}).pop(fingerprint, None) is not None

    def remaining(self, results: Iterable[Result], *, public: bool) -> list[Result]:
        """Return the results that nothing allows for such a target."""
        given = {fingerprint for fingerprint, entry in self.given().items() if entry["public"] or not public}
        entries = [entry for entry in self._session.config.values["allow"] if entry["target"] == "any" or not public]
        return [
            result
            for result in results
            if result.fingerprint not in given
            and not any(_covers(entry, result) for entry in entries)
            and not self._commented(result)
        ]

    def remember(self, results: Iterable[Result], *, public: bool) -> None:
        """Note which target findings were shown for, since that is the one that `gate allow` will be meant for."""
        shown = {result.fingerprint: (result.rule, public) for result in results}
        older = [item for item in self.recent().items() if item[0] not in shown]
        cache.save(self._recent, self._scope, dict([*older[-_RECENT_FINDINGS:], *shown.items()]))

    def recent(self) -> dict[str, tuple[str, bool]]:
        """Return the rule of each finding shown lately, and whether its target was public."""
        return cache.load(self._recent, self._scope) or {}

    def _commented(self, result: Result) -> bool:
        mode = self._session.config.values["inline_allows"]
        if not result.allow_comment or mode == "none":
            return False
        if mode == "all" or self._session.policy.trusts_line(result.allow_comment):
            return True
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
