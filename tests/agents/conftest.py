import json

import pytest

from gate.core.agents.setup.contracts import verdict_of


@pytest.fixture
def send(live):
    """Run `gate hook AGENT` from outside the repository. The result has the `answer`, and the agent's `verdict`."""

    def run(agent, payload, env=None):
        payload = {"cwd": str(live.path)} | payload
        payload |= {name: "s1" for name in ("session_id", "sessionId", "conversation_id") if name in payload}
        result = live.sandbox.gate("hook", agent, stdin="\ufeff" + json.dumps(payload), env=env)
        assert result.returncode in (0, 2)
        result.answer = json.loads(result.stdout or "{}")
        result.verdict = verdict_of(agent, result.returncode, result.stdout)
        return result

    return run


@pytest.fixture
def use(send):
    """Have Claude Code call a tool."""

    def run(tool, **arguments):
        return send("claude", {"permission_mode": "default", "tool_name": tool, "tool_input": arguments})

    return run
