"""The report for people."""

from collections.abc import Sequence
from typing import TextIO

from gate.core.console import count, paint
from gate.core.scan.results import Outcome, Result

_PLACES_SHOWN = 4
_FINDINGS_SHOWN = 50
_PLACE_NAMES = {"message": "commit message", "tag": "tag", "ref": "ref name", "identity": "name or address"}


def write_text(stream: TextIO, outcome: Outcome, verdict: str | None, rebase_onto: str | None, allow: str) -> None:
    """Write an outcome whose texts are redacted. A hook gives the `verdict` that it ends on, and is silent if clean."""
    groups: dict[str, list[Result]] = {}
    for result in sorted(outcome.findings, key=lambda result: result.plugin):
        groups.setdefault(result.fingerprint, []).append(result)
    shown = list(groups.values())[:_FINDINGS_SHOWN]
    for results in shown:
        print(*_describe(stream, results, allow), "", sep="\n", file=stream)
    if len(groups) > len(shown):
        print(f"... and {len(groups) - len(shown):,} more. Add --format json to gate scan for all.\n", file=stream)
    for error in outcome.errors:
        print(f"{paint(stream, 'could not scan:', 'bold', 'red')} {error}", file=stream)
    if outcome.status or verdict is None:
        print(_summary(stream, outcome, len(groups), verdict), file=stream)
    if rebase_onto:
        print("A later commit that removes it is not enough, because the earlier one is still sent.", file=stream)
        print(f"Change that commit: git commit --amend if it is the last, or git rebase -i {rebase_onto}", file=stream)


def _describe(stream: TextIO, results: Sequence[Result], allow: str) -> list[str]:
    first = results[0]
    lines = [f"{paint(stream, f'{first.plugin}/{first.rule}', 'bold', 'red')}  {first.message}"]
    for result in results[:_PLACES_SHOWN]:
        commit = paint(stream, f" in {result.commit[:10]}", "yellow") if result.commit else ""
        lines.append(f"  at     {paint(stream, place_of(result), 'cyan')}{commit}")
    if len(results) > _PLACES_SHOWN:
        lines.append(f"         and {count(len(results) - _PLACES_SHOWN, 'more place')}")
    if first.fix:
        lines.append(f"  fix    {first.fix}")
    lines.append(f"  allow  {allow} {first.fingerprint}")
    return lines


def place_of(result: Result) -> str:
    if result.path:
        name = f"{result.path}!/{result.member}" if result.member else result.path
        place = f"{name} (the path)" if result.where == "path" else f"{name}:{result.line}" if result.line else name
        return f"{place} under {result.ref}" if result.ref else place
    words = (_PLACE_NAMES.get(result.where, "the change"), result.ref)
    return " ".join(filter(None, words)) + (f", line {result.line}" if result.line else "")


def _summary(stream: TextIO, outcome: Outcome, findings: int, verdict: str | None) -> str:
    amount = count(outcome.commits, "commit")
    if not outcome.commits and (outcome.files or outcome.bytes):
        amount = count(outcome.files, "file") if outcome.files else "the text"
    size = f"{outcome.bytes / 1e6:,.1f} MB" if outcome.bytes >= 100_000 else f"{outcome.bytes / 1e3:.1f} kB"
    scope = f"in {amount} ({size})" + (f", {outcome.allowed:,} allowed" if outcome.allowed else "")
    if not outcome.status:
        return f"gate: {paint(stream, 'clean', 'bold', 'green')}. Nothing found {scope}."
    headline = verdict or ("not clean" if findings else "could not tell")
    detail = f"{count(findings, 'finding')} {scope}." if findings else ""
    incomplete = "The scan is incomplete." if outcome.errors else ""
    return " ".join(filter(None, (f"gate: {paint(stream, headline, 'bold', 'red')}.", detail, incomplete)))
