"""One name for all the spellings of a remote's URL."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple
lazy from hashlib import sha256
lazy from urllib.parse import unquote

from gate.core.text import encodable

type SshResolver = Callable[[str, str, int], tuple[str, int]]
"""Takes the user, host and port of an ssh URL, and returns the host and port that ssh connects to."""

_TRANSPORTS = {"http": "web", "https": "web", "ssh": "ssh", "git+ssh": "ssh", "ssh+git": "ssh", "git": "git"}
_STANDARD_PORTS = {"web": (80, 443), "ssh": (22,), "git": (9418,)}
_OTHER_NAMES = {
    "altssh.bitbucket.org": "bitbucket.org",
    "altssh.gitlab.com": "gitlab.com",
    "ssh.dev.azure.com": "dev.azure.com",
    "ssh.github.com": "github.com",
    "www.github.com": "github.com",
    "www.gitlab.com": "gitlab.com",
}


class Address(NamedTuple):
    """A URL without its spelling, and without its credentials."""

    name: str
    """`host/path`, or the real path of a local repository."""
    transport: str
    """`web`, `ssh`, `git`, `local`, or `other` for what a remote helper handles."""
    port: int = 0
    """0 for the transport's standard port."""

    @property
    def key(self) -> str:
        """`Target.key`. An unusual web port stays in it, since another server may answer on the usual one."""
        return self.name.replace("/", f":{self.port}/", 1) if self.port and self.transport != "ssh" else self.name

    def reaches(self, repository: Sequence[Address]) -> bool:
        """Whether this is a way to the repository that has those addresses.

        A web port tells servers apart. An ssh port does so only against another unusual ssh port, because most
        spellings leave it out.
        """
        namesakes = [address for address in repository if address.name == self.name]
        if self.transport == "ssh":
            ports = {address.port for address in namesakes if address.transport == "ssh"} - {0}
            return bool(namesakes) and (not self.port or not ports or self.port in ports)
        alike = [address for address in namesakes if address.transport == self.transport]
        return self in alike if alike or self.port else bool(namesakes)


def parse(url: str, base: str | None = None, resolve_ssh: SshResolver | None = None) -> Address:
    """Read a URL as git does, after `insteadOf`. A relative path starts from `base`."""
    url = encodable(url)
    head = url.partition("/")[0]
    if ":" not in head:
        return _local(os.path.join(base or "", os.path.expanduser(url)))
    if head.partition(":")[2].startswith(":") and "[" not in head.partition(":")[0]:
        return _opaque(url)
    if url.startswith(f"{head}//") and head.endswith(":"):
        transport, rest = _TRANSPORTS.get(head[:-1].lower()), url[len(head) + 2 :]
        authority, _, path = (rest.partition("#")[0].partition("?")[0] if transport == "web" else rest).partition("/")
        path = _unquote(path)
        if head == "file:":
            return _local(f"/{path}")
    else:
        colon = url.find(":", max(head.find("]"), 0))
        transport, authority, path = "ssh", url[:colon], url[colon + 1 :]
        if colon < 0 or ("@" in path.partition("/")[0] and ":" in path):  # No host, or a password before it.
            return _opaque(url)
    user, host, port = _split_authority(authority)
    if not transport or not host or port is None:
        return _opaque(url)
    if transport == "ssh" and resolve_ssh:
        host, port = resolve_ssh(user, host, port)
    return _network(transport, host.lower().rstrip("."), port, path.lower())


def _split_authority(authority: str) -> tuple[str, str, int | None]:
    if authority.startswith("[") and "@" in authority:  # git's form for a port without a scheme: [user@host:port]
        authority = authority[1:].removesuffix("]")
    user, _, place = authority.rpartition("@")
    if place.startswith("[") and place.count(":") > 1:
        host, _, port = place[1:].partition("]")
    else:
        host, _, port = place.strip("[]").partition(":")
    port = port.removeprefix(":") or "0"
    return user.partition(":")[0], host, int(port) if port.isdecimal() and len(port) <= 5 else None


def _network(transport: str, host: str, port: int, path: str) -> Address:
    if host in _OTHER_NAMES or port in _STANDARD_PORTS[transport]:
        host, port = _OTHER_NAMES.get(host, host), 0
    path = os.path.normpath(path.lstrip("/")).removeprefix("~/").removesuffix("/.git").removesuffix(".git")
    if host == "dev.azure.com":
        path = _unquote(path).removeprefix("v3/").replace("/_git/", "/")
    return Address(f"[{host}]/{path}" if ":" in host else f"{host}/{path}", transport, port)


def _local(path: str) -> Address:
    path = path.replace("\0", "%00").rstrip("/") or "/"  # git leaves that one escape as it is.
    # git tries the path itself, then with ".git" added.
    named = any(os.path.exists(os.path.join(path, mark)) for mark in (".git", "HEAD"))
    if not named and os.path.isdir(f"{path}.git"):
        path += ".git"
    return Address(os.path.realpath(path).removesuffix("/.git") or "/", "local")


def _opaque(url: str) -> Address:
    """Stand in for a URL whose parts are not understood, and so could hold a credential anywhere."""
    return Address(f"other/{sha256(os.fsencode(url)).hexdigest()[:16]}", "other")


def _unquote(text: str) -> str:
    if "%" not in text:
        return text
    return unquote(text, errors="surrogateescape")
