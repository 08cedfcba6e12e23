"""The cached bundle of modules, through which an agent's hook imports."""

import json
import os
import subprocess
import sys

CALL = json.dumps({"tool_name": "Bash", "permission_mode": "default", "tool_input": {"command": "git clean -f"}})
PROGRAM = """
import sys
sys.path.append(sys.argv[1])
from gate.core.storage.bundle import bundled_imports
with bundled_imports("test"):
    from gate.extra import part
print(part.VALUE, type(part.__loader__).__name__)
"""


def test_it_follows_the_source(sandbox):
    (package := sandbox.root / "site/gate/extra").mkdir(parents=True)
    (package / "__init__.py").touch()

    def run():
        argv = [sys.executable, "-B", "-c", PROGRAM, sandbox.root / "site"]
        return subprocess.run(argv, env=sandbox.env, capture_output=True, text=True)

    for value in (1, 2):
        (package / "part.py").write_text(f"VALUE = {value}\n")
        os.utime(package / "part.py", (0, 0))
        assert run().stdout == run().stdout == f"{value} _Loader\n"
    (package / "part.py").unlink()
    assert "ImportError" in run().stderr


def test_a_damaged_one_is_rebuilt(sandbox):
    sandbox.env["XDG_CACHE_HOME"] = str(sandbox.home / ".cache")
    answer = sandbox.gate("hook", "claude", stdin=CALL, check=True).stdout
    (bundle,) = sandbox.home.glob(".cache/gate/*/modules-*")
    whole = bundle.read_bytes()
    bundle.write_bytes(damaged := whole.replace(b"deletes untracked", b"deletes UNTRACKED"))
    assert damaged != whole and "deletes untracked" in answer
    assert sandbox.gate("hook", "claude", stdin=CALL, check=True).stdout == answer
    assert b"deletes UNTRACKED" not in bundle.read_bytes()


def test_a_git_line_loads_no_scanner(live):
    """Each of these would be a tenth or more of the hook's time."""
    call = CALL.replace("git clean -f", "git add -A && git commit -m x | tail")
    live.gate("hook", "claude", stdin=call, check=True)
    result = live.gate("hook", "claude", stdin=call, env={"PYTHONPROFILEIMPORTTIME": "1"}, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert '"allow"' in result.stdout and "gate.core.commands.decider" in loaded
    assert not loaded & {"yaml", "pluggy", "regex", "hyperscan", "subprocess", "argparse", "importlib.metadata"}
