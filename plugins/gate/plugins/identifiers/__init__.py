"""Values that point at someone: project references, other people's email addresses, and the user's own shapes."""

from collections.abc import Iterable, Iterator, Sequence

from gate.hookspecs import About, Finding, Host, Match, Pattern, Setting, Settings, Where, hookimpl
lazy from gate.plugins.identifiers.judge import findings

_PLACES: tuple[Where, ...] = ("content", "path", "message", "tag", "ref")
_ADDRESS = (
    r"(?<![\w.%+-])(?P<value>\w[\w.%+-]{0,63}+@(?!example\.)(?:[A-Za-z0-9][A-Za-z0-9-]*\.)+[A-Za-z]{2,24})(?![\w@])"
)
_AT_DOMAIN = r"\w@[A-Za-z0-9-]+\.[A-Za-z0-9]"
_TRAILER = r"^[ \t*>-]*(?:\w[\w -]{0,30}[ -](?:by|with|to)|b?cc|authors?|committer|tagger|thanks|credits?):.*"
_NAMED_PROJECT = r"""(?i:project|supabase|\bref\b|_ref)[\w -]{0,12}["'`]?[ \t]*(?:[:=/]|=>|:=)?[ \t]*["'`]?"""

_PATTERNS = (
    Pattern("email", _ADDRESS, ("content", "path", "ref"), prefilter=_AT_DOMAIN),
    Pattern("email", rf"(?im){_TRAILER}(*SKIP)(*FAIL)|{_ADDRESS}", ("message", "tag"), prefilter=_AT_DOMAIN),
    Pattern(
        "hex",
        r"(?<![A-Za-z0-9])(?:[0-9a-f]{20}|[0-9A-F]{20})(?![A-Za-z0-9])",
        _PLACES,
        prefilter=r"(?:\A|[^A-Za-z0-9])[0-9A-Fa-f]{20}(?:[^A-Za-z0-9]|\z)",
    ),
    Pattern("letters", rf"(?:{_NAMED_PROJECT}|postgres\.)(?<![a-z])(?P<value>[a-z]{{20}})\b", _PLACES),
    Pattern(
        "letters", r"\b(?P<value>[a-z]{20})\.(?:functions\.|storage\.)?supabase\.", _PLACES, prefilter=r"\.supabase\."
    ),
)


@hookimpl
def describe_plugin() -> About:
    shape = (
        Setting("name", "text", "The rule's name in reports.", required=True),
        Setting("regex", "text", "What to look for. A group named value narrows it.", required=True),
    )
    return About(
        "Project references, other people's email addresses, and shapes of your own",
        public_only=True,
        settings=(
            Setting("shapes", "records", "More identifiers to stop.", fields=shape, tightens=True),
            Setting("own_domains", "list", "Domains whose addresses, and whose subdomains', may be published."),
        ),
    )


@hookimpl
def declare_patterns(settings: Settings) -> Iterator[Pattern]:
    yield from (pattern._replace(reach=0) for pattern in _PATTERNS)
    for shape in settings["shapes"]:
        yield Pattern(shape["name"], shape["regex"], _PLACES, group="identifier-shapes")


@hookimpl
def scan_commit(matches: Sequence[Match], settings: Settings, host: Host) -> Iterable[Finding]:
    return findings(matches, settings["own_domains"], host)
