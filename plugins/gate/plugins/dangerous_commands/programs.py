"""Programs and subcommands that are dangerous by name: printing secrets, releasing packages, removing hooks."""

from collections.abc import Iterator
lazy import re

from gate.hookspecs import Command, Rule, Word
from gate.plugins.dangerous_commands import rules
lazy from gate.plugins.dangerous_commands import own_commands

_NO_RELEASE = "--dry-run --dry-run=true view info search install i add remove test"
# The programs, the words that must all be among their arguments (one of each |-list), and the options or first
# arguments that excuse them.
_TABLE: tuple[tuple[str, str, str, Rule], ...] = (
    ("security", "dump-keychain|export", "", rules.PRINT_SECRET),
    ("security", "find-generic-password|find-internet-password -w|-g|-gw|-wa|-ws|-ga|-gs", "", rules.PRINT_SECRET),
    ("secret-tool", "lookup|search", "", rules.PRINT_SECRET),
    ("keyring", "get", "", rules.PRINT_SECRET),
    ("pass gopass", "show", "", rules.PRINT_SECRET),
    ("git", "credential fill", "", rules.PRINT_SECRET),
    ("git", "credential-store|credential-cache|credential-osxkeychain|credential-manager get", "", rules.PRINT_SECRET),
    ("gpg gpg2", "--export-secret-keys|--export-secret-key|--export-secret-subkeys", "", rules.PRINT_SECRET),
    ("gcloud", "auth print-access-token|print-identity-token", "", rules.PRINT_SECRET),
    ("az", "account get-access-token", "", rules.PRINT_SECRET),
    ("aws", "configure export-credentials|aws_secret_access_key|aws_session_token", "set", rules.PRINT_SECRET),
    ("kubectl", "config view --raw", "", rules.PRINT_SECRET),
    ("glab", "auth --show-token|-t status", "", rules.PRINT_SECRET),
    ("npm pnpm yarn bun lerna", "publish|unpublish|deprecate", _NO_RELEASE, rules.RELEASE),
    ("cargo uv poetry hatch pdm flit deno jsr vsce changeset", "publish|yank", f"{_NO_RELEASE} run", rules.RELEASE),
    ("semantic-release release-it", "", "--dry-run -d --noop --version", rules.RELEASE),
    ("goreleaser", "release", "--snapshot --skip=publish", rules.RELEASE),
    ("python python3", "setup.py upload", "", rules.RELEASE),
    ("maturin twine", "publish|upload", "", rules.RELEASE),
    ("gem", "push|yank", "", rules.RELEASE),
    ("mvn mvnw", "deploy|release:perform|deploy:deploy|deploy:deploy-file", "-DdryRun=true", rules.RELEASE),
    ("gradle gradlew", "publish", "--dry-run -m", rules.RELEASE),
    ("dotnet", "nuget push|delete", "", rules.RELEASE),
    ("pip pip3 pipx uv", "uninstall|remove git-leak-gate|git_leak_gate", "", rules.CHANGE_GATE),
    ("pre-commit lefthook husky", "uninstall", "", rules.CHANGE_HOOKS),
    ("pre-commit", "install -f|--overwrite", "", rules.CHANGE_HOOKS),
)
_SECRET_WORDS = {"TOKEN", "SECRET", "PASSWORD", "PASSWD", "APIKEY", "PAT"}
_SECRET_ENDINGS = ("API_KEY", "ACCESS_KEY", "PRIVATE_KEY", "SECRET_KEY")


def check(command: Command) -> Iterator[Rule]:
    program = command.program.partition("@")[0]
    for programs, needed, excuses, rule in _TABLE:
        if program in programs.split() and _fits(command, needed, excuses):
            yield rule
    if program == "gate":
        yield from own_commands.check(command.args)
    for name in _printed_variables(command):
        if name == "GATE_TERMS":
            yield rules.PRINT_TERMS
        elif name.rpartition("_")[2] in _SECRET_WORDS or name.endswith(_SECRET_ENDINGS):
            yield rules.PRINT_SECRET


def _fits(command: Command, needed: str, excuses: str) -> bool:
    args = command.args[: command.args.index(Word("--"))] if "--" in command.args else command.args
    words: set[str] = set(args)
    if command.program.startswith("gradle"):  # As in :lib:publishAllPublicationsToMavenRepository.
        tasks = (word.rpartition(":")[2] for word in words)
        words = {"publish" if it.startswith("publish") and not it.endswith("MavenLocal") else it for it in tasks}
    excusing = {*args[:1], *(word for word in words if word.startswith("-") or command.program == "aws")}
    excused = excusing.intersection(("--help", "-h", "help", *excuses.split())) and "--no-dry-run" not in words
    return not excused and all(words.intersection(choices.split("|")) for choices in needed.split())


def _printed_variables(command: Command) -> Iterator[str]:
    if command.captured:
        return
    if command.program == "printenv":
        yield from command.args
    elif command.program in ("grep", "rg", "egrep") and command.stdin is not None and "-c" not in command.args:
        if any(it.program in ("env", "printenv") and not it.wraps for it in command.stdin.sources[-1:]):
            yield from (name for arg in command.args for name in arg.upper().split("|") if "-q" not in command.args)
    elif command.program in ("echo", "printf") and not all(arg.known for arg in command.args):
        # ${NAME:+set} and ${#NAME} do not print the value.
        text = " ".join(arg for arg in command.args if not arg.known)
        yield from re.findall(r"\$\{?([A-Z][A-Z0-9_]*+)(?!:?\+)", text)
