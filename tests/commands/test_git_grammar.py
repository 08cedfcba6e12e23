"""The option tables, against the usage text of the installed git."""

import re

from gate.plugins.git_commands.grammar import GRAMMARS

USAGE_LINE = re.compile(r"^ {4}(?:(-\w)(?:, )?)?(?:--(?:\[no-\])?([\w-]+))?(\[|=| [<(.[])?", re.M)
OWN_PARSERS = ("lfs", "subtree", "submodule", "bisect", "help", "difftool", "rev-list")
# These take the next word only if there is one, which gate reads as an operand.
LAST_ARGUMENT_DEFAULT = {"contains", "no-contains", "merged", "no-merged", "with", "without"}


def test_options_take_values_exactly_where_git_says(sandbox):
    """One that wrongly takes a value would swallow the `--force` after it, and the reverse would invent a `-n`."""
    repo, compared, wrong = sandbox.repo(), 0, []
    for name, grammar in GRAMMARS.items():
        if name.startswith(OWN_PARSERS):
            continue
        ours = {spelling: item.endswith("=") for item in grammar.split() for spelling in item.strip("!=?").split("|")}
        for short, long, value in USAGE_LINE.findall(repo.run("git", *name.split(), "-h").output):
            for spelling in {short[1:], long} & ours.keys() if long not in LAST_ARGUMENT_DEFAULT else ():
                compared += 1
                if ours[spelling] != (bool(value) and not value.startswith("[")):
                    wrong.append(f"{name} {spelling}")
    assert not wrong and compared > 500
