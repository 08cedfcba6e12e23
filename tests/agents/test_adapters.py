"""Each agent's contract, through the whole process."""

import io
import json
import sys
from importlib import import_module

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gate.core.agents import AGENTS, hook
from gate.core.agents.setup.contracts import running
from gate.core.agents.tools import UnreadableCallError, action_of
from gate.core.session import Session

RECORDER = """
    import json, os
    from gate.hookspecs import hookimpl

    @hookimpl
    def observe_agent(event):
        with open(os.path.expanduser("~/events"), "a") as file:
            print(json.dumps(event._asdict()), file=file)
        yield "Good morning."
"""
LS = {"tool_name": "Bash", "tool_input": {"command": "ls"}}
SHIM_EVENTS = [
    {"event": "start"},
    {"event": "prompt", "prompt": "Hi"},
    {"event": "outcome", **LS, "output": ["oops"], "failed": True},
]


def named(*events):
    return [{"hook_event_name": name, **fields} for name, fields in events]


EVENTS = {
    "claude": named(
        ("SessionStart", {}), ("UserPromptSubmit", {"prompt": "Hi"}), ("PostToolUseFailure", LS | {"error": "oops"})
    ),
    "codex": named(
        ("SessionStart", {}), ("UserPromptSubmit", {"prompt": "Hi"}), ("PostToolUse", LS | {"tool_response": "oops"})
    ),
    "gemini": named(
        ("SessionStart", {}),
        ("BeforeAgent", {"prompt": "<hook_context>gate: a\nb</hook_context>\n\nHi"}),
        ("AfterTool", LS | {"tool_response": {"llmContent": "oops", "error": {"message": "x"}}}),
    ),
    "cursor": named(
        ("sessionStart", {}),
        ("beforeSubmitPrompt", {"prompt": "Hi"}),
        ("postToolUse", LS | {"tool_output": '{"exitCode": 1, "stdout": "oops"}'}),
    ),
    "copilot": [
        {"source": "new", "initialPrompt": "Hi"},
        {"prompt": "Hi"},
        LS | {"toolResult": {"resultType": "success", "textResultForLlm": "oops\n<shellId: 0 with exit code 1>"}},
    ],
    "pi": SHIM_EVENTS,
    "opencode": SHIM_EVENTS,
}


@pytest.fixture
def run(live, send):
    return lambda agent, line, env=None, **fields: send(agent, running(agent, str(live.path), line) | fields, env)


@pytest.mark.parametrize("agent", AGENTS)
def test_verdicts_where_no_prompt_is_certain(run, agent):
    assert run(agent, "git commit -m x").verdict == ("allow" if agent in ("claude", "copilot", "pi") else "defer")
    assert run(agent, "make test").verdict == "defer"
    refusal = run(agent, "git reset --hard")
    assert (refusal.returncode, refusal.verdict) == (0, "deny") and "reset-hard" in refusal.stdout
    assert run(agent, "git commit -m x", env={"GATE_WORKER": "1"}).verdict == "deny"


@pytest.mark.parametrize("agent", AGENTS)
def test_calls_that_cannot_be_judged(live, send, run, agent):
    missing = run(agent, None)
    assert (missing.returncode, missing.stdout) == (2, "") and "no command" in missing.stderr
    assert live.sandbox.gate("hook", agent, stdin="nonsense").returncode == 2
    assert send(agent, {"tool_name": "mcp__ci__run", "tool_input": {"command": "git push -f"}}).verdict == "defer"


@pytest.mark.parametrize("agent", AGENTS)
def test_plugins_hear_of_each_event(live, send, run, agent):
    live.sandbox.install_plugin("recorder", RECORDER)
    greeting, prompt, outcome = (send(agent, {"session_id": "", **payload}) for payload in EVENTS[agent])
    run(agent, "git reset --hard")
    assert "Good morning." in greeting.stdout
    assert (prompt.answer, outcome.answer) == ({"continue": True} if agent == "cursor" else {}, {})
    events = [json.loads(line) for line in (live.sandbox.home / "events").read_text().splitlines()]
    assert {(it["agent"], it["session"], it["directory"]) for it in events} == {(agent, "s1", str(live.path))}
    assert [(it["kind"], it["command"], it["text"].partition("\n")[0], it["verdict"]) for it in events] == [
        ("start", "", "", ""),
        ("prompt", "", "Hi", ""),
        ("outcome", "ls", "oops", ""),
        ("decision", "git reset --hard", "", "deny"),
    ]
    assert events[2]["failed"] is (None if agent == "codex" else True)


