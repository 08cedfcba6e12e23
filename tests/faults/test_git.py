"""Each git call of each job fails in turn. None of that may pass for clean or routine."""

import shutil

import pytest

from support.hooks import LEAK, write_script

# Counts its calls. On the one that FAULTY names, it does what FAULT says.
SHIM = """
number=1
while ! mkdir "$CALLS/$number" 2>/dev/null; do number=$((number + 1)); done
[ "$number" = "$FAULTY" ] || exec {git} "$@"
case $FAULT in
fails) echo "fatal: out of order" >&2; exit 128 ;;
killed) kill -9 $$ ;;
cut) {git} "$@" | head -c 60; kill -9 $$ ;;
esac
"""
FAULTS = ("fails", "killed", "cut")


def outcomes(repo, fault, *args, stdin=""):
    """Yield the result of a run for each git call that can go wrong."""
    root, calls = repo.sandbox.root, repo.sandbox.root / "calls"
    write_script(root / "shim/git", SHIM.format(git=shutil.which("git", path=repo.sandbox.env["PATH"])))
    env = {"PATH": f"{root / 'shim'}:{repo.sandbox.env['PATH']}", "CALLS": str(calls), "FAULT": fault}
    for faulty in range(1, 100):
        calls.mkdir()
        result = repo.gate(*args, stdin=stdin, env=env | {"FAULTY": str(faulty)})
        reached = (calls / str(faulty)).exists()
        calls.rename(root / f"calls-{faulty}")
        if not reached:
            assert faulty > 2
            return
        yield result


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("job", ["range", "staged", "unpushed", "pre-push", "pre-commit"])
def test_a_leak_never_passes(repo, job, fault):
    base = repo.commit({"a.txt": "text\n"})
    remote = repo.add_remote()
    repo.git("push", "-q", "origin", "main")
    repo.stage(LEAK)
    tip = base if job in ("staged", "pre-commit") else repo.commit()
    args = {
        "range": ("scan", "--range", "HEAD", "--public"),
        "staged": ("scan", "--staged"),
        "unpushed": ("scan",),
        "pre-push": ("hook", "pre-push", "origin", remote.path),
        "pre-commit": ("hook", "pre-commit"),
    }[job]
    for result in outcomes(repo, fault, *args, stdin=f"refs/heads/main {tip} refs/heads/main {base}\n"):
        assert result.returncode in (1, 2), result.output


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("line", ["git push", "git push origin HEAD", "git rebase topic", "git wipe"])
def test_a_gated_command_is_never_allowed(repo, line, fault):
    repo.commit()
    repo.add_remote()
    repo.git("push", "-q", "-u", "origin", "main")
    repo.git("config", "alias.wipe", "reset --hard")
    repo.gate("install", check=True)
    for result in outcomes(repo, fault, "check", line):
        assert not result.stdout.startswith("allow"), result.output
