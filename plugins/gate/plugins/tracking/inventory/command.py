"""`gate inventory`."""

import json
import os
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from gate.hookspecs import GateError, Host, Settings
from gate.hookspecs.arguments import SubcommandParser
from gate.plugins.tracking import SUBCOMMANDS, words
from gate.plugins.tracking.inventory.attribution import Attribution
from gate.plugins.tracking.inventory.layout import Repository, repositories_under
from gate.plugins.tracking.inventory.sweep import Stock, sweep
from gate.plugins.tracking.inventory.touched import recent, repositories_of
from gate.plugins.tracking.log.reading import Log, Query
from gate.plugins.tracking.words import timestamp

_EXAMPLES = """
  gate inventory ~/src
  gate inventory --stale 14
  gate inventory --session 4f1c --json"""
_GIT_SECONDS = 60


def run(args: Sequence[str], settings: Settings, host: Host) -> int:
    options, log = _options(args), Log(host)
    stocks = sweep(_repositories(options, settings, log), _GIT_SECONDS)
    items = list(_items(stocks, Attribution(log, stocks, host), options, host))
    errors = [host.redact(error) for stock in stocks for error in stock.errors]
    if options.format == "json":
        print(json.dumps({"items": items, "errors": errors, "repositories": len(stocks)}, indent=1))
    else:
        _show(items, len(stocks))
        for error in errors:
            host.say(f"could not read {error}")
    return 2 if errors else 0


def _options(args: Sequence[str]) -> Namespace:
    parser = SubcommandParser("inventory", SUBCOMMANDS["inventory"], _EXAMPLES)
    add = parser.add_argument
    add("roots", nargs="*", metavar="DIR", help="where to look. By default here, and wherever agents have worked")
    add("--session", metavar="ID", default="", help="only what one session made. The start of its id is enough")
    add("--stale", metavar="DAYS", type=float, default=0, help="only what has not been worked on for this long")
    parser.add_format()
    options = parser.parse_intermixed_args(args)
    if not options.stale >= 0:
        parser.error("--stale takes a number of days, 0 or more")
    return options


def _repositories(options: Namespace, settings: Settings, log: Log) -> Iterator[Repository]:
    for root in options.roots or settings["roots"] or ["."]:
        if not os.path.isdir(path := os.path.realpath(os.path.expanduser(root))):
            raise GateError(f"there is no directory {root}.")
        yield from repositories_under(path)
    if not options.roots:
        yield from repositories_of(recent(log, Query(session=options.session)))


def _items(stocks: list[Stock], attribution: Attribution, options: Namespace, host: Host) -> Iterator[dict[str, Any]]:
    now, wanted = time.time(), host.redact(options.session)
    for stock in stocks:
        for leftover in stock.leftovers:
            days, makers = max(now - leftover.changed, 0) / words.DAY, attribution.makers(stock, leftover)
            if days < options.stale or (wanted and not any(maker.session.startswith(wanted) for maker in makers)):
                continue
            texts = {
                "repository": stock.repository.path,
                "kind": leftover.kind,
                "name": leftover.name,
                "detail": leftover.detail,
                "branch": leftover.branch,
                "worktree": leftover.worktree,
                # A term may span the card and the slug, and so be whole in the branch alone.
                "card": leftover._replace(name=host.redact(leftover.name), branch=host.redact(leftover.branch)).card,
                "agent": makers[0].agent if makers else None,
                "session": makers[0].session if makers else None,
            }
            yield {key: host.redact(text) if text else None for key, text in texts.items()} | {
                "sessions": [host.redact(maker.session) for maker in makers],
                "changed": timestamp(leftover.changed),
                "age_days": round(days, 4),
            }


def _show(items: list[dict[str, Any]], swept: int) -> None:
    for repository, group in groupby(items, key=lambda item: item["repository"]):
        print(words.short(repository), *(f"  {line}" for line in words.table(list(map(_row, group)))), "", sep="\n")
    found = words.count(len(items), "item") if items else "Nothing"
    print(f"{found} left behind in {words.count(swept, 'repository', 'repositories')}.")


def _row(item: dict[str, Any]) -> tuple[str, ...]:
    def place(path: str) -> str:
        return "." if path == item["repository"] else words.short(path.removeprefix(f"{item['repository']}/"))

    elsewhere = item["worktree"] not in (None, item["repository"], item["name"])
    return (
        item["kind"],
        place(item["name"]) + (f" in {place(item['worktree'])}" if elsewhere else ""),
        (item["detail"] or "") + (f" (agent card {item['card']})" if item["card"] else ""),
        words.age(item["age_days"] * words.DAY),
        f"{item['agent']} {', '.join(item['sessions'])}" if item["session"] else "",
    )
