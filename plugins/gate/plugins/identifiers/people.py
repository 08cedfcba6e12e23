"""Whose addresses are no news: the user's, their organisation's and the project's contributors'."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
lazy from hashlib import sha256

from gate.hookspecs import Commit, GateError, Host

# An address at one of these says nothing about who else has one there.
_SHARED_PROVIDERS = frozenset(
    """gmail googlemail outlook hotmail live msn yahoo ymail aol icloud me mac proton protonmail pm gmx web mail email
    fastmail hey zoho yandex ya qq foxmail 163 126 sina naver daum tutanota tuta posteo mailbox duck t-online orange
    free comcast verizon att seznam wp libero rediffmail riseup disroot""".split()
)
_ADDRESS = r"[\w.%+-]+@[\w.-]+\w"
_CREDITED = r"(?im)^[\w-]+-by:.*"
_PEOPLE_FORMAT = "--format=%ae %ce %(trailers:key=Co-authored-by,key=Signed-off-by,valueonly)"


def is_insider(address: str, commit: Commit | None, own_domains: Sequence[str], host: Host) -> bool:
    """Whether an address is one of theirs. Where git has no user, as in CI, the commit's author stands for one."""
    address = _untagged(address)
    makers = _addresses_in(" ".join(text.text for text in commit.texts if text.where == "identity") if commit else "")
    credited = _addresses_in(" ".join(re.findall(_CREDITED, commit.message)) if commit else "")
    if address in makers | credited or _is_within(address, own_domains):
        return True
    own = _own_addresses(host)
    return (
        address in own or _is_within(address, _organisations(own or makers)) or _digest(address) in _contributors(host)
    )


def _is_within(address: str, domains: Iterable[str]) -> bool:
    suffixes = tuple(f".{domain.lower().strip().lstrip('@*.')}" for domain in domains)
    return f".{address.partition('@')[2]}".endswith(suffixes)


def _organisations(addresses: Iterable[str]) -> list[str]:
    domains = (address.partition("@")[2] for address in addresses)
    return [domain for domain in domains if not _is_shared(domain)]


def _is_shared(domain: str) -> bool:
    first, *rest = domain.split(".")
    return first in _SHARED_PROVIDERS and all(len(label) <= 3 for label in rest)


def _addresses_in(text: str) -> frozenset[str]:
    return frozenset(map(_untagged, re.findall(_ADDRESS, text.lower())))


def _untagged(address: str) -> str:
    return re.sub(r"\+[^@]*", "", address)


@cache
def _own_addresses(host: Host) -> frozenset[str]:
    return _addresses_in(_ask(host, "config", "--get-all", "user.email"))


@cache
def _contributors(host: Host) -> frozenset[str]:
    """Read the whole history's authors and committers, once for all workers and again only when a ref has moved."""

    def read() -> list[str]:
        lines = _ask(host, "log", "--all", "--no-show-signature", _PEOPLE_FORMAT).splitlines()
        return sorted(map(_digest, _addresses_in("\n".join(set(lines)))))

    return frozenset(host.cached("contributor-digests", _ask(host, "show-ref", "--head", "--hash"), read))


def _digest(address: str) -> str:
    """An address can hold a blocked term, so the cache does not hold the address."""
    return sha256(ascii(address).encode()).hexdigest()


def _ask(host: Host, *args: str) -> str:
    """Return git's answer. Where it has none, as outside a repository, nobody is exempted."""
    try:
        return host.git(*args).decode(errors="replace")
    except GateError:
        return ""
