"""git's subcommands and their options, in the notation of `gate.hookspecs.Options`.

These are allow-lists. An option that is missing, or marked `!`, keeps a command from being routine.
"""

GLOBAL = (
    "C= c= !config-env= git-dir= work-tree= !namespace= !exec-path? !attr-source= !super-prefix= P|no-pager !p|paginate"
    " bare no-optional-locks literal-pathspecs no-replace-objects no-advice no-lazy-fetch v|version h|help"
)

_DIGITS = "0 1 2 3 4 5 6 7 8 9"
_DIFF = (
    "p|u|patch s|no-patch U|unified? raw stat? numstat shortstat dirstat? summary compact-summary name-only name-status"
    " z color? color-words? color-moved? word-diff? word-diff-regex= check full-index binary abbrev? B? M|find-renames?"
    " C|find-copies? find-copies-harder renames diff-filter= S= G= pickaxe-all pickaxe-regex R relative? a|text"
    " w|ignore-all-space b|ignore-space-change ignore-space-at-eol ignore-cr-at-eol ignore-blank-lines I= exit-code"
    " W|function-context q|quiet no-ext-diff !ext-diff no-textconv !textconv ignore-submodules? submodule? no-prefix"
    " patience histogram minimal diff-algorithm= cached staged merge-base c cc m r t root no-commit-id stat-width="
    " patch-with-stat diff-merges= remerge-diff ours theirs base src-prefix= dst-prefix= !output= !no-index"
    " stat-count= stat-name-width= stat-graph-width= ws-error-highlight= inter-hunk-context= find-object= anchored="
    " color-moved-ws= default-prefix line-prefix= D|irreversible-delete indent-heuristic"
)
_REVISIONS = (
    f"{_DIGITS} n|max-count= skip= since= after= until= before= author= committer= grep= all-match invert-grep all not"
    " i|regexp-ignore-case E|extended-regexp F|fixed-strings P|perl-regexp merges min-parents= max-parents= branches?"
    " tags? remotes? glob= exclude= first-parent reflog cherry cherry-pick cherry-mark left-only right-only left-right"
    " g|walk-reflogs merge boundary simplify-by-decoration full-history ancestry-path? date-order topo-order reverse"
    " author-date-order no-walk? pretty? format? abbrev-commit oneline notes? relative-date date= parents children"
    " graph count follow decorate? decorate-refs= source mailmap use-mailmap full-diff L= objects show-signature"
    " show-notes? decorate-refs-exclude= simplify-merges show-pulls dense sparse expand-tabs? encoding= log-size"
)
_LOG = f"{_DIFF} {_REVISIONS}"
_REF_FILTERS = "contains? no-contains? merged? no-merged? points-at= sort= format= color? column? i|ignore-case"

