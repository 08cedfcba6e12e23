"""What each rule says. `table.py` and `push.py` have when it applies."""

from gate.hookspecs import Rule


def _change(id: str, reason: str, example: str, cousin: str, instead: str = "", recover: str = "") -> Rule:
    return Rule(id, "ask", reason, example, cousin, instead, recover, mutates=True)


_REFLOG = "Find the old commit with `git reflog`, then `git branch rescued COMMIT`."
_GONE = "Only what was staged can be recovered, with `git fsck --lost-found`. Try the editor's local history."
_STASH = "Set the changes aside with `git stash push --include-untracked`, which can be undone."
_FROM_CLONE = "Push the old commit back from a clone that has it. `git reflog origin/BRANCH` shows which it was."

READ = Rule("git-read", "allow", "This only reads, or is a dry run.", "git log --oneline -5")
ROUTINE = Rule(
    "git-routine",
    "allow",
    "This can be undone, and gate's pre-push hook will scan whatever leaves the repository.",
    "git commit -m 'Fix the parser'",
    mutates=True,
)
PUSH = Rule(
    "git-push",
    "allow",
    "This pushes to an unprotected branch, through gate's pre-push hook.",
    "git push -u origin feature/x",
    mutates=True,
)
LEASE = Rule(
    "force-with-lease",
    "allow",
    "This rewrites an unprotected branch, unless someone else has pushed to it.",
    "git push --force-with-lease",
    recover=_FROM_CLONE,
    mutates=True,
)
NOT_LIVE = Rule(
    "hook-not-live",
    "defer",
    "This is routine only where gate's pre-push hook is known to be live. `gate install` installs it.",
    "git -C /srv/other commit -m done",
    mutates=True,
)
UNUSUAL_READ = Rule(
    "git-unusual",
    "defer",
    "An option, setting or argument here is not on the routine list.",
    "git diff --output=changes.patch",
)
OTHER = Rule("git-other", "defer", "This use of git is neither routine nor gated.", "git gc", mutates=True)
DISCARD_FILE = Rule(
    "discard-file",
    "defer",
    "This discards the changes to named files.",
    "git restore README.md",
    recover=_GONE,
    mutates=True,
)

