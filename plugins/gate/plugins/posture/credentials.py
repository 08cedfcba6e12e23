"""The credentials that any command run here could use."""

import re
from collections.abc import Iterator, Mapping

from gate.plugins.posture.evidence import Evidence
from gate.plugins.posture.machine import Machine
from gate.plugins.posture.runtime import ci_variable

CREDENTIAL_NAME = (
    r"(?i)(?:(?:^|[_-])(?:token|secret|pat|authorization|(?:api|access|private)[_-]?key)|passw(?:or)?d|_pwd)(?:$|[_-])"
)
LOGIN_IN_URL = r"://[^/\s@]*:[^/\s@]+@"

_SOCKETS = (
    "/var/run/docker.sock",
    "/run/docker.sock",
    "/run/podman/podman.sock",
    "/run/containerd/containerd.sock",
    "$XDG_RUNTIME_DIR/docker.sock",
    "$XDG_RUNTIME_DIR/podman/podman.sock",
    "~/.docker/run/docker.sock",
    "~/.docker/desktop/docker.sock",
    "~/.colima/default/docker.sock",
    "~/.orbstack/run/docker.sock",
)
_GIT = r"(?im)^\s*(?:helper\s*=[ \t]*\S|(?:push)?url\s*=\s*https?://[^/\s]+:[^/\s]+@)"
# By kind: each file, and what it holds if it holds a credential.
_FILES = {
    "cloud": {
        "~/.aws/credentials": r"(?i)aws_(?:secret_)?access_key",
        "$AWS_SHARED_CREDENTIALS_FILE": r"\S",
        "~/.aws/config": r"(?i)aws_secret_access_key|credential_process|sso_",
        "$AWS_WEB_IDENTITY_TOKEN_FILE": r"\S",
        "$GOOGLE_APPLICATION_CREDENTIALS": r"\S",
        "~/.config/gcloud/application_default_credentials.json": r"\S",
        "~/.config/gcloud/credentials.db": r"\S",
        "~/.azure/msal_token_cache.json": r"(?i)secret",
        "~/.terraform.d/credentials.tfrc.json": "token",
        "~/.vault-token": r"\S",
    },
    "forge": {
        "~/.config/gh/hosts.yml": r"oauth_token|user",  # Without a token there, it is in the keyring.
        "$XDG_CONFIG_HOME/gh/hosts.yml": r"oauth_token|user",
        "$GH_CONFIG_DIR/hosts.yml": r"oauth_token|user",
        "~/.config/glab-cli/config.yml": r"(?m)^\s*token:[ \t]*\S",
        "~/.config/tea/config.yml": "token",
        "~/.git-credentials": "@",
        "~/.config/git/credentials": "@",
        "~/.netrc": "password",
        "~/.gitconfig": _GIT,
        "~/.config/git/config": _GIT,
        "$XDG_CONFIG_HOME/git/config": _GIT,
        "$GIT_CONFIG_GLOBAL": _GIT,
        "/etc/gitconfig": _GIT,
        ".git/config": _GIT,
    },
    "registry": {
        "~/.npmrc": r"(?m)^[^#;\n]*_(?:authToken|auth|password)\s*=\s*[^$\s]",
        ".npmrc": r"(?m)^[^#;\n]*_(?:authToken|auth|password)\s*=\s*[^$\s]",
        "~/.pypirc": r"(?m)^\s*password",
        "~/.cargo/credentials.toml": "token",
        "~/.cargo/credentials": "token",
        "~/.gem/credentials": r":\s*\S",
        "~/.m2/settings.xml": "<password>",
        "~/.docker/config.json": r'"auths"\s*:\s*\{\s*"|"credHelpers"',
        "$DOCKER_CONFIG/config.json": r'"auths"\s*:\s*\{\s*"|"credHelpers"',
        "$XDG_RUNTIME_DIR/containers/auth.json": r'"auth"',
    },
    "kubernetes": {"~/.kube/config": r"\S", "/var/run/secrets/kubernetes.io/serviceaccount/token": r"\S"},
}
# Variables that lead to a credential without being named like one.
_HANDLES = {
    "SSH_AUTH_SOCK": "ssh-agent",
    "DOCKER_HOST": "docker-socket",
    "CONTAINER_HOST": "docker-socket",
    "GIT_ASKPASS": "forge",
    "KUBECONFIG": "kubernetes",
    "AWS_CONTAINER_CREDENTIALS_RELATIVE_URI": "cloud",
    "AWS_CONTAINER_CREDENTIALS_FULL_URI": "cloud",
}
# The agent's own way to its model, which it cannot run without.
_MODEL_KEYS = r"(?:ANTHROPIC|CLAUDE_CODE|OPENAI|AZURE_OPENAI|CODEX|GEMINI|OPENROUTER|CURSOR)_(?:API_KEY|O?AUTH_TOKEN)"
_JOB_TOKENS = r"CI_(?:JOB_TOKEN|REPOSITORY_URL|REGISTRY_PASSWORD|DEPENDENCY_PROXY_PASSWORD)|ACTIONS_\w+_TOKEN"
_SETTINGS = r".*_(?:URL|LIMIT|TTL|TYPE|NAME|ENABLED)"
_NOT_A_SERVICE = r"(?i)^\w*_proxy=|@(?:localhost|127\.0\.0\.1)(?:[:/]|$)"
_ENV_FILES = (".env", ".env.local", ".envrc")
_ASSIGNMENT = r"""(?m)^[ \t]*(?:export +)?(\w+)[ \t]*=[ \t]*["']?([^\s"'#$]+)"""
_WHOLE_ACCOUNT = ("ghp_", "gho_")
"""GitHub's classic and OAuth tokens, which cannot be limited to a repository."""


