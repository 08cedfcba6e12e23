"""What an agent's session adds to the tainted terms."""

import pytest

from support.fakes import github_token

PASTE = "Why is this failing?\nERROR in quillon_ledger at ZorvathSync"


@pytest.fixture
def tainted(live, send):
    def run(event, env=None, **fields):
        live.gate("taint", "clear", check=True)
        assert send("claude", {"hook_event_name": event, **fields}, env).stdout == ""
        return [line.split()[0] for line in live.gate("taint", "list", check=True).stdout.splitlines()]

    return run


def test_what_the_person_pastes(live, tainted):
    assert tainted("UserPromptSubmit", prompt=f"{PASTE}\n{github_token()}") == ["ZorvathSync", "quillon_ledger"]
    marked = 'Rename brindle_mox.\n<pasted_content id="1">quillon_ledger</pasted_content id="1">'
    assert tainted("UserPromptSubmit", prompt=marked) == ["quillon_ledger"]
    assert tainted("UserPromptSubmit", prompt="Rename brindle_mox.") == []
    live.sandbox.configure("plugins: {tainted-terms: {prompts: all}}")
    assert tainted("UserPromptSubmit", prompt="Rename brindle_mox.") == ["brindle_mox"]


@pytest.mark.parametrize(
    "fields",
    [{"agent_id": "a"}, {"source": "system"}, {"env": {"GATE_WORKER": "1"}}, {"prompt": f"<task-notification>{PASTE}"}],
)
def test_a_prompt_from_an_agent_is_not_tainted(tainted, fields):
    assert tainted("UserPromptSubmit", **{"prompt": PASTE} | fields) == []


@pytest.mark.parametrize(
    ("tool", "arguments", "expected"),
    [
        ("mcp__slack__search", {}, ["ZorvathSync", "quillon_ledger"]),
        ("mcp__slack__post", {"text": "About ZorvathSync"}, ["quillon_ledger"]),
        ("Bash", {"command": "cd db && psql -c 'select * from quillon_ledger'"}, ["ZorvathSync"]),
        ("Bash", {"command": "head '../home/clients/a.log'"}, ["ZorvathSync", "quillon_ledger"]),
        ("Read", {"file_path": "~/clients/a/b.md"}, ["ZorvathSync", "quillon_ledger"]),
        ("Write", {"file_path": "~/clients/a/b.md", "content": "x"}, []),
        ("Bash", {"command": "echo psql"}, []),
        ("Read", {"file_path": "README.md"}, []),
    ],
)
def test_the_output_of_private_sources(live, tainted, tool, arguments, expected):
    live.sandbox.configure(
        """
        plugins:
          tainted-terms: {private_tools: [mcp__slack__*], private_commands: [psql], private_paths: [~/clients]}
        """
    )
    response = [{"type": "text", "text": PASTE}]
    assert tainted("PostToolUse", tool_name=tool, tool_input=arguments, tool_response=response) == expected
