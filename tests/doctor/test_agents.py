"""The hooks in agents, working and in each way of not working."""

import json
import shutil

import pytest

from gate.core.agents import AGENTS
from gate.core.agents.setup import contracts
from support.doctor import about, examine, failures, follow
from support.hooks import snapshot, write_script


@pytest.fixture
def settings(guarded):
    guarded.gate("install", "--agent", "claude", check=True)
    return guarded.path / ".claude/settings.json"


def edit(path, change):
    change(document := json.loads(path.read_text()))
    path.write_text(json.dumps(document))


def entry(document):
    return document["hooks"]["PreToolUse"][0]


def test_every_agents_command_is_tried_and_nothing_is_logged(sandbox):
    sandbox.gate("install", "--global", *(f"--agent={agent}" for agent in AGENTS), check=True)
    checks = examine(sandbox, env={"GEMINI_CLI_TRUST_WORKSPACE": "true"})
    assert [check["subject"] for check in failures(checks)] == ["codex"]
    assert "/hooks" in about(checks, "codex")["fix"]
    assert all("stopped 5 bad calls" in about(checks, agent)["message"] for agent in AGENTS if agent != "codex")
    assert not any(path.stat().st_size for path in sandbox.home.rglob("audit.jsonl"))


def test_only_a_real_call_counts_as_firing(guarded, settings):
    before = snapshot(guarded.path)
    examine(guarded)
    assert about(examine(guarded), "claude")["last_fired"] is None
    assert snapshot(guarded.path) == before
    payload = contracts.running("claude", str(guarded.path), "git status") | {"session_id": "a-session"}
    guarded.gate("hook", "claude", stdin=json.dumps(payload), check=True)
    assert about(examine(guarded), "claude")["last_fired"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda document: document["hooks"].pop("PreToolUse"), "no entry of gate's for PreToolUse"),
        (lambda document: entry(document).update(matcher="Edit"), "matcher"),
        (lambda document: entry(document)["hooks"][0].update({"async": True}), "async"),
        (lambda document: entry(document)["hooks"][0].update(command="gate hook claude || true"), "was not run"),
    ],
)
def test_an_entry_that_has_been_changed(guarded, settings, change, cause):
    edit(settings, change)
    [check] = failures(examine(guarded))
    assert cause in check["message"]
    follow(guarded, check)
    assert about(examine(guarded), "claude")["state"] == "ok"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("settings.local.json", '{"disableAllHooks": true}', "disableAllHooks"),
        ("settings.json", '{"hooks": {"PreToolUse": [{"hooks": [{"command": "gate hook claude"', "cannot be read"),
    ],
)
def test_a_file_that_switches_the_hook_off(guarded, settings, name, text, cause):
    settings.with_name(name).write_text(text)
    check = about(examine(guarded), "claude")
    assert (check["state"], name in check["message"], cause in check["message"]) == ("failed", True, True)


def test_a_projects_file_cannot_have_the_doctor_run_its_code(guarded, settings, sandbox):
    write_script(guarded.path / "tools/gate", 'touch "$HOME/ran"')
    for command in (f"{guarded.path}/tools/gate hook claude", "gate hook claude || sh -c true; touch ~/ran"):
        edit(settings, lambda document, command=command: entry(document)["hooks"][0].update(command=command))
        assert about(examine(guarded), "claude")["state"] == "failed"
    assert not (sandbox.home / "ran").exists()


@pytest.mark.parametrize(("body", "cause"), [("cat >/dev/null", "a hard reset got through"), (None, "cannot start")])
def test_a_program_that_does_nothing_or_has_gone(guarded, sandbox, body, cause):
    (other := sandbox.root / "other/gate").parent.mkdir()
    shutil.copy(shutil.which("gate", path=sandbox.env["PATH"]), other)
    guarded.run(other, "install", "--global", "--agent", "claude", check=True)
    write_script(other, body) if body else other.unlink()
    [check] = failures(examine(guarded))
    assert cause in check["message"]


def test_an_agent_without_gate_and_an_edited_shim_are_warnings(guarded, sandbox):
    (sandbox.home / ".codex").mkdir()
    guarded.gate("install", "--global", "--agent", "opencode", check=True)
    with open(sandbox.home / ".config/opencode/plugins/gate.js", "a") as shim:
        shim.write("// Edited.\n")
    checks = [(check["subject"], check["state"]) for check in examine(guarded) if check["layer"] == "agents"]
    assert checks == [("codex", "warning"), ("opencode", "warning"), ("opencode", "ok")]
