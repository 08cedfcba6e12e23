"""`gate install --agent` and `gate uninstall --agent`."""

import json

import pytest

from gate.core.agents import AGENTS
from gate.core.agents.setup import contracts, installer, launcher
from gate.core.agents.setup.probe import probe, run_hook
from gate.core.agents.setup.registrations import registrations
from gate.core.agents.setup.switches import switches
from gate.hookspecs import GateError
from support.agents import trust_in_codex
from support.fakes import github_token
from support.sandbox import BIN
from support.tools import need

THEIRS = {"type": "command", "command": "./lint.sh"}


@pytest.fixture
def here(repo, monkeypatch):
    """The repository, with this process in its sandbox."""
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "GEMINI_CLI_HOME", "PI_CODING_AGENT_DIR"):
        monkeypatch.delenv(name, raising=False)
    for name, value in repo.sandbox.env.items():
        monkeypatch.setenv(name, value)
    return repo


def files(directory):
    return {path: path.read_bytes() for path in directory.rglob("*") if path.is_file() and ".git" not in path.parts}


@pytest.mark.parametrize("agent", AGENTS)
def test_a_projects_entry_is_impersonal_works_off_path_and_goes_away(here, agent):
    here.gate("install", "--agent", agent, check=True)
    [found] = registrations(agent, str(here.path))
    assert (found.scope, found.missing) == ("project", ())
    [written] = files(here.path).values()
    assert str(BIN).encode() not in written and str(here.sandbox.root).encode() not in written
    without_gate = {"PATH": here.sandbox.env["PATH"].partition(":")[2]}
    assert [check.fault for check in probe(agent, found.command, without_gate) if not check.passed] == []
    here.gate("uninstall", "--agent", agent, check=True)
    assert [path.name for path in here.path.iterdir()] == [".git"]


def test_the_users_entry_follows_the_agents_own_variable(here, monkeypatch):
    env = {"CLAUDE_CONFIG_DIR": str(here.sandbox.home / "work")}
    here.gate("install", "--agent", "claude", "--global", env=env, check=True)
    assert not list(registrations("claude", None))
    monkeypatch.setenv(*env.popitem())
    [found] = registrations("claude", str(here.path))
    assert found.scope == "user" and found.command.startswith(f"{BIN}/gate hook claude")
    assert "No " in here.gate("log").output  # The installer's own calls leave no record.


def test_others_entries_stay_and_uninstalling_restores_the_bytes(repo):
    settings = {"model": "é", "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [THEIRS]}], "SessionStart": []}}
    original = b"\xef\xbb\xbf" + json.dumps(settings, indent="\t").replace("\n", "\r\n").encode()
    repo.write({".claude/settings.json": original})
    (path := repo.path / ".claude/settings.json").chmod(0o600)
    repo.gate("install", "--agent", "claude", check=True)
    installed = path.read_bytes()
    assert json.loads(installed)["hooks"]["PreToolUse"][0] == settings["hooks"]["PreToolUse"][0]
    assert installed.startswith('{\r\n\t"model": "é"'.encode()) and path.stat().st_mode & 0o777 == 0o600
    assert original in files(repo.sandbox.home / ".local/state/gate/backups").values()
    assert "unchanged" in repo.gate("install", "--agent", "claude", check=True).stdout
    assert path.read_bytes() == installed
    repo.gate("uninstall", "--agent", "claude", check=True)
    assert path.read_bytes() == original
    assert "unchanged" in repo.gate("uninstall", "--agent", "claude", check=True).stdout


def test_an_old_entry_is_replaced_and_later_changes_survive_uninstalling(repo):
    script = {"type": "command", "command": "gate hook claude | tee log"}
    shared = {"hooks": [{"type": "command", "command": "/gone/gate hook claude"}, THEIRS, script]}
    real = repo.sandbox.root / "dotfiles.json"
    real.write_text(json.dumps({"hooks": {"PreToolUse": [shared]}}))
    (link := repo.sandbox.home / ".claude/settings.json").parent.mkdir()
    link.symlink_to(real)
    repo.gate("install", "--agent", "claude", "--global", check=True)
    assert link.is_symlink() and "/gone/" not in real.read_text()
    real.write_text(json.dumps(json.loads(real.read_text()) | {"theme": "dark"}))
    repo.gate("uninstall", "--agent", "claude", "--global", check=True)
    assert json.loads(real.read_text()) == {"hooks": {"PreToolUse": [{"hooks": [THEIRS, script]}]}, "theme": "dark"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"a": 1,}', "line 1"),
        (b"{\n// note\n}", "a comment, on line 2"),
        (b"[]", "not a JSON object"),
        (b'{"hooks": []}', "hooks is not an object"),
        (b'{"hooks": {"BeforeTool": {}}}', "not a list"),
        (b'{"a": 1, "a": 2}', "same key twice"),
        (b'{"a": "\xe9"}', "not UTF-8"),
    ],
)
def test_a_file_that_cannot_be_merged_is_left_alone(repo, content, cause):
    repo.write({".gemini/settings.json": content})
    result = repo.gate("install", "--agent", "claude", "--agent", "gemini")
    assert result.returncode == 2 and cause in result.stderr and "settings.json" in result.stderr
    assert list(files(repo.path).values()) == [content]


