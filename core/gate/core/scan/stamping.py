"""Turning one unit's findings into results: where each lies, whether it is new, and whether another says the same."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from gate.core.matching.spans import to_text
from gate.core.scan.content import pieces
from gate.core.scan.novelty import bare_lines, lines_among
from gate.core.scan.results import Result
from gate.core.scan.units import MEMBER_SEPARATOR, FileChange, Unit
from gate.hookspecs import Finding

ALLOW_COMMENT = "gate:allow"


def stamp(
    unit: Unit, findings: Sequence[tuple[str, Finding]], allow_comments: Mapping[str, Sequence[str]]
) -> list[Result]:
    """Take each finding with its plugin's name, and each plugin's own allow comments."""
    changes = {change.path: change for change in unit.changes}
    read_lines, find_comment = cache(_numbered_lines), cache(_allow_comment)
    placed = []
    for plugin, finding in findings:
        change = finding.origin.change if finding.origin else changes.get(finding.path or "")
        lines: frozenset[bytes] = frozenset()
        if finding.where == "content" and finding.origin:
            lines = finding.origin.lines
        elif finding.where == "content" and change and finding.line:
            numbers = range(finding.line, finding.line + (finding.value or "").count("\n") + 1)
            lines = frozenset(filter(None, map(read_lines(change).get, numbers)))
        placed.append((plugin, finding, change, lines))
    moved = _moved_lines(unit, {line for *_, lines in placed for line in lines})
    results: dict[object, Result] = {}
    # An archive that is not compressed shows its members' text too. They come first, and say better where it is.
    for plugin, finding, change, lines in sorted(placed, key=lambda item: not (item[2] and item[2].container)):
        if lines and all(moved.get(line, {change}) - {change} for line in lines):
            continue
        comment = find_comment(lines, (ALLOW_COMMENT, *allow_comments.get(plugin, ())))
        result = _result(plugin, finding, unit, change, lines, comment)
        same_value = result.where, result.path, result.hint, result.value or (plugin, result.rule, result.subject)
        if result.member:
            results.setdefault(same_value, result)
        if result.member or same_value not in results:
            results.setdefault((*same_value, result.member, result.line), result)
    return list(_without_second_opinions(dict.fromkeys(results.values())))


def _without_second_opinions(results: Iterable[Result]) -> Iterator[Result]:
    """Drop a secret that another plugin has reported with other bounds, such as a key with and without its armour.

    Only values that cannot be guessed count, so that a sentence never stands in for a secret inside it.
    """
    reported: dict[object, dict[str, list[str]]] = {}
    for result in results:
        if result.value and not (result.guessable or result.hint):
            bare = "".join(result.value.replace("\\n", "").replace("\\r", "").split())
            lines = range(result.line or 0, (result.line or 0) + result.value.count("\n") + 1)
            places = [reported.setdefault((result.where, result.path, result.member, line), {}) for line in lines]
            others = (value for place in places for plugin in place.keys() - {result.plugin} for value in place[plugin])
            if any(bare in other or other in bare for other in others):
                continue
            for place in places:
                place.setdefault(result.plugin, []).append(bare)
        yield result


def _result(
    plugin: str, finding: Finding, unit: Unit, change: FileChange | None, lines: frozenset[bytes], comment: bytes | None
) -> Result:
    path, member = finding.path, None
    if path and change and change.container:
        path, member = change.container, path.removeprefix(change.container).removeprefix(MEMBER_SEPARATOR) or None
    return Result(
        plugin=plugin,
        rule=str(finding.rule),
        where=finding.where,
        commit=finding.commit or unit.id,
        path=path,
        line=finding.line,
        message=str(finding.message),
        fix=finding.fix,
        member=member,
        ref=unit.ref,
        hint=finding.hint,
        guessable=finding.guessable,
        value=finding.value,
        subject=finding.value or _subject_without_value(finding, lines),
        allow_comment=comment,
    )


def _subject_without_value(finding: Finding, lines: frozenset[bytes]) -> str:
    text = "\n".join(map(to_text, sorted(lines)))
    return f"{finding.path}\0{text}" if finding.path else finding.message


def _allow_comment(lines: frozenset[bytes], markers: tuple[str, ...]) -> bytes | None:
    return next((line for line in sorted(lines) if any(marker.encode() in line for marker in markers)), None)


def _numbered_lines(change: FileChange) -> dict[int, bytes]:
    return {
        number: line
        for piece in pieces(change.new)
        for number, line in enumerate(bare_lines(piece.data), piece.first_line)
    }


def _moved_lines(unit: Unit, lines: set[bytes]) -> dict[bytes, set[FileChange | None]]:
    """Return, for those of the lines that the unit takes out of some file, the files that lose them."""
    sources: dict[bytes, set[FileChange | None]] = {}
    for change in unit.changes if lines and len(unit.changes) > 1 else ():
        had = lines_among(lines, change.old)
        for line in had - lines_among(had, [change.new]):
            sources.setdefault(line, set()).add(change)
    return sources
