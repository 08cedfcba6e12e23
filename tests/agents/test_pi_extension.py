"""What pi's extension does in a terminal, which a scripted session never has."""

import json

import pytest

from gate.core.agents.setup import shims
from support.tools import need

DRIVER = """
import extension from "./gate.mjs";
const [mode, answer] = process.argv.slice(2);
const handlers = {};
let asked = false;
extension({ on: (name, handler) => (handlers[name] = handler) });
const ui = { confirm: async () => (asked = true) && answer === "yes" };
const ctx = { mode, hasUI: true, ui, cwd: process.cwd(), sessionManager: { getSessionId: () => "s" } };
const result = await handlers.tool_call({ toolName: "bash", input: { command: "git reset --hard" } }, ctx);
console.log(JSON.stringify([asked, Boolean(result?.block)]));
"""


@pytest.mark.parametrize(
    ("command", "mode", "answer", "asked", "blocked"),
    [
        ("gate hook pi", "tui", "yes", True, False),
        ("gate hook pi", "tui", "no", True, True),
        ("gate hook pi", "rpc", "yes", False, True),
        ("exit 1", "tui", "yes", False, True),
        ("echo {", "tui", "yes", False, True),
    ],
)
def test_asking(repo, command, mode, answer, asked, blocked):
    repo.write({"gate.mjs": shims.render("pi", command), "driver.mjs": DRIVER})
    assert json.loads(repo.run(need("node"), "driver.mjs", mode, answer, check=True).stdout) == [asked, blocked]
