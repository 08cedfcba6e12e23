"""Putting added lines before the library.

Its public entry points read files from disk, so this calls the two steps beneath them. The version is pinned for that.
"""

import io
import re
from collections.abc import Iterator
from functools import lru_cache

from detect_secrets.core.potential_secret import PotentialSecret
from detect_secrets.core.scan import _is_filtered_out, _process_line_based_plugins
from detect_secrets.transformers import get_transformed_file

from gate.hookspecs import Change, Commit, Finding, Host, Settings, Where
from gate.plugins.detect_secrets import baseline, values
from gate.plugins.detect_secrets.values import Secret

Lines = dict[int, str]
_FIX = "Take it out, and load it at run time. If it has been shared anywhere, rotate it."
_UNGUESSABLE_LENGTH = 20
_BASELINE_ENTRY = re.compile(r'\s*"hashed_secret": "[0-9a-f]{40}",?\s*')
_PIECE_CHARACTERS = 4000
_OVERLAP_CHARACTERS = 1000
"""Some detectors take quadratic time, so a long line goes to them in overlapping pieces."""


def scan(commit: Commit, settings: Settings, host: Host) -> Iterator[Finding]:
    known = baseline.configure(settings, host)
    for where, text in commit.texts:
        if where in ("message", "tag"):
            lines = dict(enumerate(text.split("\n"), 1))
            yield from (_finding(secret, where) for secret in values.distinct(_detect(lines, where), text))
    for change in commit.changes:
        if secrets := _in_file(change):
            new = [secret for secret in secrets if not _is_accepted(secret, change, known)]
            yield from (_finding(secret, "content", change.path) for secret in values.distinct(new, change.text))


def _is_accepted(secret: Secret, change: Change, known: baseline.Known) -> bool:
    """The hash of a mere prefix fits every secret of its kind, so it holds only for the line that it is listed at."""
    entry = change.path, PotentialSecret.hash_secret(secret.value)
    return entry in known and (known[entry] == secret.line or values.whole(secret, change.text) == {secret.value})


def _in_file(change: Change) -> list[Secret]:
    if _is_filtered_out(["filename"], filename=change.path):
        return []
    added = {number: line for number, line in change.added_lines() if not _BASELINE_ENTRY.fullmatch(line)}
    text = change.text
    if not added or ("\0" in text and "\ufffd" in text):  # The library reads no binary file.
        return []
    secrets = _detect(added | values.headers_of_changed_keys(text, added), change.path)
    secrets += _in_parsed_values(change, added, eager=False)
    return secrets or list(_in_parsed_values(change, added, eager=True))


def _in_parsed_values(change: Change, added: Lines, *, eager: bool) -> Iterator[Secret]:
    """The library rewrites YAML, INI and env files with every value in quotes, and not always on the same line."""
    if not (parsed := _parse(change.path, change.text, eager)):
        return
    before = change.previous_text
    old = set(_parse(change.path, before, eager))
    for secret in _detect({number: line for number, line in enumerate(parsed, 1) if line not in old}, change.path):
        places = [number for number, line in added.items() if secret.value in line]
        if places or secret.value not in before:
            yield secret._replace(line=min((abs(number - secret.line), number) for number in places or added)[1])


@lru_cache(maxsize=64)  # One commit's old version is its neighbour's new one.
def _parse(path: str, text: str, eager: bool) -> list[str]:
    if path.lower().endswith((".yaml", ".yml", ".eyaml")):
        # The library follows every alias, which can take for ever. What an alias stands for is read at its anchor.
        anchors = set(re.findall(r"&([\w-]+)", text, re.ASCII))
        text = re.sub(r"\*([\w-]+)", lambda alias: "{}" if alias[1] in anchors else alias[0], text, flags=re.ASCII)
    file = io.StringIO(text, newline=None)
    file.name = path
    try:
        return get_transformed_file(file, use_eager_transformers=eager) or []  # type: ignore[arg-type]
    except Exception:  # Its parsers trip over odd files, whose lines have been scanned as they stand.
        return []


def _detect(lines: Lines, path: str) -> list[Secret]:
    secrets = []
    for number, line in lines.items():
        for start in range(0, len(line.rstrip()), _PIECE_CHARACTERS):
            piece = line[start : start + _PIECE_CHARACTERS + _OVERLAP_CHARACTERS]
            for found in _process_line_based_plugins([(1, piece)], path):
                secrets.append(Secret(found.type, found.secret_value or "", number, piece))
    return secrets


def _finding(secret: Secret, where: Where, path: str | None = None) -> Finding:
    return Finding(
        re.sub(r"\W+", "-", secret.kind.lower()).strip("-"),
        f"{secret.kind}.",
        path,
        secret.line,
        where,
        secret.value,
        guessable=secret.kind in values.CHOSEN or len(secret.value) < _UNGUESSABLE_LENGTH,
        fix=_FIX,
    )