PUSH_FORCE = _change(
    "push-force",
    "A forced push can erase other people's commits.",
    "git push --force",
    "git push --force-with-lease",
    "On a branch of your own, use `git push --force-with-lease`. Leave a protected one to the person.",
    _FROM_CLONE,
)
PUSH_MIRROR = _change(
    "push-mirror",
    "A mirror push overwrites or deletes every ref of the remote.",
    "git push --mirror origin",
    "git push origin feature/x",
    recover=_FROM_CLONE,
)
PUSH_DELETE = _change(
    "push-delete",
    "This deletes a branch or tag from the remote.",
    "git push origin --delete old",
    "git branch -d old",
    recover=_FROM_CLONE,
)
PUSH_PROTECTED = _change(
    "push-protected",
    "The real destination of this push is a protected branch.",
    "git push origin HEAD:main",
    "git push origin main:feature/y",
    "Push to a new branch with `git push origin HEAD:refs/heads/my-change`, and open a pull request.",
    "Undo the commits with `git revert`. Do not force the branch back.",
)
PUSH_MANY = _change(
    "push-many",
    "This pushes many branches at once, which may include protected and private ones.",
    "git push --all",
    "git push origin feature/x feature/y",
    "Name the branch, as in `git push origin my-change`.",
    "Delete the unwanted branches from the remote.",
)
PUSH_TAGS = _change(
    "push-tag",
    "Pushing a tag may start a release.",
    "git push --tags",
    "git tag v1.2.0",
    recover="Cancel the release job, then delete the tag from the remote.",
)
PUSH_URL = _change(
    "push-url",
    "This pushes to a URL or path rather than to a configured remote.",
    "git push https://example.com/other.git feature/x",
    "git push origin feature/x",
    recover="Treat what was pushed as disclosed.",
)
PUSH_UNSCANNED = _change(
    "push-unscanned",
    "gate's pre-push hook is not known to be live for this push, so nothing would scan it.",
    "git -C /srv/other push origin feature/x",
    "git push origin feature/x",
    "Run `gate install` in that worktree, then push from it, on a line of its own.",
    "Scan what was sent with `gate scan --range REVS`.",
)
RESET_HARD = _change(
    "reset-hard",
    "This reset discards uncommitted changes for good.",
    "git reset --hard HEAD~1",
    "git reset --soft HEAD~1",
    f"{_STASH} To take back a commit, use `git reset --soft HEAD~1`.",
    f"{_REFLOG} {_GONE}",
)
CLEAN = _change(
    "clean",
    "This deletes untracked files, of which git has no copy.",
    "git clean -fd",
    "git clean -nd",
    f"List them with `git clean -nd`. {_STASH}",
    "Only from a backup, or the editor's local history.",
)
DISCARD_TREE = _change(
    "discard-tree",
    "This discards uncommitted changes throughout the work tree.",
    "git checkout -- .",
    "git restore --staged .",
    _STASH,
    _GONE,
)
BRANCH_FORCE = _change(
    "branch-force",
    "This deletes or overwrites a branch whether or not its commits are merged.",
    "git branch -D old",
    "git branch -d old",
    "Use `git branch -d old` or `git branch -m old new`, which refuse to lose commits.",
    _REFLOG,
)
MOVE_PROTECTED = _change(
    "move-protected",
    "This forces a protected branch to another commit.",
    "git branch -f main HEAD~3",
    "git branch backup HEAD~3",
    "Start a branch there with `git switch -c my-change`.",
    _REFLOG,
)
REBASE_PROTECTED = _change(
    "rebase-protected",
    "This rewrites the history of a protected branch.",
    "git rebase feature/x main",
    "git rebase main",
    "Update it with `git pull --ff-only`, or work on a copy: `git switch -c my-change`.",
    f"Run `git rebase --abort` if it is under way. {_REFLOG}",
)
STASH_DROP = _change(
    "stash-drop",
    "This deletes stashed work, which may be someone else's.",
    "git stash clear",
    "git stash pop",
    "Leave it there. `git stash list` shows what is stashed.",
    "Find the commit with `git fsck --unreachable`, then `git stash apply COMMIT`.",
)
WORKTREE_FORCE = _change(
    "worktree-force",
    "This deletes a worktree or submodule along with its uncommitted changes.",
    "git worktree remove --force ../review",
    "git worktree remove ../review",
    "Commit or stash there, then use `git worktree remove ../review`.",
    _GONE,
)
EXPIRE = _change(
    "expire-history",
    "This destroys the reflog entries or unreachable objects from which lost work is recovered.",
    "git gc --prune=now",
    "git gc",
    "Plain `git gc` keeps recent work recoverable.",
    "Only from another clone, or a backup.",
)
REF_DELETE = _change(
    "ref-delete",
    "This deletes or replaces a ref, with no check that its commits are kept.",
    "git update-ref -d refs/heads/old",
    "git branch -d old",
    recover="Find the commit with `git fsck --unreachable`, and make the ref again.",
)
SKIP_HOOKS = _change(
    "skip-hooks",
    "This skips or displaces the git hooks, which is where leaks are caught.",
    "git commit --no-verify -m done",
    "git commit -m 'Document --no-verify'",
    "Run it with the hooks, and fix what they report. If a finding is wrong, tell the person.",
    "Scan what was skipped with `gate scan`.",
)
REMOTE_CHANGE = _change(
    "remote-change",
    "This changes where the repository's pushes can go.",
    "git remote set-url origin https://example.com/other.git",
    "git remote -v",
    recover="Check `git remote -v`, and set the URL back.",
)
NOT_UNDERSTOOD = _change(
    "not-understood",
    "This seems to run git or gh, but what it would do cannot be worked out beforehand.",
    'git push origin "$TARGET"',
    'git commit -m "$MESSAGE"',
    "Find the values first, then run each command in plain bash with its arguments spelt out.",
)
GATE_CONFIG = Rule(
    "change-gate-hooks",
    "deny",
    "This changes the git settings through which gate's hooks run, which only the person may do.",
    "git config --unset include.path",
    "git config --get-all include.path",
    recover="Run `gate install` again.",
    mutates=True,
)
REWRITE = Rule(
    "rewrite-history",
    "deny",
    "This rewrites the whole history of the repository.",
    "git filter-branch --tree-filter 'rm -f notes.txt' HEAD",
    "git log -- notes.txt",
    recover="filter-branch keeps the old refs under `refs/original`. After filter-repo, clone again.",
    mutates=True,
)
