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
)