READS = {
    **dict.fromkeys(("log", "show", "whatchanged", "rev-list", "diff", "diff-tree", "diff-index", "diff-files"), _LOG),
    "range-diff": f"{_DIFF} creation-factor= left-only right-only",
    "shortlog": f"{_REVISIONS} n|numbered s|summary e|email c|committer group=",
    "status": "s|short b|branch porcelain? long v|verbose u|untracked-files? ignored? ignore-submodules? z show-stash"
    " ahead-behind renames column?",
    **dict.fromkeys(
        ("blame", "annotate"),
        "L= l s e|show-email w t n f b c M? C? p|porcelain line-porcelain date= since= abbrev? root ignore-rev="
        " color-lines color-by-age first-parent",
    ),
    "grep": f"{_DIGITS} e= i|ignore-case v|invert-match w|word-regexp n|line-number l|files-with-matches name-only L"
    " h H I a E|extended-regexp F|fixed-strings P|perl-regexp c|count o|only-matching q|quiet z|null"
    " p|show-function W|function-context A|after-context= B|before-context= C|context= m|max-count= column"
    " files-without-match cached and or not all-match heading break color? full-name max-depth= untracked r"
    " recurse-submodules !O|open-files-in-pager?",
    "rev-parse": "abbrev-ref? short? verify q|quiet symbolic symbolic-full-name show-toplevel show-prefix show-cdup all"
    " git-dir git-common-dir absolute-git-dir git-path= path-format= is-inside-work-tree is-inside-git-dir branches?"
    " is-bare-repository is-shallow-repository show-superproject-working-tree tags? remotes?",
    "ls-files": "c|cached d|deleted m|modified o|others i|ignored s|stage u|unmerged z t v x|exclude= exclude-standard"
    " directory error-unmatch full-name eol recurse-submodules format= deduplicate abbrev?",
    "ls-tree": "r d t l|long z name-only name-status full-name full-tree abbrev? format=",
    "ls-remote": "h|heads b|branches t|tags refs q|quiet get-url exit-code symref sort= !upload-pack= !exec=",
    "cat-file": "p t s e batch? batch-check?",
    "describe": "tags all always long dirty? abbrev? contains exact-match match= exclude= first-parent",
    "merge-base": "a|all is-ancestor fork-point octopus independent",
    "merge-tree": "write-tree name-only messages z",
    "for-each-ref": f"{_REF_FILTERS} count= exclude=",
    "show-ref": "heads branches tags head verify q|quiet s|hash? d|dereference abbrev? exists",
    "show-branch": "a|all r|remotes more? list current",
    "name-rev": "name-only tags always refs=",
    "cherry": "v abbrev?",
    "count-objects": "v|verbose H|human-readable",
    "check-ignore": "v|verbose q|quiet n|non-matching index stdin z",
    "check-attr": "a|all cached",
    "check-ref-format": "branch normalize allow-onelevel",
    "fsck": "full unreachable dangling reflogs strict progress connectivity-only !lost-found",
    **dict.fromkeys(("verify-commit", "verify-tag"), "v|verbose raw"),
    **dict.fromkeys(("var", "patch-id", "remote get-url", "notes list", "notes show"), "stable push all"),
    **dict.fromkeys(("version", "help"), "a|all g|guides c|config v|verbose build-options"),
    **dict.fromkeys(("stash list", "reflog", "reflog show", "reflog exists", "reflog list"), _LOG),
    "stash show": f"{_DIFF} include-untracked",
    "worktree list": "porcelain v|verbose z",
    "remote": "v|verbose",
    "remote show": "n",
    **dict.fromkeys(("submodule", "submodule status", "submodule summary"), "recursive cached q|quiet"),
    **dict.fromkeys(("notes", "bisect log", "sparse-checkout list", "check-mailmap", "show-index"), ""),
    "stripspace": "s|strip-comments c|comment-lines",
    "verify-pack": "v|verbose s|stat-only",
    **dict.fromkeys(("lfs ls-files", "lfs status", "lfs version"), "l|long s|size n|name-only a|all porcelain json"),
}

_COMMON = "h|help q|quiet v|verbose progress"
_PATHS = "!pathspec-from-file= !pathspec-file-nul"
_MERGING = "!s|strategy= X|strategy-option= S|gpg-sign? signoff cleanup= rerere-autoupdate"
_MERGE = (
    f"{_MERGING} n stat summary log? squash commit no-edit ff ff-only verify-signatures autostash no-verify"
    " allow-unrelated-histories"
)
_FETCH = (
    "all t|tags p|prune j|jobs= dry-run depth= deepen= shallow-since= unshallow recurse-submodules? set-upstream 4|ipv4"
    " 6|ipv6 !f|force !upload-pack= !refmap= !o|server-option="
)
_SEQUENCE = f"{_MERGING} continue abort quit !skip n|no-commit no-edit s m|mainline= x ff allow-empty empty="
_SWITCH = "t|track? guess recurse-submodules? !orphan= !m|merge !conflict= !ignore-other-worktrees f|force d|detach"
_STASH = f"{_PATHS} k|keep-index S|staged !p|patch u|include-untracked !a|all m|message="
_CONFIG = (
    "global system local worktree !f|file= !blob= get get-all get-regexp get-urlmatch l|list show-origin show-scope"
    " name-only z|null bool int path t|type= default= includes all regexp add replace-all unset unset-all e|edit"
    " rename-section remove-section"
)

