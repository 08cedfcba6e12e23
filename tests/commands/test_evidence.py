"""Verdicts that depend on the repository, on the disk or on what would be published."""

import itertools
import json
import os
import shlex
import time

import pytest

from support.fakes import github_token


def test_routine_needs_the_hook_of_the_repository_acted_on(live, decide):
    other = live.sandbox.repo("other")
    other.commit()
    assert decide("git commit -m x && git push").verdict == "allow"
    assert decide("git -C ../other commit -m x")[:2] == ("defer", "hook-not-live")
    assert decide("cd ../other && git push origin x")[:2] == ("ask", "push-unscanned")
    assert decide("(cd ../other && git status); git push").verdict == "allow"
    (live.path / ".git/hooks/pre-push").chmod(0o644)
    live.git("config", "hook.gate-pre-push.enabled", "false")
    assert decide("git push")[:2] == ("ask", "push-unscanned")


@pytest.mark.parametrize(
    "line",
    [
        "(true); echo | cat | cat && cd ../trunk || exit; git push",
        "(true); echo | cat | cat\ntrue && cd ../trunk && git push",
        "cd ../trunk && { echo; } >/dev/null | cat; git push",
    ],
)
def test_a_pipeline_ends_where_the_shell_ends_it(live, decide, line):
    live.git("worktree", "add", "-q", "../trunk", "main")
    assert decide(line)[:2] == ("ask", "push-protected")
    assert decide(line.replace("../trunk", "src")).verdict in ("allow", "defer")


def test_each_worktree_has_its_own_branch(live, decide):
    live.git("worktree", "add", "-q", "../trunk", "main")
    assert decide("git -C ../trunk push").rule == "push-protected"
    assert decide("git -C ../trunk switch -c y && git push").verdict == "allow"
    assert decide("git switch -c y && git -C ../trunk push").rule == "push-protected"


@pytest.mark.parametrize(
    "setting",
    ["push.default=upstream", "push.default=current", "remote.origin.push=refs/heads/feature/x:refs/heads/main"],
)
def test_the_destination_agrees_with_git(live, decide, setting):
    live.git("branch", "-q", "-u", "origin/main")
    live.commit({"a": "a"})
    live.git("config", *setting.split("="))
    for refspec in ("", "feature/x", "HEAD", "@", "heads/feature/x", "HEAD:heads/main", "@:main", "main:other"):
        line = f"git push origin {refspec}"
        real = live.git(*shlex.split(line)[1:], "--dry-run", "--porcelain", "--no-verify")
        assert decide(line).rule == ("push-protected" if ":refs/heads/main\t" in real else "git-push"), line


def test_stored_aliases(live, decide):
    aliases = {
        "st": "status -s",
        "undo": "reset --hard",
        "u": "undo",
        "up": "!git push",
        "status": "clean -f",
        "o": "o",
    }
    for name, value in aliases.items():
        live.git("config", f"alias.{name}", value)
    expected = {"st": "git-read", "U HEAD~": "reset-hard", "up -f": "push-force", "status": "git-read"}
    assert {line: decide(f"git {line}").rule for line in expected} == expected
    assert decide("git o").verdict == "ask"


def test_gh_aliases(live, decide):
    (path := live.sandbox.home / ".config/gh/config.yml").parent.mkdir(parents=True)
    path.write_text("aliases:\n  land: pr merge $1\n  wipe: '!git clean -f'\n  p: pr\n")
    assert [decide(f"gh {it}").rule for it in ("land 1", "wipe", "p close 1")] == ["gh-write", "clean", "gh-write"]


def test_deletes_follow_the_repository_and_links(live, decide):
    live.commit({"build/script.sh": "tracked\n"})
    live.write({"notes/draft.md": "untracked\n"})
    (live.path / "link").symlink_to(live.sandbox.home)
    expected = {"generated": "defer", "link": "defer", "build": "ask", "notes": "ask", "../x": "ask", "link/": "deny"}
    assert {target: decide(f"rm -rf {target}").verdict for target in expected} == expected


def test_a_link_to_a_credential_file(live, decide):
    (live.path / "notes.txt").symlink_to(live.sandbox.home / ".aws/credentials")
    assert decide("cat notes.txt").rule == "credential-file"


@pytest.mark.parametrize(
    "line",
    [
        "gh pr create -t x -b 'see TOKEN'",
        "gh issue comment 1 -F - <<EOF\nTOKEN\nEOF",
        "gh pr comment 1 --body-file body.md",
        'gh pr comment 1 -b "$(cat body.md)"',
        "cat body.md | gh gist create",
        "echo TOKEN > new.md && gh pr create -t x -F new.md",
        "gh release create v1 --notes TOKEN",
        "gh api repos/a/b/issues -F body=@body.md",
    ],
)
def test_gh_text_is_scanned_and_never_repeated(live, line):
    live.write({"body.md": f"token {github_token()}\n"})
    result = live.gate("check", "true && " + line.replace("TOKEN", github_token()))
    assert result.stdout.startswith("deny (gh-leak)") and github_token() not in result.output


def test_a_blocked_term_is_neither_published_nor_repeated(live, check):
    live.gate("terms", "add", "Quillfeather", check=True)
    assert check("gh pr create -t 'For quillfeather' -b x")["said"] == "deny gh-leak"
    report = check("git push origin release/quillfeather")
    assert report["said"] == "ask push-protected" and "quillfeather" not in report["output"]


HUGE = {
    "long": lambda: "git status; echo " + "a" * (1 << 20),
    "nested": lambda: "git status " + "$(" * 5000 + ")" * 5000,
    "subshells": lambda: "( " * 5000 + "git status" + " )" * 5000,
    "chain": lambda: " && ".join(itertools.repeat("git status", 10_000)),
    "doubling": lambda: "a=aa; " + "a=$a$a; " * 60 + "git status",
    "braces": lambda: "git status " + "{a,b}" * 40,
    "recursion": lambda: "f() { f | f; }; f; git status",
    "eval": lambda: "eval " * 3000 + "git status",
    "quotes": lambda: "git status " + "''" * 100_000,
}


@pytest.mark.parametrize("kind", HUGE)
def test_a_huge_line_is_stopped_within_a_second(decide, kind):
    line, start = HUGE[kind](), time.process_time()
    assert decide(line).rule == "too-complex"
    assert time.process_time() - start < 1


def test_a_megabyte_is_answered_and_logged_within_a_second(live):
    def call(line):
        payload = {"tool_name": "Bash", "permission_mode": "default", "tool_input": {"command": line}}
        return live.gate("hook", "claude", stdin=json.dumps(payload), check=True).stdout

    line = f"git status {github_token()} " + "a b " * (1 << 18)
    call(line[:100])  # This compiles the patterns.
    start = sum(os.times()[2:4])
    assert "too-complex" in call(line)
    assert sum(os.times()[2:4]) - start < 1
    log = live.gate("log", "--format", "json", check=True).stdout
    assert f"({len(line):,} characters)" in log and github_token() not in log


def test_branch_switches_do_not_multiply(decide):
    line, start = "".join(f"git branch -m a{n} b{n}; " for n in range(60)), time.process_time()
    assert decide(line + "git push origin main").rule == "push-protected"
    assert time.process_time() - start < 2


def test_an_unrelated_line_runs_no_git(live):
    result = live.gate(
        "check", "ls -la && make test", env={"PATH": os.path.dirname(live.sandbox.env["PATH"].split(":")[0]) + "/bin"}
    )
    assert result.returncode == 0, result.output
