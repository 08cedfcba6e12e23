"""Prose that tells where information came from: who said it, and on which call."""

from collections.abc import Iterable, Iterator, Sequence

from gate.hookspecs import About, Finding, Match, Pattern, Setting, Settings, hookimpl
from gate.plugins.provenance import triggers
lazy from gate.plugins.provenance.locate import findings

_PROSE_FILES = (
    r"(?i)(?:\.(?:md|mdx|markdown|rst|txt|text|adoc|asciidoc|org|rdoc|textile|wiki|eml)"
    r"|(?:^|/)(?:readme|change(?:s|log)|news|history|notes|todo|release.?notes))$"
)


@hookimpl
def describe_plugin() -> About:
    return About(
        "Sentences that say which outside party said something, and where",
        public_only=True,
        settings=(
            Setting("parties", "list", "More words or names for outside parties.", tightens=True),
            Setting("channels", "list", "More words for private channels and events.", tightens=True),
            Setting("phrases", "list", "More phrases that are stopped wherever prose has them.", tightens=True),
        ),
    )


@hookimpl
def declare_patterns(settings: Settings) -> Iterator[Pattern]:
    yield from _patterns(triggers.built_in(), "provenance")
    if entries := [*settings["parties"], *settings["channels"], *settings["phrases"]]:
        yield from _patterns(triggers.for_entries(entries), "provenance-words")


def _patterns(trigger: str, group: str) -> Iterator[Pattern]:
    """A match is a line on which the trigger fired. The sentences that cross it are then read."""
    yield Pattern("prose", "", ("message", "tag"), "", trigger, group)
    yield Pattern("prose", "", ("content",), _PROSE_FILES, trigger, group)


@hookimpl
def scan_commit(matches: Sequence[Match], settings: Settings) -> Iterable[Finding]:
    return findings(matches, settings)
