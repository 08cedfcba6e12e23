"""Searching the log. It is read from the end, in blocks, and only lines that could match are parsed."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Set
from contextlib import suppress
from typing import NamedTuple

from gate.hookspecs import Host
from gate.plugins.tracking.log import journal, records
from gate.plugins.tracking.log.records import Record
from gate.plugins.tracking.periods import within
from gate.plugins.tracking.words import timestamp

_BLOCK_BYTES = 1 << 20
_TIME = re.compile(rb'"time": ?"([^"\n]*)"')
_MINUTE = re.compile(rb'"time": ?"(.{16})')
_OUTCOME = re.compile(rb'"event": ?"outcome"')
# A whole line, as gate writes it, has its time and its event at fixed places. A quote inside a value is always escaped.
_START, _ENDS = b'{"version":%d,"time":"' % records.VERSION, (b'"writes":false}', b'"writes":true}')
_WHEN = slice(len(_START), len(_START) + len(timestamp(0)))


class Query(NamedTuple):
    """Which decisions are wanted. An empty field admits all."""

    session: str = ""
    """The start of its id."""
    agent: str = ""
    verdicts: tuple[str, ...] = ()
    rule: str = ""
    directory: str = ""
    since: str = ""
    until: str = ""

    def admits(self, record: Record) -> bool:
        return self.admits_time(record["time"]) and self.admits_fields(record)

    def admits_time(self, time: str) -> bool:
        return within(time, self.since, self.until)

    def admits_fields(self, record: Record) -> bool:
        return (
            record["session"].startswith(self.session)
            and self.agent in ("", record["agent"])
            and (not self.verdicts or record["verdict"] in self.verdicts)
            and self.rule in ("", record["rule"])
            and (not self.directory or f"{record['directory']}/".startswith(f"{self.directory.rstrip('/')}/"))
        )

    def clues(self) -> list[re.Pattern[bytes]]:
        """Return expressions that each admitted line holds, the likely rarest first."""
        wanted = (self.session,), (self.rule,), (self.directory,), self.verdicts, (self.agent,)
        return [
            re.compile(b'"(?:%s)' % b"|".join(re.escape(json.dumps(text)[1:-1].encode()) for text in texts))
            for texts in wanted
            if any(texts)
        ]


class Log:
    def __init__(self, host: Host) -> None:
        self._path = journal.log_path(host)

    def decisions(self, query: Query, minutes: Set[bytes] | None = None) -> Iterator[Record]:
        """Yield decisions, the last written first, each with its outcome. `minutes` limits them to some `minute_of`."""
        clues, outcomes, newer = query.clues(), _Outcomes(), b""
        for block in self._blocks():
            if _may_hold(block, query, clues) and (minutes is None or _is_from(minutes, block)):
                outcomes.read(newer, block)
                lines = _lines_with(block, clues)
                for record in _parsed([line for line in lines if minutes is None or _is_from(minutes, line)]):
                    if record["event"] == "decision" and query.admits(record):
                        yield record | {"outcome": outcomes.of(record)}
            newer = block

    def tally(self, query: Query) -> Iterator[tuple[Record, int]]:
        """Count decisions by the fields from `event` to `rule`, which spares parsing each of them."""
        heads: Counter[bytes] = Counter()
        clues = query.clues()
        for block in self._blocks():
            if _may_hold(block, query, clues):
                lines = [
                    line if line.startswith(_START) and line.endswith(_ENDS) else _rewritten(line)
                    for line in _lines_with(block, clues)
                ]
                if query.since or query.until:
                    lines = [line for line in lines if query.admits_time(line[_WHEN].decode("latin-1"))]
                heads.update([line[_WHEN.stop + 2 : line.find(b',"call":')] for line in lines])
        for head, count in heads.items():
            with suppress(ValueError):
                record = records.BLANK | json.loads(b"{%s}" % head)
                if record["event"] == "decision" and query.admits_fields(record):
                    yield record, count

    def _blocks(self) -> Iterator[bytes]:
        """Yield stretches of whole lines, from the last to the first. Each line follows a line break."""
        with suppress(FileNotFoundError), open(self._path, "rb") as file:
            end, rest = file.seek(0, os.SEEK_END), b""
            while end:
                start = file.seek(max(end - _BLOCK_BYTES, 0))
                data = (b"" if start else b"\n") + file.read(end - start) + rest
                cut = data.find(b"\n") if b"\n" in data else len(data)
                end, rest = start, data[:cut]
                yield data[cut:]


class _Outcomes:
    """The outcomes that were logged near a block, which is to say within some thousands of records."""

    def __init__(self) -> None:
        self._blocks: dict[bytes, dict[tuple[str, str], list[Record]]] = {}

    def read(self, *blocks: bytes) -> None:
        self._blocks = {block: self._blocks.get(block) or self._index(block) for block in blocks}

    def of(self, decision: Record) -> str:
        found = [outcome for index in self._blocks.values() for outcome in index.get(self._key(decision), ())]
        later = [(outcome["time"], outcome["outcome"]) for outcome in found if outcome["time"] >= decision["time"]]
        return min(later)[1] if later and decision["verdict"] != "deny" else ""

    def _index(self, block: bytes) -> dict[tuple[str, str], list[Record]]:
        index: dict[tuple[str, str], list[Record]] = {}
        for outcome in _parsed(_lines_with(block, [_OUTCOME])):
            index.setdefault(self._key(outcome), []).append(outcome)
        return index

    @staticmethod
    def _key(record: Record) -> tuple[str, str]:
        """Not every agent gives its calls an id."""
        return record["session"], record["call"] or f"{record['command']}{record['paths']}"


def minute_of(seconds: float) -> bytes:
    return timestamp(max(seconds, 0))[:16].encode()


def _is_from(minutes: Set[bytes], lines: bytes) -> bool:
    return not minutes.isdisjoint(_MINUTE.findall(lines))


def _may_hold(block: bytes, query: Query, clues: list[re.Pattern[bytes]]) -> bool:
    if not all(clue.search(block) for clue in clues):
        return False
    if not (query.since or query.until):
        return True
    times = _TIME.findall(block)  # Clocks get set back, so the first and the last would prove nothing.
    return bool(times) and max(times) >= query.since.encode() and (not query.until or min(times) < query.until.encode())


def _lines_with(block: bytes, clues: list[re.Pattern[bytes]]) -> list[bytes]:
    lines = block.split(b"\n")
    for clue in clues:
        lines = list(filter(clue.search, lines))
    return lines


def _rewritten(line: bytes) -> bytes:
    """Return a line as gate would have written it, or nothing if it is damaged."""
    return records.encode(record) if (record := records.decode(line)) else b""


def _parsed(lines: list[bytes]) -> Iterator[Record]:
    return filter(None, map(records.decode, reversed(lines)))
