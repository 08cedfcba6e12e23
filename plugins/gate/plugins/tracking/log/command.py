"""`gate log`."""

import json
import os
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from gate.hookspecs import Host, Settings
from gate.hookspecs.arguments import SubcommandParser
from gate.plugins.tracking import SUBCOMMANDS, periods, words
from gate.plugins.tracking.log.reading import Log, Query
from gate.plugins.tracking.log.records import Record

_EXAMPLES = """
  gate log --verdict deny --since 7d
  gate log --directory . --summary
  gate log --session 4f1c --limit 0 --json"""
_VERDICTS = ("allow", "defer", "ask", "deny")
_GROUPS = {"verdicts": "verdict", "rules": "rule", "agents": "agent", "sessions": "session", "directories": "directory"}
_DEFAULT_LIMIT = 100
_TOP = 10


def run(args: Sequence[str], settings: Settings, host: Host) -> int:
    options = _options(args)
    query = Query(
        host.redact(options.session),  # The log holds the redacted forms.
        options.agent,
        tuple(options.verdict),
        host.redact(options.rule),
        options.directory and host.redact(os.path.realpath(options.directory)),
        options.since,
        options.until,
    )
    (_summarise if options.summary else _list)(Log(host), query, options, host)
    return 0


def _options(args: Sequence[str]) -> Namespace:
    parser = SubcommandParser("log", SUBCOMMANDS["log"], _EXAMPLES)
    add = parser.add_argument
    add("--session", metavar="ID", default="", help="one session. The start of its id is enough")
    add("--agent", metavar="NAME", default="", help="one agent, such as claude")
    add("--verdict", choices=_VERDICTS, action="append", default=[], help="may be repeated")
    add("--rule", metavar="ID", default="", help="one rule")
    add("--directory", metavar="DIR", default="", help="calls made in this directory, or below it")
    periods.add_options(parser)
    add("-n", "--limit", metavar="N", type=int, default=_DEFAULT_LIMIT, help="the newest N (%(default)s). 0 means all")
    add("--summary", action="store_true", help="count all that match, by verdict, rule, agent, session and directory")
    parser.add_format()
    options = parser.parse_args(args)
    if options.limit < 0:
        parser.error("--limit cannot be negative")
    return options


def _list(log: Log, query: Query, options: Namespace, host: Host) -> None:
    found = list(islice(log.decisions(query), options.limit + 1 if options.limit else None))
    if 0 < options.limit < len(found):
        found.pop()
        host.say(f"these are the newest {options.limit:,}. For all of them, add: --limit 0")
    found.reverse()
    shown = [_redacted(record, host) for record in sorted(found, key=lambda record: record["time"])]
    if options.format == "json":
        for record in shown:
            print(json.dumps(record))
    elif shown:
        print(*words.table(list(map(_row, shown))), sep="\n")
    else:
        print("No records match." if any(query) else "No records yet. An agent's hook adds them: gate install --agent")


def _redacted(record: Record, host: Host) -> Record:
    """Redact once more, for the terms that were blocked after the record was written."""
    texts = {key: host.redact(record[key]) for key in ("agent", "session", "directory", "rule", "tool", "command")}
    return record | texts | {"paths": list(map(host.redact, record["paths"]))}


def _row(record: Record) -> tuple[str, ...]:
    return (
        periods.local(record["time"]),
        record["agent"] + (" worker" if record["worker"] else ""),
        record["session"],
        record["verdict"],
        record["outcome"],
        record["rule"],
        words.short(record["directory"]),
        record["command"] or " ".join([record["tool"], *map(words.short, record["paths"])]),
    )


def _summarise(log: Log, query: Query, options: Namespace, host: Host) -> None:
    counts = {title: Counter[str]() for title in _GROUPS}
    for record, number in log.tally(query):
        for title, field in _GROUPS.items():
            counts[title][host.redact(record[field])] += number
    total = counts["verdicts"].total()
    if options.format == "json":
        print(json.dumps({"total": total} | {title: dict(each.most_common()) for title, each in counts.items()}))
        return
    print(words.count(total, "decision"))
    for title, each in counts.items() if total else ():
        print(f"\n{title}" + (f" (top {_TOP} of {len(each):,})" if len(each) > _TOP else ""))
        for name, number in each.most_common(_TOP):
            print(f"{number:>11,}  {words.short(name) or '(none)'}")