def test_only_pis_terminal_is_asked(run):
    assert run("pi", "git reset --hard", attended=True).verdict == "ask"
    assert run("opencode", "git reset --hard", attended=True).answer["verdict"] == "deny"


def test_codex_is_allowed_only_when_it_is_about_to_prompt(live, run):
    def decision(line):
        answer = run("codex", line, hook_event_name="PermissionRequest").answer
        return answer and answer["hookSpecificOutput"]["decision"]["behavior"]

    assert [decision(line) for line in ("git commit -m x", "make", "git reset --hard")] == ["allow", {}, "deny"]
    assert not live.gate("log", "--json").stdout
    assert run("codex", "git commit -m x").stdout == ""


@pytest.mark.parametrize(("agent", "field"), [("gemini", "dir_path"), ("opencode", "workdir")])
def test_a_command_is_judged_where_it_runs(live, run, agent, field):
    live.sandbox.repo("unguarded")
    assert run(agent, "", tool_input={"command": "git push origin feature/x"}).verdict == "defer"
    assert run(agent, "", tool_input={"command": "git push origin feature/x", field: "../unguarded"}).verdict == "deny"


def test_a_session_outlives_its_directory(live, run):
    gone = str(live.sandbox.root / "gone/away")
    assert [run("claude", line, cwd=gone).verdict for line in ("make", "git reset --hard")] == ["defer", "deny"]


def test_a_monitor_of_a_socket_has_no_command(use):
    assert use("Monitor", ws={"url": "ws://localhost"}).verdict == "defer"


def test_a_broken_config_stops_no_repair(live, run, use):
    live.sandbox.configure("plugins: [")
    assert "config.yaml" in run("claude", "git status").answer["systemMessage"]
    assert [run("claude", line).verdict for line in ("git status", "git reset --hard")] == ["defer", "deny"]
    assert use("Write", file_path="a.txt", content="Hello.").verdict == "defer"


@pytest.mark.parametrize("fault", ["crash", "hang"])
@pytest.mark.parametrize(("line", "refused"), [("git status", True), ("pip install git+https://x/y.git", False)])
def test_when_gate_itself_fails_only_git_is_refused(tmp_path, monkeypatch, capsys, fault, line, refused):
    payload = json.dumps(running("claude", str(tmp_path), line))
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(payload.encode())))
    if fault == "hang":
        monkeypatch.setattr(hook, "_SECONDS", 1)
    monkeypatch.setattr("gate.core.agents.guard.decide", lambda *_: hook.signal.pause() if fault == "hang" else 1 / 0)
    assert hook.run(Session(), "claude") == 0
    answer = json.loads(capsys.readouterr().out)
    assert "could not check" in answer["systemMessage"] and ("hookSpecificOutput" in answer) == refused


FIELDS = """hook_event_name event tool_name toolName tool_input toolArgs toolResult tool_response tool_output cwd prompt
    workspace_roots transcript_path command file_path path paths content edits old_string new_string glob""".split()
WORDS = "PreToolUse AfterTool postToolUse outcome Bash Write Edit Grep apply_patch Delete file://[ @".split()
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5) | st.sampled_from(WORDS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS), inner, max_size=4),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(FIELDS), VALUES), st.sampled_from(WORDS))
def test_any_json_can_be_read(payload, tool):
    for agent in AGENTS:
        if report := import_module(f"gate.core.agents.adapters.{agent}").read(payload):
            assert all(isinstance(text, str) for text in (*report.event[:4], report.event.tool, report.event.text))
    try:
        action = action_of(tool, payload)
    except UnreadableCallError:
        return
    assert not action or all(isinstance(path, str) for path in (*action.reads, *action.changed))
