"""`--help`, and completion in real shells."""

import os
import pty
import re
import select
import subprocess

import pytest

from support.tools import need

CASES = {
    "gate sca": "scan",
    "gate ter": "terms",
    "gate scan --sta": "--staged",
    "gate scan --format sa": "sarif",
    "gate scan --only blocked-t": "blocked-terms",
    "gate scan --config unus": "unusual.yaml",
    "gate plugins disable filen": "filenames",
    "gate plugins --hook classi": "classify_command",
    "gate terms expo": "export",
    "gate hook pre-pu": "pre-push",
}
# Each starts an interactive shell that has loaded the file `_gate`, and shows the prompt "ready>".
SHELLS = {
    "bash": (["--norc", "-i"], "source ./_gate; PS1='rea''dy>'"),
    "zsh": (["-f", "-i"], "fpath=($PWD $fpath); autoload -U compinit; compinit -u -D; PS1='rea''dy>'"),
}


def test_every_command_has_examples(sandbox):
    commands = re.findall(r"(?m)^  ([a-z-]+)  ", sandbox.gate("--help", check=True).stdout)
    assert {"scan", "terms", "completion"} <= set(commands)
    for command in commands:
        examples = sandbox.gate(command, "--help", check=True).stdout.partition("\nexamples:\n")[2]
        assert f"gate {command}" in examples, command


@pytest.fixture
def script(sandbox):
    sandbox.configure("broken: [")
    (sandbox.root / "unusual.yaml").touch()
    return lambda shell: (sandbox.root / "_gate").write_text(sandbox.gate("completion", shell, check=True).stdout)


def test_fish(sandbox, script):
    script("fish")
    for typed, word in CASES.items():
        offered = sandbox.run(need("fish"), "--no-config", "-c", f"source _gate; complete -C '{typed}'", check=True)
        assert [line.split("\t")[0] for line in offered.stdout.splitlines()] == [word], typed


@pytest.mark.parametrize("shell", SHELLS)
def test_tab(sandbox, script, shell):
    script(shell)
    options, setup = SHELLS[shell]
    terminal, side = pty.openpty()

    def answer(keys, end):
        os.write(terminal, keys.encode())
        shown = ""
        while not re.search(end, shown):
            assert select.select([terminal], [], [], 60)[0], shown
            shown += os.read(terminal, 4096).decode(errors="replace")
        return shown

    streams = dict.fromkeys(("stdin", "stdout", "stderr"), side)
    env = sandbox.env | {"TERM": "dumb"}
    with subprocess.Popen([need(shell), *options], cwd=sandbox.root, env=env, start_new_session=True, **streams) as run:
        try:
            answer(f'{setup}; gate() {{ echo "got"":$*:"; }}\n', "ready>")
            for typed, word in CASES.items():
                assert f"{word}:" in answer(f"{typed}\t\n", r"(?s)got:.*ready>"), typed
        finally:
            run.kill()
            os.close(terminal)
            os.close(side)
