"""From one git command to its verdicts."""

import os
from collections.abc import Iterator, Sequence

from gate.hookspecs import Command, Context, Verdict, Word
from gate.plugins.git_commands import grammar, rules, settings
from gate.plugins.git_commands.call import Call, call_of
lazy from gate.plugins.git_commands import conditions, table
lazy from gate.plugins.git_commands.push import is_remote_name, judge_push

_CONTACTS_REMOTE = ("fetch", "pull", "push", "ls-remote", "remote show")
_RUNNING_OPTIONS = ("exec", "extcmd", "open-files-in-pager", "upload-pack", "receive-pack")
_RUNNERS = ("submodule foreach", "bisect run")


def judge(command: Command, context: Context) -> Iterator[Verdict]:
    git = call_of(command, context)
    if git.unclear or (git.name.partition(" ")[0] in grammar.GROUPS and "$" in git.name):
        yield rules.NOT_UNDERSTOOD.verdict()
        return
    for script, cwd in _scripts(git):
        yield from (it for it in context.classify(script, command, cwd) if it.decision != "allow" or it.mutates)
    if git.shell_alias:
        yield rules.UNUSUAL_READ.verdict()
    elif git.name in grammar.READS or _only_reads(git):
        yield (rules.READ if _is_usual(git) else rules.UNUSUAL_READ).verdict()
    else:
        yield from _judge_change(git)


def _only_reads(git: Call) -> bool:
    if git.args in (["--help"], ["-h"]) and git.name.partition(" ")[0] in (*grammar.BUILT_IN, "filter-repo"):
        git.options.unusual = False
        return True
    return git.has("help", "dry-run") or (git.name in table.READING_FORMS and bool(table.READING_FORMS[git.name](git)))


def _judge_change(git: Call) -> Iterator[Verdict]:
    verdicts = [rule.verdict() for rule in table.objections(git)]
    if git.name == "push":
        verdicts += judge_push(git)
        verdicts += [rules.LEASE.verdict()] if git.has("force-with-lease") else []
    elif git.name.partition(" ")[0] not in grammar.BUILT_IN and conditions.autocorrects(git):
        verdicts.append(rules.NOT_UNDERSTOOD.verdict())
    yield from verdicts
    if git.name in table.ROUTINE and _is_usual(git):
        yield (rules.NOT_LIVE if not git.live else rules.PUSH if git.name == "push" else rules.ROUTINE).verdict()
    elif not verdicts or not _is_usual(git):
        yield (rules.UNUSUAL_READ if git.name in grammar.READ_AND_WRITE_FILES else rules.OTHER).verdict()


def _is_usual(git: Call) -> bool:
    """Whether every setting, option and operand is of a kind that is known to be safe."""
    if git.unusual or git.options.unusual or not all(settings.is_harmless(*pair) for pair in git.overrides):
        return False
    if _may_hide_option(git):
        return False
    if git.name in _CONTACTS_REMOTE and git.operands:
        named = git.operands if git.has("multiple") or git.name == "remote show" else git.operands[:1]
        return all(word.known and is_remote_name(git, word) for word in named)
    if git.name == "diff" and git.operands[1:]:
        return not conditions.reads_outside(git)
    return True


def _may_hide_option(git: Call) -> bool:
    words = git.args[: git.args.index(Word("--"))] if git.options.dashes is not None else git.args
    globs = [word for word in words if word.glob and word[0] in "*?[-"]
    matched = (os.path.basename(path) for word in globs for path in git.command.paths(word) or ["-"])
    return git.options.unclear or any(name.startswith("-") and name not in globs for name in matched)


def _scripts(git: Call) -> Iterator[tuple[Sequence[Word], str | None]]:
    """Yield what the command would have git run, and where."""
    for code in (*settings.programs(git), *git.options.values(*_RUNNING_OPTIONS)):
        yield [code], git.directory
    if git.shell_alias:
        code = Word(f'{git.shell_alias} "$@"') if git.args else git.shell_alias
        yield [Word("sh"), Word("-c"), code, Word("git"), *git.args], git.checkout.top if git.checkout else None
    elif git.aliased:  # Other plugins know git's commands only by their own names.
        yield [*map(Word, ("git", *git.name.split())), *git.args], git.directory
    elif git.name in _RUNNERS:
        start = next((index for index, word in enumerate(git.args) if not word.startswith("-")), None)
        if start is not None:
            yield git.args[start:], git.directory if git.name == "bisect run" else None
    elif git.name == "for-each-repo" and git.operands:
        yield [Word("git"), *git.args[git.args.index(git.operands[0]) :]], None
