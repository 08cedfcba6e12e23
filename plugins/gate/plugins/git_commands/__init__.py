"""git: routine commands run without a prompt, on evidence from the repository, and destructive ones stop."""

from collections.abc import Iterable

from gate.hookspecs import About, Command, Context, Rule, Verdict, hookimpl
from gate.plugins.git_commands import rules
lazy from gate.plugins.git_commands.judge import judge
lazy from gate.plugins.git_commands.opaque import may_run_git


@hookimpl
def describe_plugin() -> About:
    return About("Allows routine git, and stops what destroys work or skips hooks")


@hookimpl
def declare_rules() -> Iterable[Rule]:
    return [rule for rule in vars(rules).values() if isinstance(rule, Rule)]


@hookimpl
def classify_command(command: Command, context: Context) -> Iterable[Verdict]:
    if command.opaque is not None:
        return [rules.NOT_UNDERSTOOD.verdict()] if may_run_git(command.opaque) else []
    if command.program == "git" or command.program.startswith("git-"):
        return judge(command, context)
    return [rules.REWRITE.verdict()] if command.program in ("git_filter_repo", "bfg") else []
