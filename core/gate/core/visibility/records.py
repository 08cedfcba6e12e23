"""What is known of remotes, as it is stored, and an index that spares a hook from parsing all of it."""

import marshal
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

from gate.core.storage import cache
from gate.core.storage.store import JsonStore
from gate.core.visibility.address import Address
from gate.hookspecs import GateError

VERSION = 1
PIN = "(pin)"
"""The source of what a person has set. Other sources are plugins."""
_BUCKETS = 128


class Record(NamedTuple):
    """What one source says of one repository."""

    source: str
    addresses: tuple[Address, ...]
    public: bool
    mirrors: tuple[Address, ...] = ()
    checked: int = 0
    """When both its visibility and its mirrors were last read. 0 if they never were, or no longer can be."""

    @property
    def key(self) -> str:
        return self.addresses[0].key

    def to_plain(self) -> dict[str, Any]:
        lists = {"addresses": list(map(list, self.addresses)), "mirrors": list(map(list, self.mirrors))}
        return self._asdict() | lists

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> Self:
        addresses, mirrors = (
            tuple(Address(str(name), transport, int(port)) for name, transport, port in plain[field])
            for field in ("addresses", "mirrors")
        )
        if not addresses or not isinstance(plain["public"], bool):
            raise ValueError
        return cls(plain["source"], addresses, plain["public"], mirrors, int(plain["checked"]))


class Contents(NamedTuple):
    """The whole store."""

    records: list[Record]
    tried: dict[str, int]
    """When each plugin's refresh last began."""
    refreshed: dict[str, int]
    """When each plugin's refresh last ran to its end."""


class Map:
    """`visibility.json`. Reading costs one small lookup however many repositories it holds."""

    def __init__(self) -> None:
        self._store = JsonStore("visibility", VERSION)
        self._buckets: list[bytes] = []
        self.tried: dict[str, int] = {}
        self.refreshed: dict[str, int] = {}
        if stamp := cache.file_stamp(self._store.path):
            name = f"visibility-{cache.short_hash(self._store.path)}"
            self._buckets, self.tried, self.refreshed = cache.cached(name, (VERSION, stamp), self._index)

    def about(self, address: Address) -> list[Record]:
        """Return the records of the repository at an address."""
        bucket = marshal.loads(self._buckets[_bucket(address.name)]) if self._buckets else {}
        records = map(Record.from_plain, bucket.get(address.name, ()))
        return [record for record in records if address.reaches(record.addresses)]

    def read(self) -> Contents:
        return self._parse(self._store.read())

    @contextmanager
    def update(self) -> Iterator[Contents]:
        """Yield the contents to be changed in place. It takes a new `Map` to look up the result."""
        with self._store.update() as document:
            contents = self._parse(document)
            yield contents
            document.update(contents._asdict(), records=[record.to_plain() for record in contents.records])

    def _parse(self, document: dict[str, Any]) -> Contents:
        try:
            tried, refreshed = (
                {plugin: int(when) for plugin, when in document.get(field, {}).items()}
                for field in ("tried", "refreshed")
            )
            return Contents(list(map(Record.from_plain, document.get("records", ()))), tried, refreshed)
        except AttributeError, KeyError, TypeError, ValueError:
            raise GateError(f"{self._store.path} is damaged. Restore it, or move it away to start afresh.") from None

    def _index(self) -> tuple[list[bytes], dict[str, int], dict[str, int]]:
        records, tried, refreshed = self.read()
        buckets: list[dict[str, list[dict[str, Any]]]] = [{} for _ in range(_BUCKETS)]
        for record in records:
            for name in {address.name for address in record.addresses}:
                buckets[_bucket(name)].setdefault(name, []).append(record.to_plain())
        return [marshal.dumps(bucket) for bucket in buckets], tried, refreshed


def _bucket(name: str) -> int:
    return zlib.crc32(os.fsencode(name)) % _BUCKETS
