"""The shared matcher: what plugins ask it to look for, and what it hands back."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from gate.hookspecs.commits import Change, Commit, Where
from gate.hookspecs.findings import Finding


class Pattern(NamedTuple):
    """A regular expression, in the syntax of the `regex` package.

    An ASCII expression matches UTF-8 bytes, so `\\w`, `\\b` and `(?i)` know only ASCII. One with other characters
    matches text, and is slower, as is syntax that Hyperscan lacks. A match may span lines.
    It is found if it starts within `reach` bytes before a changed line, and ends within 128 bytes after one.
    """

    id: str
    regex: str
    """A group named `value` narrows `Match.value`, and the line that is reported, to that part. If this is empty, a
    match is each whole line on which `prefilter` may have matched, and the plugin does its own confirming."""
    where: tuple[Where, ...] = ()
    """The places to look in. Empty means all."""
    paths: str = ""
    """If given, look only in files whose path this expression is found in."""
    prefilter: str = ""
    """A simpler expression for Hyperscan, in place of `regex`. It must match on the last line of every match."""
    group: str = ""
    """Patterns of one group are compiled and cached together. Give a large set that seldom changes its own."""
    reach: int = 128
    """Raising this slows the scan of every file that `paths` admits. 0 promises that a match, and all that the
    expression looks at, lies on one line, which makes confirming cheaper."""


class Phrase(NamedTuple):
    """Words, found however people write them, and never inside a longer word.

    That covers letter case, `snake_case`, `kebab-case`, `CamelCase`, words run together or wrapped over a line,
    accents, Unicode compatibility forms and invisible characters.
    """

    id: str
    text: str
    where: tuple[Where, ...] = ()
    """The places to look in. Empty means all."""
    confidential: bool = False
    """Whether gate masks it in everything that it prints."""


class Match(NamedTuple):
    """A confirmed occurrence of a `Pattern` or a `Phrase`, on a line that the file did not have before."""

    pattern: Pattern | Phrase
    value: str
    """The group named `value`, or else all of `text`."""
    text: str
    groups: Mapping[int | str, str | None]
    """The expression's groups, by number and by name."""
    before: str
    """Up to 1 KiB of what precedes `text`."""
    after: str
    """Up to 1 KiB of what follows `text`."""
    where: Where
    change: Change | None
    """The file, for a match in `content` or `path`."""
    line: int | None
    """Where `value` starts. None in a path, a ref or an identity."""
    encoding: str = ""
    """`base64`, `utf-16` or `escapes` if the match is in decoded text, which `before` and `after` then come from."""
    origin: Any = None
    """gate's own record of the place. Not for plugins."""
    commit: Commit | None = None
    """The commit that it is in. Taking it from here spares a plugin the call for each commit without matches."""

    def __repr__(self) -> str:
        return f"<Match in {self.where}, line {self.line}>"

    @property
    def path(self) -> str | None:
        return self.change.path if self.change else None

    @property
    def line_text(self) -> str:
        """The whole of the matched lines, as far as `before` and `after` reach."""
        rest = "" if self.text.endswith("\n") else self.after.partition("\n")[0]
        return (self.before.rpartition("\n")[2] + self.text + rest).strip("\r\n")

    def finding(self, rule: str, message: str, **fields: Any) -> Finding:
        """Return a finding at this place and for this value. `fields` sets or overrides any of its other fields."""
        found = Finding(rule, message, self.path, self.line, self.where, self.value, origin=self.origin)
        return found._replace(**fields)