_CHANGES = {
    **dict.fromkeys(
        ("add", "stage"),
        f"{_PATHS} n|dry-run A|all u|update N|intent-to-add renormalize ignore-removal ignore-errors chmod= sparse"
        " !f|force !p|patch !i|interactive !e|edit",
    ),
    "commit": f"{_PATHS} m|message= F|file= author= date= C|reuse-message= !c|reedit-message= fixup= squash= trailer="
    " reset-author s|signoff !t|template= no-edit !e cleanup= status S|gpg-sign? a|all i|include o|only n|no-verify"
    " dry-run short branch porcelain long amend u|untracked-files? allow-empty allow-empty-message !p|patch"
    " !interactive !no-post-rewrite",
    "push": "repo= all branches mirror d|delete tags n|dry-run porcelain f|force force-with-lease? force-if-includes"
    " !recurse-submodules= thin !receive-pack= !exec= u|set-upstream prune no-verify follow-tags signed? atomic"
    " !o|push-option= 4|ipv4 6|ipv6",
    "fetch": f"{_FETCH} n multiple atomic filter= !P|prune-tags !u|update-head-ok",
    "pull": f"{_FETCH} {_MERGE} r|rebase? j|jobs?",
    "merge": f"{_MERGE} m|message= F|file= abort continue quit",
    "rebase": f"{_MERGING} onto= keep-base no-verify n stat f|force-rebase no-ff continue abort quit !skip !edit-todo"
    " show-current-patch m|merge i|interactive empty= keep-empty autosquash !update-refs autostash !x|exec= root"
    " r|rebase-merges? fork-point committer-date-is-author-date reset-author-date ignore-whitespace",
    **dict.fromkeys(("cherry-pick", "revert"), _SEQUENCE),
    "checkout": f"{_SWITCH} {_PATHS} b= B= 2|ours 3|theirs !p|patch overlay",
    "switch": f"{_SWITCH} c|create= C|force-create= discard-changes",
    "restore": f"{_PATHS} s|source= S|staged W|worktree 2|ours 3|theirs !m|merge !conflict= !p|patch overlay",
    "reset": f"{_PATHS} mixed soft hard merge !keep refresh !p|patch N|intent-to-add !recurse-submodules?",
    "clean": "n|dry-run f|force !i|interactive e|exclude= d x X",
    "rm": f"{_PATHS} n|dry-run cached f|force r ignore-unmatch sparse",
    "mv": "n|dry-run !f|force k sparse",
    "branch": f"{_REF_FILTERS} t|track? u|set-upstream-to= unset-upstream r|remotes a|all abbrev? d|delete D m|move M"
    " c|copy C l|list show-current f|force !edit-description",
    "tag": f"{_REF_FILTERS} l|list n? d|delete v|verify a|annotate m|message= F|file= s|sign u|local-user= f|force"
    " cleanup= !e|edit",
    **dict.fromkeys(("stash", "stash push", "stash save"), _STASH),
    **dict.fromkeys(("stash pop", "stash apply", "stash drop", "stash clear", "stash branch"), "index"),
    "worktree add": "!f|force b= B= d|detach checkout lock reason= track guess-remote !orphan",
    "worktree remove": "f|force",
    **dict.fromkeys(("worktree prune", "remote prune", "prune"), "n|dry-run expire="),
    **dict.fromkeys(("reflog expire", "reflog delete", "reflog drop"), "n|dry-run all expire= expire-unreachable="),
    "remote update": "p|prune",
    **dict.fromkeys(("remote add", "remote set-url", "remote remove", "remote rm", "remote rename"), ""),
    "gc": "prune? aggressive auto force",
    "update-ref": "d m= no-deref stdin z",
    "symbolic-ref": "short d|delete m=",
    "read-tree": "reset u m n|dry-run",
    "checkout-index": "a|all f|force prefix= stdin",
    "submodule deinit": "f|force all",
    "submodule update": "f|force init recursive remote",
    "apply": "check stat numstat summary apply cached index R|reverse 3|3way p= whitespace=",
    "am": "n|no-verify",
    "hash-object": "w t= stdin no-filters",
    "interpret-trailers": "in-place parse only-trailers only-input unfold !trailer=",
    **dict.fromkeys(("lfs install", "lfs update"), "f|force"),
    "difftool": "x|extcmd= t|tool=",
    "subtree push": "P|prefix=",
    **dict.fromkeys(("config", *(f"config {verb}" for verb in ("get", "list", "set", "unset", "edit"))), _CONFIG),
    **dict.fromkeys(("config rename-section", "config remove-section"), _CONFIG),
}
GRAMMARS = {**READS, **{name: f"{_COMMON} {grammar}" for name, grammar in _CHANGES.items()}}

GROUPS = {"stash", "worktree", "remote", "reflog", "submodule", "notes", "bisect", "subtree", "sparse-checkout", "lfs"}
"""The subcommands whose first operand is another."""

READ_AND_WRITE_FILES = {
    *("archive", "format-patch", "bundle", "fast-export", "bugreport", "difftool", "request-pull"),
    *("lfs", "lfs env", "lfs locks", "lfs logs"),
}
"""These leave the repository as it is."""

_OTHERS = (
    "backfill clone column commit-graph commit-tree credential daemon diagnose fast-import fetch-pack filter-branch"
    " for-each-repo gui history hook http-push index-pack init instaweb maintenance"
    " merge-file mergetool mktag mktree multi-pack-index p4 pack-objects pack-refs prune-packed receive-pack refs"
    " repack replace replay repo rerere send-email send-pack svn unpack-objects update-index"
    " update-server-info upload-pack write-tree"
)
BUILT_IN = {*GRAMMARS, *GROUPS, *READ_AND_WRITE_FILES, *_OTHERS.split()}
"""An alias cannot replace one of these."""
