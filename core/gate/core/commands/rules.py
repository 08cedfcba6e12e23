"""The rules that belong to no plugin."""

from gate.hookspecs import Rule

WORKER = Rule(
    "worker-mutation",
    "deny",
    "A worker may not change a repository or a forge.",
    "git commit -m done",
    "git diff",
    "Edit the files and report back, so that the main session commits. `git status` and `git diff` show your changes.",
    mutates=True,
)
TOO_COMPLEX = Rule(
    "too-complex",
    "ask",
    "The line is too long or too deeply nested to be checked.",
    "echo {1..99999}",
    "echo {1..9}",
    "Split it into shorter lines, and write long text with a file tool.",
)
NOT_CHECKED = Rule("not-checked", "ask", "gate failed while checking a line that runs git or gh.", "")
NO_OPINION = Rule("no-opinion", "defer", "No rule knows this command, so the agent's own rules decide.", "make test")
NOT_PLAIN = Rule(
    "not-plain",
    "defer",
    "The command is routine, but it writes through a redirect, runs elsewhere, runs under an unfamiliar variable or"
    " may not be the program that it seems.",
    "git diff > changes.patch",
)
DEGRADED = Rule("degraded", "defer", "Nothing is allowed unasked while the config or a plugin is broken.", "")
READ_ONLY = Rule("read-only-session", "defer", "The session is planning, so its own rules decide on any change.", "")
WRITE_LEAK = Rule(
    "write-leak",
    "deny",
    "This writes something that must not be committed.",
    "",
    instead="Leave it out. A credential goes in the environment, or in a file that git ignores. If it is no leak, the"
    " person can clear its fingerprint with gate allow.",
)

RULES = (WORKER, WRITE_LEAK, TOO_COMPLEX, NOT_CHECKED, NO_OPINION, NOT_PLAIN, DEGRADED, READ_ONLY)
