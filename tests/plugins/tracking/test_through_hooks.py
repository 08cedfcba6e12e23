"""The log and the briefing, as an agent's own hook calls produce them."""

import json
import subprocess

from support.events import log_file, logged
from support.fakes import github_token


def payload(repo, name, command=None, session="one", **fields):
    base = {"hook_event_name": name, "session_id": session, "cwd": str(repo.path), "permission_mode": "default"}
    return json.dumps(base | ({"tool_name": "Bash", "tool_input": {"command": command}} if command else {}) | fields)


def hook(repo, *args, **fields):
    return repo.gate("hook", "claude", stdin=payload(repo, *args, **fields), check=True).stdout


def test_each_verdict_is_logged_with_its_outcome(repo, sandbox):
    repo.gate("install", check=True)
    token = github_token()
    hook(repo, "PreToolUse", "git add -A", tool_use_id="a")
    hook(repo, "PreToolUse", "git reset --hard", tool_use_id="b")
    hook(repo, "PostToolUseFailure", "git reset --hard", tool_use_id="b", error="It went wrong.")
    hook(repo, "PostToolUse", "git add -A", tool_use_id="a", tool_response={"stdout": token})
    hook(repo, "PreToolUse", f"git commit -m {token}", agent_id="helper")
    hook(repo, "PreToolUse", tool_name="Write", tool_input={"file_path": "a.txt", "content": token})
    hook(repo, "UserPromptSubmit", prompt=token)
    assert [tuple(map(record.get, ("verdict", "rule", "outcome", "command", "worker"))) for record in logged(repo)] == [
        ("allow", "git-routine", "ok", "git add -A", False),
        ("ask", "reset-hard", "failed", "git reset --hard", False),
        ("deny", "worker-mutation", "", "git commit -m [redacted]", True),
        ("deny", "write-leak", "", "", False),
    ]
    assert logged(repo, "-n", "1")[0]["paths"] == [str(repo.path / "a.txt")]
    assert token not in log_file(sandbox).read_text()


def test_fifty_hooks_at_once_lose_and_tear_nothing(repo, sandbox):
    commands = [f"echo {number} {'word ' * 1500}" for number in range(50)]
    options = {"cwd": repo.path, "env": sandbox.env, "stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL}
    hooks = [subprocess.Popen(["gate", "hook", "claude"], **options) for _ in commands]
    for process, command in zip(hooks, commands, strict=True):
        with process.stdin:
            process.stdin.write(payload(repo, "PreToolUse", command).encode())
    assert [process.wait() for process in hooks] == [0] * 50
    assert sorted(json.loads(line)["command"] for line in log_file(sandbox).read_text().splitlines()) == sorted(
        commands
    )


def test_the_next_session_hears_what_the_last_left_behind(repo):
    repo.commit({"a.txt": "a\n"})
    repo.gate("install", check=True)
    hook(repo, "PreToolUse", command := "git worktree add -q .worktrees/7-fix -b agent/7-fix")
    repo.run("sh", "-c", command, check=True)
    answer = json.loads(hook(repo, "SessionStart", session="two", source="startup"))
    lines = answer["hookSpecificOutput"]["additionalContext"]
    assert all(text in lines for text in ("is protected", "1 repository", "1 git command:", "1 extra worktree"))
    assert answer["systemMessage"] == lines
    [item] = json.loads(repo.gate("inventory", "--session", "one", "--json").stdout)["items"]
    assert (item["kind"], item["card"], item["agent"]) == ("worktree", "7", "claude")
