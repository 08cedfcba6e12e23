"""Identifiers that came from somewhere private. They block nothing, but tell a reviewer where to look."""

from collections.abc import Iterator, Sequence

from gate.hookspecs import About, Finding, Host, Match, Phrase, Setting, Settings, hookimpl
from gate.plugins.tainted_terms import store
lazy from gate.hookspecs.events import Event
lazy from gate.plugins.tainted_terms import command, feed


@hookimpl
def describe_plugin() -> About:
    return About(
        "Hints for review, where identifiers from private text turn up",
        public_only=True,
        settings=(
            Setting("days", "int", "How long a term stays tainted after it was last added.", 30),
            Setting("prompts", "text", "Which of your prompts are tainted.", "pasted", ("pasted", "all", "none")),
            Setting("private_tools", "list", "Globs of an agent's tools whose output is tainted."),
            Setting("private_commands", "list", "Globs of commands whose output is tainted."),
            Setting("private_paths", "list", "Globs of files and directories that are tainted when read."),
        ),
        subcommands=(("taint", "Remember the identifiers in private text"),),
    )


@hookimpl
def declare_patterns(settings: Settings, host: Host) -> Iterator[Phrase]:
    for token in store.live(host, settings["days"]):
        yield Phrase(token, token, ("content", "path", "message", "tag", "ref"), confidential=True)


@hookimpl
def scan_commit(matches: Sequence[Match], host: Host) -> Iterator[Finding]:
    commit_id = commit.id if (commit := matches[0].commit) else None
    published = host.published({match.pattern.id for match in matches}, commit_id or "HEAD")
    if published and commit_id:  # Asking the remote is too slow for the commit hooks.
        store.forget_published(host, published)
    for match in matches:
        if match.pattern.id not in published:
            yield match.finding("tainted-term", "A term that came from private text.", hint=True)


@hookimpl
def observe_agent(event: Event, settings: Settings, host: Host) -> None:
    if event.text:
        feed.learn(event, settings, host)


@hookimpl
def run_subcommand(args: Sequence[str], settings: Settings, host: Host) -> int:
    return command.run(args, settings["days"], host)
