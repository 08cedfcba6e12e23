"""Words that must never be sent: clients, code names, internal hosts."""

from collections.abc import Iterator, Sequence

from gate.hookspecs import About, Finding, Host, Match, Phrase, Setting, Settings, hookimpl
from gate.hookspecs.health import Check
from gate.plugins.blocked_terms import terms
lazy from gate.plugins.blocked_terms import command

_FIX = "Reword it. If the term belongs in this repository, say so with: gate terms add --belongs-in REMOTE"


@hookimpl
def describe_plugin() -> About:
    return About(
        "Your own confidential words, however they are written",
        settings=(Setting("files", "files", "More lists of terms, one a line."),),
        subcommands=(("terms", "Add, remove and list blocked terms"),),
        ignored_files=True,
    )


@hookimpl
def declare_patterns(settings: Settings, host: Host) -> Iterator[Phrase]:
    for key, term in terms.in_force(settings, host).items():
        yield Phrase(key, term.text, confidential=True)


@hookimpl
def scan_commit(matches: Sequence[Match], settings: Settings, host: Host) -> Iterator[Finding]:
    in_force = terms.in_force(settings, host)
    for match in matches:
        term = in_force[match.pattern.id]
        if not (term.belongs_in and terms.belongs_at(term, host.target.key)):
            yield match.finding("blocked-term", "A blocked term.", value=match.pattern.id, fix=_FIX)


@hookimpl
def check_health(settings: Settings, host: Host) -> Iterator[Check]:
    if in_force := terms.in_force(settings, host):
        yield Check("ok", f"Terms in force: {len(in_force):,}.")
    else:
        yield Check("warning", "There are no terms to block.", "Add clients' names and code names with: gate terms add")


@hookimpl
def run_subcommand(args: Sequence[str], host: Host) -> int:
    return command.run(args, host)
