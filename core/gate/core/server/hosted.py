"""A repository on a server: what its clients call it, and whether it is public."""

import os
import re

from gate.core.git import remotes
from gate.core.targets import address_of
from gate.core.visibility.address import Address, parse
from gate.core.visibility.records import Map
from gate.core.visibility.standing import standing_of
from gate.hookspecs import GateError, Target
lazy from gate.core.session import Session


class Hosted:
    """The repository that is receiving a push."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._repository = session.require_repository()
        self._local = parse(self._repository.common_dir)
        self._paths = [path.lower().removesuffix(".git") for path in _paths_in_urls(self._local.name)]
        self._configured = session.config.values["server_url"]
        base = self._configured or os.environ.get("GITEA_ROOT_URL")
        self._address = parse(f"{base.rstrip('/')}/{self._paths[0]}") if base else self._local
        if self._configured and self._address.transport in ("local", "other"):
            raise GateError("server_url: give a URL, such as https://git.example.com or ssh://git.example.com.")

    def target(self) -> Target:
        return Target(public=self._is_public(), url=self._repository.common_dir, key=self._address.key)

    def is_called(self, key: str) -> bool:
        """Whether a client's `Target.key` means this repository. A host has many names, so only a stated one counts."""
        if key in (self._local.key, self._address.key):
            return True
        host, _, path = key.partition("/")
        if self._configured and host != self._address.name.partition("/")[0]:
            return False
        return bool(host) and path in self._paths

    def _is_public(self) -> bool:
        known = Map()
        own = [standing_of(known, address) for address in (self._local, self._address)]
        if pins := [standing for standing in own if standing.pinned]:
            return any(pin.public for pin in pins)
        reported = any(standing.state in ("public", "mirrored") for standing in own)
        return reported or self._is_exported() or any(standing_of(known, mirror).public for mirror in self._mirrors())

    def _is_exported(self) -> bool:
        """Whether git may serve it to anyone. Gitea and Forgejo mark each public repository so, but not its wiki."""
        directory = self._repository.common_dir
        owners = {directory, re.sub(r"\.wiki\.git$", ".git", directory)}
        return any(os.path.exists(os.path.join(owner, "git-daemon-export-ok")) for owner in owners)

    def _mirrors(self) -> list[Address]:
        """Return where git is set up to copy this repository. Gitea and Forgejo keep their push mirrors so too."""
        repository = self._repository
        return [
            address_of(self._session, url)
            for name in remotes.remote_names(repository)
            if repository.setting(f"remote.{name}.push") or self._is_mirror(name)
            for url in remotes.push_urls(repository, name)
        ]

    def _is_mirror(self, remote: str) -> bool:
        return self._repository.line("config", "--type=bool", f"remote.{remote}.mirror") == "true"


def _paths_in_urls(directory: str) -> list[str]:
    """Return what follows the host in the URLs of the repository in a directory, the usual spelling first."""
    if project := os.environ.get("GL_PROJECT_PATH"):
        return [project]
    if "GITEA_ROOT_URL" in os.environ:
        return ["/".join(directory.split("/")[-2:])]
    home = os.path.join(os.path.realpath(os.path.expanduser("~")), "")
    return [directory.removeprefix(home).lstrip("/"), directory.lstrip("/")]
