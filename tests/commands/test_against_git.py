"""Generated git commands. Those that gate allows are really run, in a copy of a repository that has work to lose."""

import os
import random
import shlex
import shutil
import subprocess

import pytest

from gate.plugins.git_commands.grammar import GRAMMARS
from gate.plugins.git_commands.table import READING_FORMS, ROUTINE

RUNS = int(os.environ.get("DIFFERENTIAL_RUNS", 60))
SEED = int(os.environ.get("DIFFERENTIAL_SEED", 1))
NAMES = sorted({*ROUTINE, *READING_FORMS, "clean", "reflog", "remote", "notes", "worktree prune", "reflog expire"})
OPERANDS = [
    *(".", "README.md", "src", "new.txt", "--", "main", "old", "new", "HEAD", "HEAD~1", "origin", "origin/main"),
    *("old:main", "main:old", "+main:old", ":old", "feature/x", "user.name", "v1", "-", "drop", "expire"),
]
UNCOMMITTED = ("edited", "untracked", "stashed")


def generate(rng):
    name = rng.choice(NAMES)
    spellings = [it for item in GRAMMARS[name].split() if item != "h|help" for it in item.strip("!=?").split("|")]
    options = [
        rng.choice([f"--{it}", f"--{it}", f"--no-{it}", f"--{it[:-1]}"]) if it[1:] else f"-{it}" for it in spellings
    ]
    words = rng.sample(options, min(len(options), rng.randrange(3))) + rng.sample(OPERANDS, rng.randrange(3))
    if rng.random() < 0.3:
        rng.shuffle(words)
    return ["git", *name.split(), *(["origin"] if name in ("push", "fetch", "pull") else []), *words]


@pytest.fixture
def template(live):
    live.git("switch", "-q", "-c", "old")
    live.commit({"src/app.py": "theirs\n"})
    live.git("push", "-q", "origin", "old")
    live.commit({"old.txt": "unmerged\n"})
    live.git("switch", "-q", "feature/x")
    live.commit({"a": "a\n"})
    live.git("tag", "v1")
    live.write({"src/app.py": "stashed\n"})
    live.git("stash", "-q")
    live.write({"README.md": "edited\n", "new.txt": "untracked\n"})
    shutil.copytree(live.path, (root := live.sandbox.root / "template") / "app", ignore=shutil.ignore_patterns("hooks"))
    live.git(
        "clone", "-q", "--bare", "--template=", live.git("remote", "get-url", "origin").strip(), root / "remote.git"
    )
    live.git("-C", root / "app", "remote", "set-url", "origin", "../remote.git")
    return root


def test_what_is_allowed_loses_nothing(template, live, decide):
    rng, copy, env = random.Random(SEED), template.with_name("copy"), live.sandbox.env | {"GIT_EDITOR": "true"}

    def run(line, root):
        options = {"cwd": root / "app", "env": env, "input": "", "capture_output": True, "errors": "replace"}
        return subprocess.run(line, shell=True, timeout=60, **options).stdout

    protected = "git ls-remote origin refs/heads/main 'refs/tags/*'; git ls-remote origin old | wc -l"
    everything = "git show-ref --head; git status -sb; git ls-files -s; git stash list; cat .git/config; grep -r . *"
    everything += "; git ls-remote origin"
    work = "grep -rh . *; git log -m -p --all $(git stash list --format=%H) $(cat .git/*/autostash .git/*AUTOSTASH)"
    before, tried, faults = {it: run(it, template) for it in (protected, everything)}, set(), []
    while len(tried) < RUNS:
        line = shlex.join(generate(rng))
        if line in tried or (decision := decide(line)).verdict != "allow":
            continue
        tried.add(line)
        shutil.rmtree(copy, ignore_errors=True)
        run(line, shutil.copytree(template, copy))
        kept = everything if decision.rule == "git-read" else protected
        left = run(work, copy)
        if run(kept, copy) != before[kept] or not all(text in left for text in (*UNCOMMITTED, "unmerged")):
            faults.append(line)
    assert not faults, "\n".join(faults)
