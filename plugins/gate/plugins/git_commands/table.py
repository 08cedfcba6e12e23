"""When each rule applies. Pushes are in `push.py`."""

from collections.abc import Callable

from gate.hookspecs import Rule
from gate.plugins.git_commands import conditions as is_
from gate.plugins.git_commands import rules, settings
from gate.plugins.git_commands.branches import checkout_paths
from gate.plugins.git_commands.call import Call

type Test = Callable[[Call], object]


def _always(_: Call) -> bool:
    return True


def _with(*options: str) -> Test:
    return lambda git: git.has(*options)


def _restores_files(git: Call) -> bool:
    return git.has("worktree") or not git.has("staged")


# The forms of other subcommands that only read. A dry run or a call for help always does.
READING_FORMS: dict[str, Test] = {
    "branch": is_.only_lists,
    "tag": is_.only_lists,
    "symbolic-ref": lambda git: len(git.operands) == 1 and not git.has("delete"),
    "apply": lambda git: git.has("check", "stat", "numstat", "summary") and not git.has("apply"),
    "rebase": _with("show-current-patch"),
    "hash-object": lambda git: not git.has("w"),
    "interpret-trailers": lambda git: not git.has("in-place"),
    **dict.fromkeys(("config", "config get", "config list"), lambda git: not settings.config_writes(git)),
}

ROUTINE = {
    *("add", "stage", "commit", "branch", "checkout", "switch", "merge", "pull", "fetch", "rebase", "cherry-pick"),
    *("stash", "stash push", "stash save", "stash pop", "stash apply", "worktree add", "tag", "reset", "restore"),
    *("push", "remote update", "stash branch", "mv", "rm", "revert"),
}
"""These are routine unless a row below applies, or an option is not on the list."""

_ROWS: tuple[tuple[str, Test, Rule], ...] = (
    ("filter-branch, filter-repo", _always, rules.REWRITE),
    ("lfs migrate", lambda git: git.operands[:1] != ["info"] and "--no-rewrite" not in git.args, rules.REWRITE),
    ("reset", _with("hard", "merge"), rules.RESET_HARD),
    ("clean", is_.cleans, rules.CLEAN),
    ("checkout", lambda git: git.has("force") and not checkout_paths(git), rules.DISCARD_TREE),
    ("checkout", lambda git: is_.whole_tree(git, checkout_paths(git)), rules.DISCARD_TREE),
    ("checkout", checkout_paths, rules.DISCARD_FILE),
    ("switch", _with("force", "discard-changes"), rules.DISCARD_TREE),
    ("restore", lambda git: _restores_files(git) and is_.whole_tree(git, git.operands), rules.DISCARD_TREE),
    ("restore", _restores_files, rules.DISCARD_FILE),
    ("rm", lambda git: git.has("force") and not git.has("cached") and git.has("r"), rules.DISCARD_TREE),
    (
        "rm",
        lambda git: git.has("force") and not git.has("cached") and is_.whole_tree(git, git.operands),
        rules.DISCARD_TREE,
    ),
    ("rm", lambda git: git.has("force") and not git.has("cached"), rules.DISCARD_FILE),
    ("rm", lambda git: git.has("force") or is_.whole_tree(git, git.operands), rules.OTHER),
    ("read-tree", lambda git: git.has("reset") and git.has("u"), rules.DISCARD_TREE),
    (
        "checkout-index",
        lambda git: git.has("force") and git.has("all", "stdin") and not git.has("prefix"),
        rules.DISCARD_TREE,
    ),
    ("submodule update", _with("force"), rules.DISCARD_TREE),
    ("stash drop, stash clear", _always, rules.STASH_DROP),
    ("stash", lambda git: git.operands[: git.options.dashes], rules.OTHER),
    ("worktree remove, submodule deinit", _with("force"), rules.WORKTREE_FORCE),
    ("branch", _with("D", "M", "C"), rules.BRANCH_FORCE),
    ("branch", lambda git: git.has("force") and git.has("delete", "move", "copy"), rules.BRANCH_FORCE),
    ("branch", lambda git: git.has("force") and is_.names_protected(git, git.operands[:1]), rules.MOVE_PROTECTED),
    ("branch", _with("force", "copy", "remotes"), rules.OTHER),
    ("branch", is_.renames_protected, rules.OTHER),
    (
        "checkout, switch, worktree add",
        lambda git: is_.names_protected(git, git.options.values("B", "force-create")),
        rules.MOVE_PROTECTED,
    ),
    ("checkout, switch, worktree add", is_.resets_existing, rules.OTHER),
    ("fetch, pull", is_.fetch_moves_protected, rules.MOVE_PROTECTED),
    ("fetch, pull", is_.forced_fetches, rules.OTHER),
    ("fetch, pull", lambda git: git.has("prune") and any(":" in word for word in git.operands), rules.OTHER),
    ("update-ref", _with("d", "stdin"), rules.REF_DELETE),
    ("update-ref", is_.updates_protected, rules.MOVE_PROTECTED),
    ("tag", _with("delete", "force"), rules.REF_DELETE),
    ("rebase", is_.rebases_protected, rules.REBASE_PROTECTED),
    ("rebase", lambda git: git.has("interactive") and "GIT_SEQUENCE_EDITOR" not in git.command.env, rules.OTHER),
    ("pull", is_.pull_rebases_protected, rules.REBASE_PROTECTED),
    ("cherry-pick, revert", is_.on_protected, rules.OTHER),
    ("reflog expire, reflog delete, reflog drop, prune", _always, rules.EXPIRE),
    ("gc", is_.prunes_recent, rules.EXPIRE),
    ("commit, push, merge, pull, rebase, am, cherry-pick, revert", is_.skips_hooks, rules.SKIP_HOOKS),
    ("lfs install, lfs update", _with("force"), rules.SKIP_HOOKS),
    ("config", lambda git: is_.stores(git, settings.is_gates), rules.GATE_CONFIG),
    ("config", lambda git: is_.stores(git, settings.moves_hooks), rules.SKIP_HOOKS),
    ("config", lambda git: is_.stores(git, settings.moves_remote), rules.REMOTE_CHANGE),
    ("push", lambda git: any(settings.moves_remote(key) for key, _ in git.overrides), rules.REMOTE_CHANGE),
    ("remote add, remote set-url, remote remove, remote rm, remote rename", _always, rules.REMOTE_CHANGE),
    ("send-pack, http-push", _always, rules.PUSH_UNSCANNED),
    ("subtree push", lambda git: is_.names_protected(git, git.operands[1:]), rules.PUSH_PROTECTED),
    ("subtree push", _always, rules.PUSH_UNSCANNED),
    ("clean", lambda git: git.options.unclear, rules.NOT_UNDERSTOOD),
    ("reset", is_.hides_reset_mode, rules.NOT_UNDERSTOOD),
)


def objections(git: Call) -> list[Rule]:
    name = "config" if git.name.startswith("config ") else git.name
    return [rule for names, applies, rule in _ROWS if name in names.split(", ") and applies(git)]
