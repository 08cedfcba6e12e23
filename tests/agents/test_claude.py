"""`gate hook claude`, as a whole process."""

import json

import pytest


@pytest.fixture
def call(live):
    def run(tool_input, tool="Bash", env=None, **fields):
        payload = {"hook_event_name": "PreToolUse", "cwd": str(live.path), "permission_mode": "default"}
        payload |= {"tool_name": tool, "tool_input": tool_input, **fields}
        result = live.sandbox.gate("hook", "claude", stdin=json.dumps(payload), env=env, check=True)
        return json.loads(result.stdout or "{}").get("hookSpecificOutput", {}).get("permissionDecision")

    return run


def test_the_four_verdicts(call):
    lines = ["git commit -m x", "ls", "git reset --hard", "cat .env", "echo \ud800\0"]
    assert [call({"command": line}) for line in lines] == ["allow", None, "ask", "deny", None]


@pytest.mark.parametrize(
    "fields",
    [
        *({"permission_mode": mode} for mode in ("auto", "dontAsk", "bypassPermissions", None)),
        {"cursor_version": "2"},
        {"env": {"CLAUDE_CODE_ENTRYPOINT": "sdk-cli"}},
    ],
)
def test_an_ask_that_may_reach_nobody_is_a_deny(call, fields):
    assert call({"command": "git reset --hard"}, **fields) == "deny"


def test_workers_only_read(call):
    assert call({"command": "git add ."}, agent_id="a1") == "deny"
    assert call({"command": "git add ."}, env={"GATE_WORKER": "1"}) == "deny"
    assert call({"command": "git diff"}, agent_id="a1") == "allow"
    assert call({"command": "git add ."}, agent_type="main") == "allow"


def test_what_is_never_allowed(call):
    assert call({"command": "git add ."}, permission_mode="plan") is None
    assert call({"command": "git status"}, "PowerShell") is None
    assert call({"command": "git status"}, hook_event_name="PostToolUse") is None
    assert call({"url": "x"}, "WebFetch") is None


def test_file_tools(call):
    assert call({"file_path": "~/.ssh/id_rsa"}, "Read") == "deny"
    assert call({"file_path": "README.md"}, "Read") is None
    assert call({"file_path": ".git/hooks/pre-push"}, "Write") == "deny"
    assert call({"file_path": "src/app.py"}, "Edit") is None


@pytest.mark.parametrize("stdin", ["", "[]", "{", '{"tool_name": "Bash", "tool_input": {}}'])
def test_bad_input_blocks(sandbox, stdin):
    result = sandbox.gate("hook", "claude", stdin=stdin)
    assert (result.returncode, result.stdout) == (2, "") and "blocked" in result.stderr