def test_someone_elses_extension_is_left_alone(repo):
    repo.write({".pi/extensions/gate.ts": "// mine\n"})
    assert repo.gate("install", "--agent", "pi").returncode == 2
    repo.gate("uninstall", "--agent", "pi", check=True)
    assert list(files(repo.path).values()) == [b"// mine\n"]


def test_a_dry_run_shows_a_diff_without_secrets_and_writes_nothing(repo):
    repo.write({".claude/settings.json": json.dumps({"env": {"TOKEN": github_token()}})})
    before = files(repo.sandbox.root)
    shown = repo.gate("install", "--agent", "claude", "--dry-run", check=True).stdout
    assert '+    "PreToolUse": [' in shown and github_token() not in shown
    assert files(repo.sandbox.root) == before


@pytest.mark.parametrize("body", ["exit 0", "cat >/dev/null; exit 2", "exit 1", "echo {"])
def test_a_hook_that_does_not_work_is_not_switched_on(here, body):
    here.write({"gate": f"#!/bin/sh\n{body}\n"})
    (program := here.path / "gate").chmod(0o755)
    with pytest.raises(GateError, match="nothing was installed"):
        installer.try_out("claude", None, str(program))


@pytest.mark.parametrize("agent", AGENTS)
def test_without_gate_only_git_and_gh_are_refused(here, agent):
    command = launcher.command(agent, "/no such/gate", guards=True)

    def refuses(payload):
        status, output, errors = run_hook(command, payload, str(here.path), {}, 60)
        assert status == 0 or "cannot start" in errors
        return {"deny": True, "defer": False}[contracts.verdict_of(agent, status, output)]

    for line in ("git push", "cd x && gh pr merge", 'echo "a"\n/usr/bin/git reset --hard', "(git\tstash)"):
        assert refuses(contracts.running(agent, "/src/app", line)), line
    for line in ("ls", "pip install git+https://example.com/git-leak-gate.git", "cat .gitignore high legit x"):
        assert not refuses(contracts.running(agent, "/src/git", line)), line
    assert not refuses(contracts.writing(agent, "/src/git", "a.py", "pass\n"))


@pytest.mark.parametrize("shell", ["bash", "dash", "zsh", "fish"])
def test_the_command_suits_each_shell(here, shell):
    shell = need(shell)
    payload = json.dumps(contracts.running("codex", str(here.path), "git reset --hard"))
    assert '"deny"' in here.run(shell, "-c", launcher.command("codex", None, guards=True), stdin=payload).stdout
    assert here.run(shell, "-c", launcher.command("codex", "/no/gate", guards=True), stdin=payload).returncode == 2
    assert here.run(shell, "-c", launcher.command("codex", "/no/gate", guards=False), stdin=payload).returncode == 0


@pytest.mark.parametrize(
    ("agent", "name", "content", "problem"),
    [
        ("claude", ".claude/settings.local.json", '{"disableAllHooks": true}', "disableAllHooks"),
        ("claude", ".claude/settings.json", "{", "not valid JSON"),
        ("codex", ".codex/config.toml", "[features]\nhooks = false\n", "switched off"),
        ("gemini", ".gemini/settings.json", '{"hooksConfig": {"enabled": false}}', "enabled"),
        ("gemini", ".gemini/settings.json", '{"hooksConfig": {"disabled": ["gate"]}}', "disabled"),
        ("copilot", ".github/copilot/settings.json", '{"disableAllHooks": true}', "disableAllHooks"),
    ],
)
def test_settings_that_switch_hooks_off(here, agent, name, content, problem):
    before = set(switches(agent, str(here.path)))
    here.write({name: content})
    [switch] = set(switches(agent, str(here.path))) - before
    assert switch.path == str(here.path / name) and problem in switch.problem


@pytest.mark.parametrize(
    ("agent", "name", "content"),
    [
        ("gemini", ".gemini/trustedFolders.json", '{"PROJECT": "TRUST_FOLDER"}'),
        ("pi", ".pi/agent/trust.json", '{"PROJECT": true}'),
    ],
)
def test_installing_says_when_the_agent_must_first_trust(here, agent, name, content):
    assert "trusted" in here.gate("install", "--agent", agent, check=True).stderr
    (path := here.sandbox.home / name).parent.mkdir(parents=True)
    path.write_text(content.replace("PROJECT", str(here.path)))
    assert not list(switches(agent, str(here.path)))


def test_codexs_trust_lapses_when_the_entry_changes(here):
    assert "trusted" in here.gate("install", "--agent", "codex", "--global", check=True).stderr
    trust_in_codex(here.sandbox.home)
    assert not list(switches("codex", str(here.path)))
    path = here.sandbox.home / ".codex/hooks.json"
    path.write_text(path.read_text().replace(str(BIN), "/moved"))
    assert [switch.path for switch in switches("codex", str(here.path))] == [str(path)]
