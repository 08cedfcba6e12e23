"""Protected branches in the git hooks, for people and scripts. They are opt-in, and follow the command rules' tiers."""

import os

from gate.core.commands.policy import STOPS, CommandPolicy
from gate.core.git.process import GitError
from gate.core.git.repository import Repository
from gate.core.session import Session
from gate.hookspecs import GateError

_REFUSALS = {
    "push-delete": "this would delete the protected branch {}. Delete it at the forge if you mean to.",
    "push-force": "this would drop commits from the protected branch {}. Undo changes with git revert instead.",
    "push-protected": "{} is a protected branch. Push another branch, and open a pull request.",
    "rebase-protected": "{} is a protected branch. Merge into it, or rebase a copy: git switch -c NAME.",
}


def refuses_push(session: Session, lines: str) -> bool:
    """Judge git's list of refs, which has been checked for form, and say why if the push may not go ahead."""
    refused = False
    for line in filter(None, lines.split("\n")):
        _, new, name, old = line.rsplit(" ", 3)
        if name.startswith("refs/heads/"):
            rules = ["push-protected"]
            if not new.strip("0"):
                rules.insert(0, "push-delete")
            elif old.strip("0") and not _is_ancestor(session.require_repository(), old, new):
                rules.insert(0, "push-force")
            refused |= _refuses(session, name.removeprefix("refs/heads/"), rules)
    return refused


def pre_rebase(session: Session, args: list[str]) -> int:
    """Judge the rebase that git describes: the upstream and, unless it is the current one, the branch."""
    if not 0 < len(args) <= 2:
        raise GateError("pre-rebase takes the upstream and, optionally, the branch.")
    # A pull replays only the commits that have not been pushed.
    if not session.config.values["branch_rules"] or os.environ.get("GIT_REFLOG_ACTION", "").startswith("pull"):
        return 0
    named = args[1].removeprefix("refs/heads/") if args[1:] and args[1] not in ("", "HEAD") else None
    branch = named or session.require_repository().branch
    return int(branch is not None and _refuses(session, branch, ["rebase-protected"]))


def _is_ancestor(repository: Repository, old: str, new: str) -> bool:
    try:
        repository.git("merge-base", "--is-ancestor", old, new)
    except GitError:  # Also when the remote's commit has never been fetched.
        return False
    return True


def _refuses(session: Session, branch: str, rules: list[str]) -> bool:
    policy = CommandPolicy(session.config)
    for rule in rules if policy.is_protected(branch) else ():
        if policy.tier(rule, "ask") in STOPS:
            advice = f'To permit this, put "rules: {{{rule}: off}}" in your config.'
            session.say(f"refused ({rule}): {_REFUSALS[rule].format(branch)} {advice}")
            return True
    return False
