"""The top-level keys of a config file, other than `plugins`."""

from gate.hookspecs import Setting

VERSION = 1

KEYS = (
    Setting("version", "int", "The version of this file's format.", VERSION, tightens=True),
    Setting(
        "pre_commit",
        "text",
        "Whether a finding stops a commit, or only reminds you that the push will be refused.",
        "block",
        choices=("block", "remind"),
        tightens=("block",),
    ),
    Setting(
        "inline_allows",
        "text",
        "Which allow comments count: those that `gate trust` has pinned, all of them, or none.",
        "trusted",
        choices=("trusted", "all", "none"),
        tightens=("none",),
    ),
    Setting("plugin_timeout", "int", "How many seconds a plugin may take over one commit or command.", 60),
    Setting("server_url", "text", "On a git server, the start of its repositories' URLs.", shareable=""),
    Setting(
        "allow",
        "records",
        "Findings to let through. An entry clears those that agree with all of its fields.",
        fields=(
            Setting("fingerprint", "text", "As printed with the finding."),
            Setting("path", "text", "A glob over the whole path. A directory covers what is in it."),
            Setting("rule", "text", "A rule's id, or a glob."),
            Setting("plugin", "text", "A plugin's name."),
            Setting("target", "text", "Where the entry holds.", "any", choices=("any", "private")),
            Setting("reason", "text", "For the next reader."),
        ),
    ),
    Setting(
        "protected_branches",
        "list",
        "Globs of more branches that an agent may not push to, rebase or move.",
        ("main", "master", "develop", "trunk", "production", "prod", "release/*"),
        tightens=True,
    ),
    Setting("unprotected_branches", "list", "Globs of exceptions to `protected_branches`."),
    Setting("prompts", "bool", "Whether a gated command may prompt. If not, it is refused.", True, tightens=(False,)),
    Setting("branch_rules", "bool", "Whether the git hooks guard protected branches too.", False, tightens=(True,)),
    Setting(
        "rules",
        "map",
        "Another tier for a command rule, by its id.",
        choices=("off", "allow", "defer", "ask", "deny"),
        tightens=True,  # Entry by entry: see gate.core.commands.policy.
    ),
    Setting(
        "command_patterns",
        "records",
        "Command rules of your own.",
        fields=(
            Setting("match", "text", "A glob over the program and its arguments.", required=True),
            Setting("verdict", "text", "The tier.", "ask", choices=("allow", "defer", "ask", "deny")),
            Setting("id", "text", "The rule's id.", "custom"),
            Setting("reason", "text", "Why.", "It matches one of the config's command patterns."),
            Setting("instead", "text", "The safe alternative.", ""),
        ),
        tightens=True,  # Likewise.
    ),
)
