"""`gate replay`."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator, Sequence

from gate.hookspecs import GateError, Host, Settings, is_within
from gate.hookspecs.arguments import SubcommandParser
from gate.plugins.tracking import SUBCOMMANDS, periods
from gate.plugins.tracking.replay import report, transcripts
from gate.plugins.tracking.replay.calls import Call
from gate.plugins.tracking.replay.judging import replay
from gate.plugins.tracking.replay.processes import spread
from gate.plugins.tracking.replay.transcripts import Transcript
from gate.plugins.tracking.words import count, short

_EXAMPLES = """
  gate replay
  gate replay --agent claude --since 30d --directory .
  gate replay session.jsonl --json

Nothing is run, installed or logged."""
_DEFAULT_LIMIT = 20
_WORTH_FORKING = 16


def run(args: Sequence[str], settings: Settings, host: Host) -> int:
    options = _options(args)
    found = _read(options)
    replayed = replay([call for call in _distinct(found) if _is_wanted(call, options)], host)
    problems = [each.error for each in found] + [problem for each in replayed for problem in each.judgement.problems]
    errors = [host.redact(problem) for problem in dict.fromkeys(problems) if problem]
    damaged, unread = sum(each.damaged for each in found), sum(each.unread for each in found)
    summary = report.summarise(replayed, options.limit, host)
    if options.format == "json":
        print(json.dumps(summary | {"damaged_lines": damaged, "unread_calls": unread, "errors": errors}, indent=1))
    elif replayed:
        print(*report.lines(summary), sep="\n")
    else:
        print(f"No shell commands to replay in {count(len(found), 'transcript')}.")
    if damaged:
        host.say(f"passed over {count(damaged, 'damaged line')}.")
    if unread:
        host.say(f"passed over {count(unread, 'shell call')} whose command the transcript does not show.")
    for error in errors:
        host.say(f"error: {error}")
    return 2 if errors else 0


def _options(args: Sequence[str]) -> Namespace:
    parser = SubcommandParser("replay", SUBCOMMANDS["replay"], _EXAMPLES)
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="transcripts, or directories of them. By default, the agents' own")
    add("--agent", choices=transcripts.HOMES, type=str.lower, action="append", help="may be repeated")
    add("--directory", metavar="DIR", default="/", help="commands run in this directory, or below it")
    periods.add_options(parser)
    add("-n", "--limit", metavar="N", type=int, help=f"list the newest N stopped ({_DEFAULT_LIMIT}). 0 means all")
    parser.add_format()
    options = parser.parse_intermixed_args(args)
    if options.limit is None:
        options.limit = 0 if options.format == "json" else _DEFAULT_LIMIT
    if options.limit < 0:
        parser.error("--limit cannot be negative")
    options.agent = options.agent or list(transcripts.HOMES)
    options.directories = {os.path.abspath(options.directory), os.path.realpath(options.directory)}
    return options


def _read(options: Namespace) -> list[Transcript]:
    for path in options.paths:
        if not os.path.exists(path):
            raise GateError(f"there is no file or directory {path}.")
    places = options.paths or transcripts.usual_places(options.agent)
    paths = sorted({path for place in places if os.path.exists(place) for path in transcripts.files_in(place)})
    if not paths:
        where = ", ".join(map(short, places))
        raise GateError(f"there are no transcripts in {where}. Name the files, or their directory.")
    found = spread(transcripts.read, paths, _WORTH_FORKING)
    named = set(map(os.path.realpath, options.paths))
    for path, transcript in zip(paths, found, strict=True):
        if path in named and not (transcript.recognised or transcript.error):
            raise GateError(f"{path} is not a transcript of Claude Code, Codex or pi.")
    return found


def _distinct(found: Sequence[Transcript]) -> Iterator[Call]:
    """A session that is resumed or forked starts with a copy of the old one."""
    seen: set[tuple[str, str, str]] = set()
    for transcript in found:
        keys = [(call.id, call.command, call.scene.directory) for call in transcript.calls]
        yield from (call for call, key in zip(transcript.calls, keys, strict=True) if not (call.id and key in seen))
        seen.update(keys)


def _is_wanted(call: Call, options: Namespace) -> bool:
    return (
        call.agent in options.agent
        and periods.within(call.time, options.since, options.until)
        and any(is_within(call.scene.directory, directory) for directory in options.directories)
    )
