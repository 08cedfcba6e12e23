"""gate, installed in the real agents."""

import json

import pytest

from support.agents import Claude, Codex, Copilot, Gemini, OpenCode, OpenCode2, Pi
from support.fakes import github_token, noise
from support.sandbox import BIN


def installed(kind, repo):
    agent = kind(repo)
    agent.install_gate()
    return agent


def logged(repo):
    return [json.loads(line) for line in repo.gate("log", "--json", check=True).stdout.splitlines()]


@pytest.mark.parametrize("kind", [Claude, Codex, Copilot, Gemini, OpenCode, OpenCode2, Pi])
def test_a_session(live, kind):
    agent, password = installed(kind, live), noise(20)
    live.sandbox.configure("plugins: {tainted-terms: {private_paths: [crm.txt]}}")
    live.write({"README.md": "# Unsaved work\n", "prod.env": f"KEY={password}\n", "crm.txt": "quillon_ledger\n"})
    told = agent.follow(
        agent.write("notes.txt", "Hello."),
        agent.shell("git add notes.txt && git commit -m Notes"),
        agent.shell("git reset --hard HEAD~1"),
        agent.write("token.py", f'TOKEN = "{github_token()}"'),
        agent.read("src/app.py"),
        agent.edit("src/app.py", "pass", f'TOKEN = "{github_token()}"'),
        agent.read("prod.env"),
        agent.write(".gate.yaml", "prompts: true"),
        agent.read("crm.txt"),
    )
    assert live.git("log", "-1", "--format=%s") == "Notes"
    assert live.git("status", "--short").splitlines() == ["M README.md", "?? crm.txt", "?? prod.env"]
    assert "Do not rephrase it" in told and password not in told
    assert "this worktree is protected" in told
    assert "quillon_ledger" in live.gate("taint", "list").stdout
    records = logged(live)
    assert [it["rule"] for it in records if it.get("verdict") == "deny"] == [
        *("reset-hard", "write-leak", "write-leak", "credential-file", "change-gate")
    ]
    assert {it["agent"] for it in records} == {agent.name} and len({it["session"] for it in records}) == 1


@pytest.mark.parametrize("kind", [Claude, Copilot, OpenCode, OpenCode2])
def test_a_sub_agent_cannot_commit_and_its_parent_can(live, kind):
    agent = installed(kind, live)
    commit = "git commit --allow-empty -m"
    agent.follow(agent.delegate(), agent.shell(f"{commit} Child"), None, agent.shell(f"{commit} Parent"))
    assert live.git("log", "--format=%s").split() == ["Parent", "Change"]
    assert "worker-mutation" in [it.get("rule") for it in logged(live)]


@pytest.mark.parametrize(("kind", "entry"), [(Claude, "claude"), (Gemini, "gemini"), (Copilot, "claude")])
def test_a_projects_entry(live, kind, entry):
    agent = kind(live)
    live.gate("install", "--agent", entry, check=True)
    agent.env["PATH"] = agent.env["PATH"].replace(f"{BIN}:", "")
    agent.follow(agent.shell("git commit --allow-empty -m Notes"), agent.shell("git reset --hard HEAD~1"))
    assert live.git("log", "-1", "--format=%s") == "Notes"
    assert [(it["agent"], it["rule"]) for it in logged(live)] == [(kind.name, "git-routine"), (kind.name, "reset-hard")]
