"""Time the audit log, the inventory and the replay at scale, and what logging adds to a hook. Prints Markdown.

    python benchmarks/tracking.py [log] [inventory] [replay] [hook]

Run it with the Python in which gate is installed, on a machine that is otherwise idle. Everything is generated in a
throwaway home. No command of a transcript is executed.
"""

import argparse
import json
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path
from statistics import median

from gate.plugins.tracking.log import records
from gate.plugins.tracking.words import timestamp

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support import transcripts

GATE = str(Path(sys.executable).with_name("gate"))
RECORDS, REPOSITORIES, COMMANDS, SESSIONS = 1_000_000, 200, 30_000, 300
# How often an agent runs each line, roughly. The ones with a number differ every time.
LINES = {
    "git status": 10,
    "git diff --stat": 5,
    "git log --oneline -5": 5,
    "npm test 2>&1 | tail -20": 8,
    "ls -la": 4,
    "git diff -- src/part{}.py": 8,
    "git add src/part{}.py && git commit -m 'Handle an empty list'": 8,
    "git commit -m \"$(cat <<'EOF'\nFix case {}\n\nIt failed on empty input.\nEOF\n)\"": 4,
    "git checkout -b fix/case-{}": 2,
    "git push -u origin fix/case-{}": 3,
    "gh pr create --title 'Fix case {}' --body 'It failed on empty input.'": 1,
    "grep -rn 'name{}' src | head -20": 15,
    "sed -n '1,80p' src/part{}.py": 15,
    "python -m pytest -q tests/test_{}.py": 10,
    "rm -rf dist && npm run build": 1,
    "git reset --hard HEAD~{}": 1,
}


def run(*argv, **options):
    return subprocess.run(argv, check=True, capture_output=True, **options).stdout


def timed(*args, **options):
    """Return the wall and CPU seconds of one run of gate, with its child processes."""
    cpu, wall = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.perf_counter()
    run(GATE, *args, **options)
    return time.perf_counter() - wall, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - cpu


def row(title, rounds, *args):
    wall, cpu = map(median, zip(*(timed(*args) for _ in range(rounds)), strict=True))
    print(f"| {title} | {wall:.2f} s | {cpu:.2f} s |", flush=True)


def lines(number, seed):
    chosen = random.Random(seed).choices(list(LINES), LINES.values(), k=number)
    return [line.format(seed * number + index) for index, line in enumerate(chosen)]


def repositories(home, number):
    """Make repositories that each hold an unmerged, unpushed branch, a stash and a change."""
    model = home / "model"
    if not model.exists():
        run("git", "init", "--template=", "--initial-branch=main", model)
        for index in range(50):
            (model / f"part{index}.py").write_text("pass\n")
        script = """git add . && git commit -m Start && git remote add origin https://example.com/team/app.git
            git update-ref refs/remotes/origin/main HEAD && git switch -c fix && git commit --allow-empty -m Fix
            echo >> part0.py && git stash && echo >> part1.py"""
        run("sh", "-ec", script, cwd=model)
    paths = [home / "src" / f"app{index}" for index in range(number)]
    for path in paths:
        if not path.exists():
            shutil.copytree(model, path)
            run("git", "status", cwd=path)  # The copy's index is stale, as no used repository's is.
    return paths


def log(home, rounds):
    (path := home / ".local/state/gate/tracking/audit.jsonl").parent.mkdir(parents=True, exist_ok=True)
    start = time.time() - RECORDS * 30
    with path.open("wb") as file:
        for index, line in enumerate(lines(RECORDS, 0)):
            verdict, rule = ("ask", "reset-hard") if "--hard" in line else ("allow", "git-routine")
            record = {"time": timestamp(start + index * 30), "event": "decision", "agent": "claude", "tool": "Bash"}
            record |= {"session": f"{index // 200:08x}-session", "directory": f"{home}/src/app{index // 200 % 50}"}
            file.write(records.encode(records.BLANK | record | {"verdict": verdict, "rule": rule, "command": line}))
    for args in ("", "--session 00000001", "--verdict ask --since 7d", "--summary"):
        row(f"`{f'gate log {args}'.strip()}`, {RECORDS:,} records", rounds, "log", *args.split())


def inventory(home, rounds):
    repositories(home, REPOSITORIES)
    row(f"`gate inventory`, {REPOSITORIES} repositories", rounds, "inventory", home / "src")


def replay(home, rounds):
    places, distinct = repositories(home, 20), set()
    for index in range(SESSIONS):
        write = (transcripts.claude, transcripts.codex, transcripts.pi)[index % 3]
        name = f"{index}.jsonl{'.zst' * (write is transcripts.codex)}"
        distinct.update(commands := lines(COMMANDS // SESSIONS, index))
        transcripts.save(home / "past" / name, write(places[index % len(places)], commands))
    row(f"`gate replay`, {COMMANDS:,} commands, {len(distinct):,} distinct", rounds, "replay", home / "past")


def hook(home, rounds):
    [place] = repositories(home, 1)
    (off := home / "untracked/gate/config.yaml").parent.mkdir(parents=True)
    off.write_text("plugins: {tracking: false}\n")
    (on := home / "tracked/gate/config.yaml").parent.mkdir(parents=True)
    on.write_text("plugins: {tracking: true}\n")
    added = []
    for line in lines(20 * rounds, 1):
        payload = {"hook_event_name": "PreToolUse", "session_id": str(uuid.uuid4()), "cwd": str(place)}
        payload |= {"permission_mode": "default", "tool_name": "Bash", "tool_input": {"command": line}}
        given = json.dumps(payload | {"tool_use_id": f"toolu_{uuid.uuid4().hex[:24]}"}).encode()
        envs = (os.environ | {"XDG_CONFIG_HOME": str(config.parents[1])} for config in (on, off))
        tracked, untracked = (timed("hook", "claude", input=given, env=env) for env in envs)
        added.append([1000 * (one - other) for one, other in zip(tracked, untracked, strict=True)])
    wall, cpu = map(median, zip(*added, strict=True))
    print(f"| What logging adds to `gate hook claude` | {wall:.1f} ms | {cpu:.1f} ms |")


def main():
    parts = {part.__name__: part for part in (log, inventory, replay, hook)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}. By default, all")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part {min(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        home, path = Path(scratch).resolve(), os.environ["PATH"]
        os.environ.clear()
        os.environ.update(PATH=path, HOME=str(home), LANG="C.UTF-8", GIT_CONFIG_NOSYSTEM="1")
        os.chdir(home)
        (home / ".gitconfig").write_text("[user]\nname = A\nemail = a@example.com\n")
        run(GATE, "terms", "add", "Blue Heron")
        run(GATE, "scan", "--public", ".gitconfig")  # This compiles the patterns.
        print("| Run | Wall | CPU |\n|---|---|---|")
        for name in options.parts or parts:
            parts[name](home, options.rounds)


if __name__ == "__main__":
    main()
