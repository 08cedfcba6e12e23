"""Asking the plugins what is public, and merging their answers into the map."""

import time
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gate.core.plugins.plugin import Plugin, PluginError
from gate.core.visibility.address import parse
from gate.core.visibility.records import Map, Record
from gate.hookspecs import Visibility


class Refreshed(NamedTuple):
    reported: list[Record]
    error: str | None


def refresh(plugin: Plugin, remotes: Sequence[str]) -> Refreshed:
    """Update one plugin's part of the map. `remotes` are the keys of the current repository's."""
    now = int(time.time())
    reports, error = [], None
    try:
        for report in plugin.call("refresh_visibility", Visibility, remotes=remotes):
            if _well_formed(report):
                reports.append(report)
            else:
                error = f"plugin {plugin.name} gave a Visibility without a tuple of URLs and a true or false."
    except PluginError as failure:
        error = str(failure)
    reported = _combine(_record(plugin.name, report, now) for report in reports)
    with Map().update() as contents:
        old = {record.key: record for record in contents.records if record.source == plugin.name}
        others = [record for record in contents.records if record.source != plugin.name]
        contents.records[:] = [*others, *_merge(old, reported, complete=not error)]
        contents.tried[plugin.name] = now
        if not error:
            contents.refreshed[plugin.name] = now
    return Refreshed(list(reported.values()), error)


def _well_formed(report: Visibility) -> bool:
    def are_urls(value: object) -> bool:
        return isinstance(value, tuple | list) and all(isinstance(url, str) and url.isprintable() for url in value)

    return (
        bool(report.urls) and are_urls(report.urls) and are_urls(report.mirrors or ()) and type(report.public) is bool
    )


def _record(source: str, report: Visibility, now: int) -> Record:
    addresses, mirrors = (tuple(dict.fromkeys(map(parse, urls or ()))) for urls in (report.urls, report.mirrors))
    return Record(source, addresses, report.public, mirrors, now if report.public or report.mirrors is not None else 0)


def _combine(records: Iterable[Record]) -> dict[str, Record]:
    """Make one record of each repository, which two accounts may both see."""
    combined: dict[str, Record] = {}
    for record in records:
        other = combined.get(record.key, record)
        combined[record.key] = Record(
            record.source,
            tuple(dict.fromkeys(other.addresses + record.addresses)),
            other.public or record.public,
            tuple(dict.fromkeys(other.mirrors + record.mirrors)),
            max(other.checked, record.checked),
        )
    return combined


def _merge(old: dict[str, Record], new: dict[str, Record], *, complete: bool) -> Iterator[Record]:
    for key, record in new.items():
        before = old.get(key)
        if record.checked or not before:
            yield record
        else:  # Its mirrors could not be read: the old list stands, and ages.
            yield record._replace(mirrors=before.mirrors, checked=0 if before.public else before.checked)
    for key, record in old.items():
        if key in new:
            continue
        if record.public or not complete:
            yield record
        elif record.mirrors:  # What has left the listing is no longer known to be private.
            yield record._replace(checked=0)
