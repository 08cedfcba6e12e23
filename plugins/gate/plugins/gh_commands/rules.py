"""What each rule says."""

from gate.hookspecs import Rule

READ = Rule("gh-read", "allow", "This only reads from GitHub.", "gh pr list")
ROUTINE = Rule(
    "gh-routine",
    "allow",
    "This opens a pull request or comments, and its text has scanned clean.",
    "gh pr comment 12 --body 'Rebased.'",
    mutates=True,
)
UNUSUAL = Rule("gh-unusual", "defer", "This use of gh is not on the routine list.", "gh pr view --web")
OTHER = Rule(
    "gh-other", "defer", "This changes local files or settings, or is an extension.", "gh pr checkout 12", mutates=True
)
WRITE = Rule(
    "gh-write",
    "ask",
    "This changes something on GitHub.",
    "gh pr merge 12 --squash",
    "gh pr checks 12",
    recover="Undo it on GitHub. A deleted repository can be restored from its owner's settings for 90 days.",
    mutates=True,
)
API_WRITE = Rule(
    "gh-api-write",
    "ask",
    "This API call is not known to be a read. Fields make it a POST, unless GET is named.",
    "gh api repos/team/app/issues -f title=Bug",
    "gh api -X GET search/issues -f q=bug",
    recover="Undo it on GitHub.",
    mutates=True,
)
DISCARD = Rule(
    "gh-discard",
    "ask",
    "This resets a local branch to the remote's, dropping its own commits.",
    "gh pr checkout 12 --force",
    "gh pr checkout 12",
    recover="Find the old commit with `git reflog`.",
    mutates=True,
)
UNREAD = Rule(
    "gh-unread",
    "ask",
    "This publishes text that cannot be read beforehand, so it has not been scanned.",
    'gh pr create --title Fix --body "$(make notes)"',
    "gh pr create --title Fix --body 'Fixes the parser.'",
    "Write the text to a file first, then pass it with --body-file on a line of its own.",
    "Read what was published. Deleting it is safer than editing it, since edits keep their history.",
    mutates=True,
)
LEAK = Rule(
    "gh-leak",
    "deny",
    "The text that this would publish holds a leak.",
    "",
    "",
    "Take that out of the text. If the finding is wrong, tell the person.",
    "Delete what was published, and rotate any secret that it held.",
    mutates=True,
)
TOKEN = Rule(
    "gh-token",
    "deny",
    "This prints a GitHub token.",
    "gh auth token",
    "gh auth status",
    "gh finds the token by itself, as in `gh api user`.",
    "Revoke the token, and log in again.",
)
