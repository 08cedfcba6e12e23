import json
import os
import socket
import sys
from itertools import product

import pytest

from gate.plugins.posture.evidence import LEVELS, UNKNOWN
from gate.plugins.posture.rating import Levels, reasons
from support.fakes import github_token, noise, pem
from support.sandbox import Repo

SAFE = ("--input", "trusted", "--runtime", "container", "--egress", "limited")
VALUE = noise(24)
NO_CONNECTIONS = """
import os, sys
from gate.core.cli import main
sys.addaudithook(lambda event, _: event in ("socket.__new__", "socket.getaddrinfo") and os._exit(99))
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture
def posture(repo, sandbox):
    """Rate a fake machine. Files are named as in the plugin: from the root, from home or from the repository."""
    (root := sandbox.root / "fake").mkdir()

    def rate(*args, files=None, env=None):
        for path, content in (files or {}).items():
            base = {"/": root, "~": sandbox.home}.get(path[0], repo.path)
            Repo(sandbox, base).write({path.lstrip("~/"): json.dumps(content) if type(content) is dict else content})
        text = repo.gate("posture", "--root", root, *args, env=env)
        result = repo.gate("posture", "--root", root, "--json", *args, env=env)
        report = json.loads(result.stdout)
        assert text.stdout.startswith(report["rating"].upper()) and VALUE not in text.output + result.output
        return report | {"status": result.returncode, "seen": {each["id"] for each in report["evidence"]}}

    rate.root = root
    return rate


def colour(*levels):
    return next((reason.rating for reason in reasons(Levels(*levels), ())), "green")


@pytest.mark.parametrize(
    ("levels", "expected"),
    [
        ("trusted container limited none", "green"),
        ("trusted sandbox open none", "green"),
        ("trusted host open none", "amber"),
        ("mixed container limited none", "amber"),
        ("mixed ci open scoped", "amber"),
        ("adversarial microvm limited none", "amber"),
        ("mixed host limited none", "red"),
        ("adversarial microvm open none", "red"),
        ("adversarial microvm unknown none", "red"),
        ("adversarial container limited none", "red"),
        ("trusted microvm none ambient", "red"),
    ],
)
def test_ratings(levels, expected):
    assert colour(*levels.split()) == expected


def test_unknown_is_never_green():
    for levels in product(*((*known, UNKNOWN) for known in LEVELS.values())):
        assert UNKNOWN not in levels or colour(*levels) != "green"


def test_exit_statuses(posture, repo):
    assert (posture(*SAFE)["rating"], posture(*SAFE)["status"]) == ("green", 0)
    bare = posture()
    assert [bare[key] for key in ("rating", "status", *LEVELS)] == ["amber", 1, "unknown", "host", "unknown", "none"]
    assert posture("--accept", "amber")["status"] == 0
    assert repo.gate("posture", "--root", posture.root, "--input", "fine").returncode == 2


@pytest.mark.parametrize(
    ("kind", "files", "env"),
    [
        ("ssh-agent", {}, {"SSH_AUTH_SOCK": "agent"}),
        ("ssh-key", {"~/.ssh/work": pem("OPENSSH PRIVATE KEY")}, {}),
        ("cloud", {"~/.aws/credentials": f"[default]\r\naws_secret_access_key = {VALUE}".encode("utf-16")}, {}),
        ("forge", {}, {"GH_TOKEN": github_token()}),
        ("forge", {"~/.git-credentials": f"https://me:{VALUE}@example.com"}, {}),
        ("registry", {"~/.npmrc": f"//example.com/:_authToken={VALUE}"}, {}),
        ("kubernetes", {"~/.kube/config": "users: [{name: me}]"}, {}),
        ("docker-socket", {"/var/run/docker.sock": ""}, {}),
    ],
)
def test_ambient_credentials_are_red_whatever_is_declared(posture, kind, files, env):
    report = posture(*SAFE, "--credentials", "none", "--accept", "amber", files=files, env=env)
    assert (report["rating"], report["status"]) == ("red", 1) and kind in report["seen"]


def test_their_harmless_neighbours_are_not(posture):
    files = {
        "~/.ssh/known_hosts": "example.com ssh-ed25519 AAAA",
        "~/.aws/config": "[default]\nregion = eu-west-1",
        "~/.npmrc": "//example.com/:_authToken=${NPM_TOKEN}",
        "~/.docker/config.json": {"auths": {}},
        "AGENTS.md": "Run the tests.",
        ".env": "API_TOKEN=\nDEBUG=1\n# OLD_TOKEN=a\nDATABASE_URL=postgres://app:app@localhost/app",
    }
    env = {"ANTHROPIC_API_KEY": VALUE, "GH_TOKEN": "", "TOKENIZERS_PARALLELISM": "false", "MAX_TOKENS": "9"}
    assert posture(*SAFE, files=files, env=env)["rating"] == "green"
    assert posture()["input"] == "mixed"


def test_a_token_can_be_vouched_for_but_not_denied(posture):
    env = {"DEPLOY_TOKEN": VALUE}
    assert posture(*SAFE, env=env)["rating"] == "red"
    assert posture(*SAFE, "--credentials", "none", env=env)["credentials"] == "scoped"


@pytest.mark.parametrize(
    ("files", "env"),
    [
        ({".env": f"export DEPLOY_TOKEN='{VALUE}'\r\n"}, {}),
        ({}, {"PGPASSWORD": VALUE}),
        ({}, {"DATABASE_URL": f"postgres://app:{VALUE}@db.example.com/app"}),
    ],
)
def test_other_places_for_a_token(posture, files, env):
    report = posture(*SAFE, files=files, env=env)
    assert report["rating"] == "red" and "token" in report["seen"]


def test_a_linked_worktree_has_its_repositorys_credentials(posture, repo, sandbox):
    repo.commit()
    repo.git("worktree", "add", "-q", "../tree")
    repo.git("remote", "add", "origin", f"https://me:{VALUE}@example.com/a.git")
    assert sandbox.gate("posture", "--root", posture.root, *SAFE, cwd=sandbox.root / "tree").stdout.startswith("RED")


def test_a_ci_job(posture):
    env = {"GITHUB_ACTIONS": "true", "GITHUB_TOKEN": f"ghs_{VALUE}"}
    report = posture("--input", "mixed", "--egress", "open", env=env)
    assert [report[key] for key in ("rating", "runtime", "credentials")] == ["amber", "ci", "scoped"]
    assert "own branch" in str(report["reasons"])
    assert posture(env=env | {"GITHUB_EVENT_NAME": "issue_comment"})["rating"] == "red"
    assert posture(env=env | {"RUNNER_ENVIRONMENT": "self-hosted"})["runtime"] == "host"


def test_runtimes_and_egress_are_seen(posture):
    assert posture(env={"SANDBOX_RUNTIME": "1"})["runtime"] == "sandbox"
    report = posture(files={"/.dockerenv": "", "/proc/net/dev": "Inter-| Receive\n    lo: 0 0\n"})
    assert (report["runtime"], report["egress"]) == ("container", "none")
    report = posture(files={"/proc/cmdline": "virtio_mmio.device=4K@0x0:5", "/proc/net/dev": "lo: 0\neth0: 0\n"})
    assert (report["runtime"], report["egress"]) == ("microvm", "unknown")


@pytest.mark.parametrize(
    ("server", "expected"),
    [
        ({"command": "npx", "args": ["forge-mcp"], "env": {"FORGE_TOKEN": VALUE}}, "red"),
        ({"url": "https://example.com/mcp", "headers": {"Authorization": f"Bearer {VALUE}"}}, "red"),
        ({"command": "npx", "args": ["forge-mcp", "--api-key", VALUE]}, "red"),
        ({"command": "npx", "args": ["forge-mcp", "--read-only"], "env": {"FORGE_TOKEN": VALUE}}, "amber"),
        ({"command": "npx", "args": ["secret-santa"]}, "amber"),
        ({"command": "npx", "env": {"FORGE_TOKEN": VALUE}, "disabled": True}, "green"),
        ({"command": "node", "args": ["tools/mcp.js"]}, "green"),
    ],
)
def test_mcp_servers(posture, server, expected):
    assert posture(*SAFE, files={".mcp.json": {"mcpServers": {"a": server}}, "tools/mcp.js": ""})["rating"] == expected


def test_other_agents_configs(posture, repo):
    server = {"mcpServers": {"a": {"command": "a", "env": {"A_TOKEN": VALUE}}}}
    files = {
        "~/.codex/config.toml": '[mcp_servers.b]\nurl = "https://example.com"\nbearer_token_env_var = "B"',
        "~/.claude.json": {"projects": {str(repo.path): server, "/elsewhere": {"mcpServers": {"z": {}}}}},
        "opencode.jsonc": '\ufeff{// note\r\n"mcp": {"c": {"url": "https://example.com/?api_key=1",},}}',
    }
    evidence = posture(*SAFE, files=files)["evidence"]
    assert [each["text"].split('"')[1] for each in evidence if each["id"] == "mcp-token"] == ["a", "b", "c"]
    assert "z" not in [each["text"].split('"')[1] for each in evidence if each["id"] == "mcp-server"]


@pytest.mark.parametrize("text", ["{", "[]", '{"mcpServers": 3}'])
def test_a_broken_config_is_named_and_never_green(posture, text):
    report = posture(*SAFE, files={".mcp.json": text})
    assert report["rating"] == "amber" and ".mcp.json is not a valid config" in str(report["evidence"])


def test_broad_allow_rules_are_flagged_and_narrow_ones_are_not(posture):
    broad = ["Bash(git:*)", "Bash", "Bash(python3 *)", "Bash(git push:*)"]
    files = {
        ".claude/settings.json": {"permissions": {"allow": [*broad, "Bash(git status:*)", "Bash(make)", "Read"]}},
        "~/.gemini/settings.json": {"tools": {"allowed": ["run_shell_command(git)", "run_shell_command(ls)"]}},
        "opencode.json": {"permission": {"bash": {"git *": "allow", "rm *": "deny"}}},
        "~/.codex/rules/a.rules": 'prefix_rule(pattern=["gh"])\nprefix_rule(pattern=["rm"], decision="prompt")',
    }
    flagged = [
        each["text"].split(" allows ")[1] for each in posture(files=files)["evidence"] if each["axis"] == "rules"
    ]
    assert flagged == [*broad, "run_shell_command(git)", "bash: git *", "the prefix gh"]


def test_no_socket_or_pipe_is_opened(posture, repo, monkeypatch):
    (posture.root / "run").mkdir()
    monkeypatch.chdir(posture.root / "run")
    os.mkfifo(repo.path / ".mcp.json")
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("docker.sock")
        result = repo.run(sys.executable, "-c", NO_CONNECTIONS, "posture", "--root", posture.root)
    assert result.returncode == 1 and "A Docker socket" in result.stdout
