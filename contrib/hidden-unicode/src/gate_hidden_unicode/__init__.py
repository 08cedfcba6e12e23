"""Characters that make a program, or a model, read something other than what a person sees."""

from collections.abc import Iterator, Sequence
from functools import cache
lazy from unicodedata import name

from gate.hookspecs import About, Change, Finding, Match, Pattern, Setting, Settings, hookimpl
lazy from gate_hidden_unicode.characters import hidden_in
lazy from gate_hidden_unicode.files import kind_of

# The UTF-8 of every character that `characters` and `bidi` judge, but for the two selectors that emoji use singly.
_CANDIDATES = (
    r"\xe2\x80[\x8b-\x8f\xaa-\xae]|\xe2\x81[\xa0-\xa4\xa6-\xa9]|\xef\xbb\xbf|\xd8\x9c|\xcd\x8f|\xe1\xa0\x8e"
    r"|\xe1\x85[\x9f\xa0]|\xe3\x85\xa4|\xef\xbe\xa0|\xf3\xa0[\x80-\x87]|\xef\xb8[\x80-\x8d]|(?:\xef\xb8[\x8e\x8f]){2}"
)
_FIX = "Delete it. If it is meant, write it as an escape that a reader can see."


@hookimpl
def describe_plugin() -> About:
    more = Setting("instruction_files", "list", "Globs of more files that agents take orders from.", tightens=True)
    return About("Bidirectional controls, tag characters and zero-width text", settings=(more,))


@hookimpl
def declare_patterns() -> Iterator[Pattern]:
    yield Pattern("candidate", "", where=("content", "path", "message", "tag", "ref"), prefilter=_CANDIDATES)


@hookimpl
def scan_commit(matches: Sequence[Match], settings: Settings) -> Iterator[Finding]:
    is_binary = cache(_is_binary)
    for match in matches:
        if match.encoding or (match.where == "content" and is_binary(match.change)):
            continue
        kind = kind_of(match.where, match.path or "", settings["instruction_files"])
        for rule, effect, index in hidden_in(match.text, match.before + match.after, kind):
            character = match.text[index]
            label = f"U+{ord(character):04X} {name(character, '')}".rstrip()
            yield match.finding(rule, f"{label}, in column {index + 1}, {effect}.", fix=_FIX)
            break


def _is_binary(change: Change | None) -> bool:
    """In images and the like these bytes turn up by chance. A NUL alone does not stop source from running."""
    text = change.text if change else ""
    return "\0" in text and "\ufffd" in text