def examine(machine: Machine) -> Iterator[Evidence]:
    for path in filter(machine.has, _SOCKETS):
        yield _ambient("docker-socket", f"{path} can start containers, which is root on their host")
    for name in filter(machine.env.__contains__, _HANDLES):
        yield _ambient(_HANDLES[name], f"${name} is set")
    for path in machine.files_in("~/.ssh"):
        if "PRIVATE KEY" in machine.read(path):
            yield _ambient("ssh-key", f"{path} is a private key")
    for kind, files in _FILES.items():
        for path, sign in files.items():
            if re.search(sign, machine.read(path)):
                yield _ambient(kind, f"{path} holds a {kind} credential, or leads to one")
    if re.search(r"(?i)extraheader\s*=\s*\W?authorization", machine.read(".git/config")):
        yield _token(".git/config", short_lived=bool(ci_variable(machine)))
    yield from _variables(machine.env, "")
    for path in _ENV_FILES:
        yield from _variables(dict(re.findall(_ASSIGNMENT, machine.read(path))), f" in {path}")


def _variables(values: Mapping[str, str], source: str) -> Iterator[Evidence]:
    for name, value in sorted(values.items()):
        place = f"${name}{source}"
        named = re.search(CREDENTIAL_NAME, name) and not re.fullmatch(f"{_MODEL_KEYS}|{_SETTINGS}", name)
        if value.startswith(_WHOLE_ACCOUNT):
            yield _ambient("forge", f"{place} holds a token for a whole account")
        elif named or (re.search(LOGIN_IN_URL, value) and not re.search(_NOT_A_SERVICE, f"{name}={value}")):
            yield _token(place, short_lived=value.startswith("ghs_") or bool(re.fullmatch(_JOB_TOKENS, name)))


def _token(place: str, *, short_lived: bool) -> Evidence:
    """A token's reach does not show, so a person may vouch for it."""
    if short_lived:
        return Evidence("credentials", "scoped", "job-token", f"{place} holds a short-lived token", "scoped")
    return Evidence("credentials", "ambient", "token", f"{place} holds a credential of unknown reach", "scoped")


def _ambient(kind: str, text: str) -> Evidence:
    return Evidence("credentials", "ambient", kind, text, "ambient")
