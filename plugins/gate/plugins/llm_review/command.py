"""`gate llm-review`."""

import argparse
import json
import time
from collections import Counter
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from gate.hookspecs import GateError, Settings, decode
from gate.hookspecs.arguments import SubcommandParser
from gate.hookspecs.health import Check
from gate.plugins.llm_review.client import NoModelError, ReviewError
from gate.plugins.llm_review.passages import Passage
from gate.plugins.llm_review.review import Reviewer

_EXAMPLES = """
  gate llm-review
  gate llm-review score
  gate llm-review score my-examples.jsonl"""
_FORMAT = 'Each line is like {"leak": true, "path": "notes.md", "text": "..."}. Without a path it is a commit message.'


class Example(NamedTuple):
    number: int
    leak: bool
    lines: list[Passage]


def run(args: Sequence[str], settings: Settings) -> int:
    parser = SubcommandParser("llm-review", "Show which model would review a push, or score it", _EXAMPLES)
    actions = parser.add_subparsers(dest="action", parser_class=argparse.ArgumentParser)
    actions.add_parser("status", help="show which model would review a push (the default)")
    score = actions.add_parser("score", help="try the loaded model on labelled examples", epilog=_FORMAT)
    score.add_argument("file", nargs="?", metavar="FILE", help="your own examples, in place of the model-labelled set")
    options = parser.parse_args(args)
    if options.action == "score":
        source = Path(options.file) if options.file else files(__package__) / "examples.jsonl"
        return _score(_examples(source.read_bytes(), source.name), settings)
    try:
        print(_describe(Reviewer(settings)))
    except NoModelError as error:
        print(f"Reviews are skipped: {error}")
        return 1
    return 0


def health(settings: Settings) -> Check:
    try:
        return Check("ok", _describe(Reviewer(settings)))
    except NoModelError as error:
        return Check("warning", f"Reviews are skipped: {error}", "Start the server, and load a model.")
    except ReviewError as error:
        fix = "Repair the server, or run: gate plugins disable llm-review"
        return Check("failed", f"Every public push is refused as unreviewed: {error}", fix)


def _describe(reviewer: Reviewer) -> str:
    server, name, context = reviewer.model
    size = f"a context of {context:,} tokens" if context else "an unknown context"
    return f"{server} has {name!r} loaded, with {size}. It reads up to {max(reviewer.chunk_bytes, 0):,} bytes at once."


def _examples(data: bytes, name: str) -> list[Example]:
    examples = []
    for number, row in enumerate(decode(data).split("\n"), 1):
        try:
            if row.strip():
                examples.append(_example(number, **json.loads(row)))
        except ValueError, TypeError:
            raise GateError(f"{name}, line {number}: this is not an example. {_FORMAT}") from None
    if not examples:
        raise GateError(f"{name} holds no examples. {_FORMAT}")
    return examples


def _example(number: int, leak: object, text: object, path: object = "") -> Example:
    if not (isinstance(leak, bool) and isinstance(text, str) and isinstance(path, str) and text.strip()):
        raise TypeError
    lines = filter(None, (" ".join(line.split()) for line in text.splitlines()))
    return Example(number, leak, [Passage(line, "content" if path else "message", path) for line in lines])


def _score(examples: list[Example], settings: Settings) -> int:
    print(_describe(Reviewer(settings)), flush=True)
    started = time.monotonic()
    blocked: Counter[bool] = Counter()
    total: Counter[bool] = Counter()
    for number, leak, lines in examples:
        try:
            blocks = any(Reviewer(settings).leaks(lines))
        except ReviewError as error:
            print(f"  line {number}: not reviewed: {error}", flush=True)
            continue
        total[leak] += 1
        blocked[leak] += blocks
        if blocks != leak:
            print(f"  line {number}: {'missed' if leak else 'blocked, though harmless'}", flush=True)
    failures = len(examples) - total.total()
    print(f"Leaks caught:      {blocked[True]} of {total[True]}")
    print(f"Harmless blocked:  {blocked[False]} of {total[False]}")
    print(f"Not reviewed:      {failures} of {len(examples)}")
    print(f"Seconds each:      {(time.monotonic() - started) / len(examples):.1f}")
    return 2 if failures else 0
