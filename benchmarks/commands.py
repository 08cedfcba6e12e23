"""How long the command hook takes, and how many of a stream of commands it lets through unasked.

    python benchmarks/commands.py speed [--peer 'cc-safety-net hook --claude-code'] [--runs 40]
    python benchmarks/commands.py stream FILE

A stream is a JSON list of commands, each a string or {"command": ..., "branch": ...}, or a corpus with such "cases".
The branch is feature/x unless one is named. Only `allow` needs no prompt, since an agent may prompt on `defer`.

Run it with the Python in which gate is installed. Everything happens in a throwaway home and repository, with gate's
hooks really installed. No command of a stream is executed.
"""

import argparse
import json
import os
import re
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from secrets import token_urlsafe
from statistics import median
from uuid import uuid4

GATE = str(Path(sys.executable).with_name("gate"))
LINES = {
    "unrelated": "ls -la && npm test",
    "git read": "git status",
    "git commit": "git add -A && git commit -m 'Fix the parser'",
    "git commit, heredoc": "git commit -m \"$(cat <<'EOF'\nFix the parser\n\nIt dropped the last line.\nEOF\n)\"",
    "git push": "git push -u origin HEAD",
    "git stopped": "git reset --hard",
}


def run(*argv, **options):
    return subprocess.run(argv, check=True, capture_output=True, **options).stdout


def enter_repository(scratch):
    path = os.environ["PATH"]
    os.environ.clear()
    os.environ.update(PATH=path, HOME=str(scratch), LANG="C.UTF-8", GIT_CONFIG_NOSYSTEM="1")
    run("git", "init", "--initial-branch=main", scratch / "app")
    os.chdir(scratch / "app")
    run("git", "-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "--allow-empty", "-m", "Start")
    run("git", "remote", "add", "origin", "https://example.com/team/app.git")
    run("git", "switch", "-c", "feature/x")
    run(GATE, "install")


def timed(argv, line):
    """Return one whole process's wall and CPU time, in milliseconds."""
    payload = {"hook_event_name": "PreToolUse", "session_id": str(uuid4()), "cwd": os.getcwd(), "tool_name": "Bash"}
    payload |= {"tool_use_id": f"toolu_01{token_urlsafe(16)}", "transcript_path": os.devnull}
    payload |= {"permission_mode": "default", "tool_input": {"command": line}}
    cpu, wall = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    run(*argv, input=json.dumps(payload).encode())
    return 1000 * (time.perf_counter() - wall), 1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu)


def speed(peer, runs):
    guards = [[GATE, "hook", "claude"], shlex.split(peer)]
    print("| Line | gate, wall | peer, wall | Ratio | gate, CPU | peer, CPU | Ratio |\n" + "|---" * 7 + "|")
    for name, line in LINES.items():
        rounds = [[timed(guard, line) for guard in guards] for _ in range(runs + 2)][2:]  # in turn, after a warm-up
        cells = [name]
        for clock in (0, 1):
            ours, theirs = (median(times[guard][clock] for times in rounds) for guard in (0, 1))
            cells += [f"{ours:.0f} ms", f"{theirs:.0f} ms", f"{theirs / ours:.2f}x"]
        print(f"| {' | '.join(cells)} |")


def stream(document):
    from gate.core.commands.decider import Decider
    from gate.core.commands.judging import Caller
    from gate.core.session import Session

    document = document if isinstance(document, dict) else {"cases": document}
    outcomes = Counter()
    for case in document["cases"]:
        case = case if isinstance(case, dict) else {"command": case}
        for directory in re.findall(r"\b(?:cd|git -C) (\w[\w/-]*)", case["command"]):  # The agent saw that it exists.
            os.makedirs(directory, exist_ok=True)
        run("git", "checkout", "-B", case.get("branch") or document.get("default_branch") or "feature/x")
        verdict, rule, _, problems, _ = Decider(Session()).decide(case["command"], Caller())[:5]
        if problems:
            sys.exit(" ".join(problems))
        outcomes[verdict] += 1
        if verdict != "allow":
            print(f"{verdict} ({rule}): {case['command'][:150]!r}")
    for tier in ("allow", "defer", "ask", "deny"):
        print(f"{tier}: {outcomes[tier]} ({outcomes[tier] / outcomes.total():.1%})")
    print(f"Need no prompt: {outcomes['allow'] / outcomes.total():.1%} of {outcomes.total()}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("what", choices=("speed", "stream"))
    parser.add_argument("file", nargs="?", type=Path)
    parser.add_argument("--peer", default="cc-safety-net hook --claude-code")
    parser.add_argument("--runs", type=int, default=40)
    options = parser.parse_args()
    if (options.what == "stream") != bool(options.file):
        parser.error("stream takes a file, and speed takes none")
    document = options.file and json.loads(options.file.read_bytes())
    if options.file and not document:
        parser.error("the stream is empty")
    with tempfile.TemporaryDirectory() as scratch:
        enter_repository(Path(scratch).resolve())
        stream(document) if document else speed(options.peer, options.runs)


if __name__ == "__main__":
    main()
