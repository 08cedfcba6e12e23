"""Parsing git's raw diffs, commits and tags."""

import re
from functools import lru_cache
from typing import NamedTuple

from gate.core.matching.spans import to_text
from gate.hookspecs import Text, Where

SUBMODULE_MODE = "160000"
SYMLINK_MODE = "120000"
DELETED_MODE = "000000"
WITHOUT_BLOB = (DELETED_MODE, SUBMODULE_MODE)
# The first header is always an object id. A line that starts with a space continues a header.
_TEXT_HEADER = re.compile(rb"\n(?!parent |type |gpgsig(?:-sha256)? )([^ \n]+) ?(.*(?:\n .*)*)")
_IDENTITY_HEADERS = (b"author", b"committer", b"tagger")


class Entry(NamedTuple):
    """One path in a raw diff."""

    path: str
    mode: str
    blobs: list[str]
    """The versions that the parents have, then the new one if there is one."""
    existed: bool
    """Whether any parent has the path."""

    @property
    def old_blobs(self) -> list[str]:
        return self.blobs if self.mode in WITHOUT_BLOB else self.blobs[:-1]


def parse_raw_diff(output: bytes) -> dict[str, list[Entry]]:
    """Parse `--raw -z --no-renames` output, plain or combined, by commit. Entries before any commit go under ""."""
    entries: list[Entry] = []
    commits = {"": entries}
    fields = iter(to_text(output).split("\0"))
    for field in fields:
        if field[:1] != ":":
            entries = commits.setdefault(field, [])
            continue
        words = field.lstrip(":").split(" ")  # each version's mode, each version's id, the status
        versions = len(words) >> 1
        blobs = words[versions:-1]
        if DELETED_MODE in words or SUBMODULE_MODE in words:
            blobs = [blob for mode, blob in zip(words, blobs, strict=False) if mode not in WITHOUT_BLOB]
        entries.append(Entry(next(fields), words[versions - 1], blobs, bool(words[-1].strip("A"))))
    return commits


def parse_texts(raw: bytes, where: Where) -> list[Text]:
    """Return the text in a commit or tag object: the message (as `where`), the identities, and any other header."""
    head, _, message = raw.partition(b"\n\n")
    headers = _TEXT_HEADER.findall(head)
    encoding = dict(headers).get(b"encoding", b"") if len(headers) > 2 else b""
    texts = [Text(where, _decode(message, encoding))]
    for key, value in headers:
        if key in _IDENTITY_HEADERS:
            text = _identity(value.rstrip(b"0123456789+- "), encoding)
        else:  # a tag's own name, or the signed tag that a merge embeds
            text = Text("tag", _decode(value.replace(b"\n ", b"\n"), encoding))
        if text != texts[-1] and key != b"encoding":
            texts.append(text)
    return texts


@lru_cache(1 << 12)
def _identity(name_and_address: bytes, encoding: bytes) -> Text:
    return Text("identity", _decode(name_and_address, encoding))


def _decode(data: bytes, encoding: bytes) -> str:
    """Decode by a commit's `encoding` header, which may be wrong. It never gets to reinterpret what is valid UTF-8."""
    try:
        return data.decode()
    except UnicodeError:
        try:
            name = encoding.decode()
            return data.decode(name if b"a\\u0061".decode(name) == "a\\u0061" else "utf-8")
        except LookupError, ValueError:
            return data.decode(errors="surrogateescape")
