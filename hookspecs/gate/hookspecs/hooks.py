"""The hooks that a plugin can implement. An implementation names only the arguments that it needs.

`settings` is always the plugin's own validated settings, and `host` its access to gate's services. Each
implementation runs inside its own error boundary, so one plugin's crash carries its name and silences no other. Hook
wrappers are refused, because one could erase every finding.
"""

from collections.abc import Iterable, Sequence
from typing import Protocol

from pluggy import HookspecMarker

from gate.hookspecs.about import About, Settings
from gate.hookspecs.commands import Command
from gate.hookspecs.commits import Commit
from gate.hookspecs.events import Event
from gate.hookspecs.findings import Finding, Later
from gate.hookspecs.health import Check
from gate.hookspecs.host import Host
from gate.hookspecs.matching import Match, Pattern, Phrase
from gate.hookspecs.review import Diff, Skipped
from gate.hookspecs.verdicts import Context, Rule, Verdict
from gate.hookspecs.visibility import Visibility

hookspec = HookspecMarker("gate")


class Hooks(Protocol):
    """The four hooks that judge, then those that let a plugin plug in without the core knowing its name."""

    @hookspec
    def scan_commit(
        self, commit: Commit, matches: Sequence[Match], settings: Settings, host: Host
    ) -> Iterable[Finding | Later] | None:
        """Look for leaks in one commit.

        **When:** once for each commit of a range or push, in no set order and, on a large range, in several processes.
        The index, files, a message being written, tags and ref names arrive as commits whose `id` is None. `matches`
        holds this plugin's `declare_patterns` matches; an implementation that takes `matches` and not `commit` is
        called only when there are some. One that is slow to start, such as an outside program, can answer `Later`.

        **Merging:** all plugins' findings count, less those that a person has allowed. The same value at the same
        place is reported once, and so is an unguessable one that two plugins give different bounds.

        **Failure:** the other plugins still run, and the result is "could not scan" (exit 2), never "clean".
        """

    @hookspec
    def review_diff(self, diff: Diff, settings: Settings, host: Host) -> Iterable[Finding | Skipped] | None:
        """Read a whole push for what no pattern can match.

        **When:** once, after a scan for a public target that was complete and found nothing. Not in the commit hooks,
        which must be instant.

        **Merging:** all findings count, as for `scan_commit`. `Skipped` is shown and blocks nothing. If every reviewer
        skips, or there is none, gate says where the unreviewed hints lie.

        **Failure:** "could not scan" (exit 2). A reviewer that reads only a part must raise or report the rest.
        """

    @hookspec
    def classify_command(
        self, command: Command, context: Context, settings: Settings, host: Host
    ) -> Verdict | Iterable[Verdict] | None:
        """Judge one simple command of a shell line, or return None for no opinion.

        **When:** before an agent runs the line, once for each command in it, so keep it quick. A file tool arrives as
        the command that would do the same: `cat PATH`, or `> PATH`.

        **Merging:** the config re-tiers each verdict by its rule, so yield one for every rule that applies. Then the
        strictest among plugins and commands wins: `deny`, `ask`, `defer`, `allow`. A command on which nobody has an
        opinion defers, unless it is a harmless filter. An `allow` defers too if the command writes through a redirect,
        runs under an unfamiliar variable, or is named by a path outside the system's directories.

        **Failure:** the other plugins still run, gate says so, and the line is never allowed.
        """

    @hookspec
    def refresh_visibility(self, remotes: Sequence[str], settings: Settings, host: Host) -> Iterable[Visibility] | None:
        """Report which repositories are public, and which are mirrored elsewhere.

        **When:** on `gate visibility refresh`, and in a process of its own when a push finds the map a day old.
        `remotes` holds the `Target.key` of each of the current repository's remotes, which are worth looking up even
        if no account lists them. `gate.hookspecs.forge` has what a forge's plugin needs.

        **Merging:** all plugins' reports are kept. Where they disagree, public wins. A private repository that a
        complete run no longer reports becomes unknown.

        **Failure:** what was yielded before it counts, and older entries stay. Raise rather than guess, and give
        `mirrors=None` for a list that could not be read: an error must never read as "private" or "no mirror".
        """

    @hookspec
    def describe_plugin(self) -> About:
        """Say when the plugin runs and what it takes. Without this it is on, for every target, with no settings.

        **When:** after the plugin is installed or changed. The answer is cached.

        **Failure:** the plugin is broken, and while it is on no scan is clean.
        """

    @hookspec
    def declare_patterns(self, settings: Settings, host: Host) -> Iterable[Pattern | Phrase] | None:
        """Name what the shared matcher should look for. `scan_commit` gets the results as `matches`.

        **When:** once a run, before anything is read, so keep it quick.

        **Merging:** every plugin's patterns are compiled together and cached. Each gets only its own matches.

        **Failure:** "could not scan" (exit 2).
        """

    @hookspec
    def declare_rules(self) -> Iterable[Rule] | None:
        """List the rules of `classify_command`. This is optional, and their text must be constant.

        **When:** for `gate check --rules`, to catch a misspelt id in a config, and before a reason is shown: one that
        is listed here needs no redaction.

        **Failure:** as for `classify_command`.
        """

    @hookspec
    def run_subcommand(self, name: str, args: Sequence[str], settings: Settings, host: Host) -> int:
        """Run `gate NAME ARGS...`, for a name in `About.subcommands`, and return the exit status.

        **When:** on that command, even while the plugin is off.

        **Failure:** exit 2.
        """

    @hookspec
    def observe_agent(self, event: Event, settings: Settings, host: Host) -> Iterable[str] | None:
        """Learn what happens in a coding agent. To a `start`, answer with lines for the session to read.

        **When:** on each event that the agent's hooks report, and for a `decision` after the verdict is final. The
        agent is waiting, so keep it quick.

        **Merging:** all plugins' lines are redacted and shown, in order of plugin name. Answers to other kinds of
        event are dropped.

        **Failure:** it is reported on standard error. The other plugins still run, and no verdict changes.
        """

    @hookspec
    def check_health(self, settings: Settings, host: Host) -> Iterable[Check] | None:
        """Say whether the plugin has what it needs, where a scan would pass without it.

        **When:** on `gate doctor`, which also scans two small files and so finds what makes `scan_commit` fail.

        **Merging:** every check is redacted and shown under the plugin's name.

        **Failure:** it is shown as a failed check, and the other plugins still run.
        """
