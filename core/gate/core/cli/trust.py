"""`gate trust`."""

from gate.core.cli.arguments import Parser
from gate.core.config.layers import Config, Layer
from gate.core.config.policy import REPOSITORY_CONFIG
from gate.core.console import count
from gate.core.git.repository import Repository
from gate.core.scan.stamping import ALLOW_COMMENT
from gate.core.session import Session
from gate.hookspecs import GateError, Pattern, Phrase

_EXAMPLES = """
  gate trust            after reading .gate.yaml and any allow comments
  gate trust --revoke

Until it is trusted, a repository can add checks but not remove any. Trust covers the content as it is now."""


def run(session: Session, args: list[str]) -> int:
    parser = Parser("trust", _EXAMPLES)
    parser.add_argument("--revoke", action="store_true", help="stop trusting this repository")
    options = parser.parse_args(args)
    repository, policy = session.require_repository(), session.policy
    if repository.top is None:
        raise GateError("there is no work tree here, so there is nothing to trust.")
    if options.revoke:
        policy.revoke()
        print("This repository is no longer trusted.")
        return 0
    plugins = session.plugins
    if file := policy.read(REPOSITORY_CONFIG):
        # Loading it as trusted checks all of it, and reads the files that it names.
        session.load_plugins(Config([Layer(file._replace(trusted=True), policy.read)]))
    for name in {name for plugin in plugins for name in plugin.about.policy_files}:
        policy.read(name)
    for plugin in plugins.enabled("declare_patterns"):  # This reads the files that those name in turn.
        list(plugin.call("declare_patterns", (Pattern, Phrase)))
    markers = {ALLOW_COMMENT, *(marker for plugin in plugins for marker in plugin.about.allow_comments)}
    lines = _commented_lines(repository, markers)
    policy.pin(lines)
    trusted = [*sorted(policy.files), *([count(len(lines), "allow comment")] if lines else [])]
    if trusted:
        print(session.redactor.redact(f"Trusted, as they are now: {', '.join(trusted)}."))
    else:
        print(f"There is nothing to trust: no {REPOSITORY_CONFIG}, and no allow comments.")
    return 0


def _commented_lines(repository: Repository, markers: set[str]) -> set[bytes]:
    options = ("--untracked", "--no-color", "--no-line-number", "--no-column", "-h", "-I", "--fixed-strings")
    patterns = (word for marker in markers for word in ("-e", marker))
    output = repository.git("grep", *options, "--no-recurse-submodules", *patterns, "--", ":/", ok=(0, 1))
    return set(output.split(b"\n")[:-1])
