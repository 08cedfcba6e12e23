"""The `host` argument of the hooks. `gate.hookspecs.Host` documents it."""

import os
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

from gate.core.config.policy import may_have_file
from gate.core.git.process import Git
from gate.core.storage import cache
from gate.core.storage.files import make_private_dir, state_dir
from gate.core.storage.store import JsonStore
from gate.hookspecs import File, Finding, Store, Target, Text
lazy from gate.core.commands.rehearsal import rehearse
lazy from gate.core.install.liveness import pre_push_is_live
lazy from gate.core.published import published
lazy from gate.core.scan.run import scan_for_plugin
lazy from gate.core.scan.shared_allowances import export_allowances, import_allowances
lazy from gate.core.session import Session
lazy from gate.core.targets import target_of
lazy from gate.core.visibility.naming import addresses_meant
lazy from gate.hookspecs.rehearsal import Ruling, Scene


class PluginHost:
    def __init__(self, session: Session, plugin: str) -> None:
        self._session = session
        self._plugin = plugin

    @property
    def target(self) -> Target:
        return self._session.target

    @property
    def cache_dir(self) -> str:
        make_private_dir(path := os.path.join(cache.directory(), f"{self._plugin}.d"))
        return path

    @property
    def state_dir(self) -> str:
        make_private_dir(path := os.path.join(state_dir(), self._plugin))
        return path

    def store(self, name: str, version: int) -> Store:
        return JsonStore(name, version)

    def cached[T](self, name: str, key: object, build: Callable[[], T], *, slow: str = "") -> T:
        return cache.cached(os.path.join(f"{self._plugin}.d", name), key, build, slow=slow)

    def policy_file(self, name: str) -> File | None:
        session = self._session
        absent = session.config_ref is None and not may_have_file(session.cwd or ".", name)
        return None if absent else session.policy.read(name)

    def git(self, *args: str, stdin: bytes = b"") -> bytes:
        return Git(*args, cwd=self._session.cwd, stdin=stdin).output()

    def guards_pushes(self) -> bool:
        return self._session.repository is not None and pre_push_is_live(self._session.repository)

    def remote_key(self, url: str) -> str:
        return addresses_meant(self._session, url)[0].key

    def target_of(self, url: str) -> Target:
        return target_of(self._session, url)

    def published(self, values: Collection[str], before: str | None = None) -> set[str]:
        return published(self._session, values, before)

    def scan(
        self, texts: Iterable[Text] = (), files: Mapping[str, bytes] | None = None, *, target: Target | None = None
    ) -> Sequence[Finding]:
        return scan_for_plugin(self._session, texts, files or {}, target or self.target)

    def export_allowances(self) -> list[dict[str, Any]]:
        return export_allowances(self._session)

    def import_allowances(self, sender: str, entries: Sequence[Any]) -> None:
        import_allowances(self._session, sender, entries)

    def rehearse(self, line: str, scene: Scene) -> Ruling:
        return rehearse(line, scene)

    def redact(self, text: str, *, strict: bool = False) -> str:
        redactor = self._session.redactor
        return redactor.redact_strictly(text) if strict else redactor.redact(text)

    def say(self, message: str) -> None:
        self._session.say(message)
