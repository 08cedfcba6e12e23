"""Generated lines, run by real bash with nothing but a recording stub for git on PATH."""

import os
import random
import shutil
import subprocess

import pytest

from gate.core.shell.line import commands_of

BASH = shutil.which("bash")
LINES = int(os.environ.get("DIFFERENTIAL_LINES", 250))
STUB = f'#!{BASH}\nprintf -v call "%s\\1" "$@"; printf "%s\\2" "$call" >> "$CALLS"\n'
NAMES = ["git", "git", "git", 'g"i"t', r"\git", "'git'", r"$'\x67it'", "gi\\\nt", "command git", "A=1 git", "2>&1 git"]
ARGS = [
    "a",
    "'b c'",
    '"d; e"',
    r"f\ g",
    "h#i",
    "{j,k}",
    '""',
    "$'l\\tm'",
    "\\\n",
    "2>/dev/null n",
    '"o\\"p"',
    "{1..3}",
    "$",
]
FORMS = [
    *("X; Y", "X && Y", "X || Y", "X | Y", "X |& Y", "X\nY", "X & wait", "! X", "(X)", "{ X; }", "{ X; } 2>/dev/null"),
    *("if X; then Y; fi", "if false; then :; elif X; then Y; else :; fi", "for v in 1 2; do X; done", "time X"),
    *("while X; do break; done", "case a in b) :;; a|c) X;; esac", "case $(X) in (*) Y;; esac", "fN() { X; }; fN"),
    *("echo $(X)", 'echo "$(X)"', "echo `B`", 'echo "`B`" `B`', "v=$(X)", ": <(X); wait $!", "echo ${u:-$(X)}"),
    *('echo "${u:-`B`}"', "echo \"${u:-'$(X)'}\"", "echo $((1$(X)))", "[[ -z $(X) ]]", "v=(a $(X))", "export V=$(X)"),
    *(": <<EN\n  $(X)\nEN\n:", ": <<EN\n`B`\nEN\n:", ": <<'EN'\nX\nEN\n:", ": <<EN; X\ntext\nEN\n:", ": <<< $(X)"),
    *(": <<-EN\n\t$(X)\n\tEN\n:", ": <<EN <<'FN'\n$(X)\nEN\nY\nFN\n:", ": <<EN\nE\\\nN\nX\nEN\n:", ": # X\n:"),
    *("eval Q", "trap Q EXIT", "bash -c Q", "echo Q | bash", "bash <<< Q", "echo Q", 'v=Q; eval "$v"', "v=Q; $v"),
    *("git status $(X)", "git commit -m \"$(: <<'EN'\n) \" '\nEN\nX)\"", "v='a[$(git hidden)]'; echo $((v))"),
]
NOISE = ["'", '"', "`", "\\", "\n", " ", "#", "(", ")", "{", "}", ";", "$", "$(", "\\\n", "\r", "\t", "!", "<<", "|"]


def generate(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        return " ".join([rng.choice(NAMES), rng.choice(["status", "status", "hidden"]), *rng.sample(ARGS, 2), "z"])
    inner = {
        "X": lambda: generate(rng, depth - 1),
        "Y": lambda: generate(rng, depth - 1),
        "B": lambda: generate(rng, depth - 1).replace("\\", "\\\\").replace("`", "\\`"),
        "Q": lambda: "'" + generate(rng, depth - 1).replace("'", "'\\''") + "'",
        "N": lambda: str(depth),
    }
    form = rng.choice(FORMS).replace("EXIT", "exit")
    return "".join(inner[character]() if character in inner else character for character in form)


def damaged(rng, line):
    at = rng.randrange(len(line))
    return line[:at] + rng.choice(["", *NOISE]) + line[at + rng.randrange(2) :]


def could_be(command, call):
    """Whether a parsed command matches a real call, as far as it claims to be known."""
    unknown = next((index for index, arg in enumerate(command.args) if not arg.known or arg.glob), None)
    return command.program == "git" and list(command.args[:unknown]) == call[:unknown]


@pytest.mark.parametrize("seed", [1, 2])
def test_no_git_call_is_missed(seed, tmp_path, decide):
    stubs, work, rng = tmp_path / "stubs", tmp_path / "work", random.Random(seed)
    stubs.mkdir(), work.mkdir()
    (stubs / "git").write_text(STUB)
    (stubs / "git").chmod(0o755)
    (stubs / "bash").symlink_to(BASH)
    seen = allowed = 0
    for number in range(LINES):
        line = generate(rng, 3)
        line = damaged(rng, line) if number % 2 else line
        log = tmp_path / f"calls-{number}"
        log.touch()
        env = {"PATH": str(stubs), "CALLS": str(log), "HOME": str(work)}
        subprocess.run([BASH, "-c", line], cwd=work, env=env, input=b"", capture_output=True, timeout=20)
        calls = [call.split("\1")[:-1] for call in log.read_bytes().decode(errors="replace").split("\2")[:-1]]
        decision = decide(line)
        if decision.rule == "too-complex":
            continue
        commands = commands_of(line, str(work))
        missed = [call for call in calls if not any(could_be(it, call if call != [""] else []) for it in commands)]
        seen += len(calls) - len(missed)
        assert not missed or decision.rule == "not-understood", (line, missed)
        if decision.verdict == "allow":
            allowed += 1
            assert all(call[0] in ("status", "commit", "") for call in calls), line
    assert seen > LINES / 2 and allowed > LINES / 50
