import json

import pytest

from support.fakes import github_token, noise
from support.transcripts import claude, codex, pi, save

ESCALATED = {"sandbox_permissions": "require_escalated"}


@pytest.fixture
def replay(repo, sandbox):
    repo.commit({"a.txt": "a\n"})

    def run(*transcripts, args=(), status=0):
        paths = [save(sandbox.root / f"{number}.jsonl", records) for number, records in enumerate(transcripts)]
        result = sandbox.gate("replay", "--json", *paths, *args)
        assert result.returncode == status, result.output
        return json.loads(result.stdout)

    return run


def prompts(report):
    return report["prompts_before"], report["prompts_after"]


def stops(report):
    return [(each["verdict"], each["command"]) for each in report["stopped"]]


def test_each_agents_transcripts_are_found_and_nothing_is_run(repo, sandbox):
    home, commands = sandbox.home, ["git status", "git add -A && git commit -m Fix", "touch ran", "git reset --hard"]
    save(home / ".claude/projects/-app/one.jsonl", claude(repo.path, commands))
    save(home / ".claude/projects/-app/one/subagents/a.jsonl", claude(repo.path, ["git add ."], isSidechain=True))
    save(home / "elsewhere/sessions/2026/03/01/rollout-a.jsonl.zst", codex(repo.path, commands, arguments=ESCALATED))
    save(home / "elsewhere/archived_sessions/rollout-b.jsonl", codex(repo.path, ["ls"], id="codex-2"))
    save(home / ".pi/agent/sessions/--app--/one.jsonl", pi(repo.path, commands))
    env = {"CODEX_HOME": str(home / "elsewhere")}
    report = json.loads(sandbox.gate("replay", "--json", env=env, check=True).stdout)
    assert (report["agents"], report["sessions"]) == ({"claude": 5, "codex": 5, "pi": 4}, 4)
    assert prompts(report) == (4 + 4 + 0, 2 + 1 + 1)
    assert sorted((each["agent"], each["verdict"], each["command"]) for each in report["stopped"]) == [
        ("claude", "ask", "git reset --hard"),
        ("claude", "deny", "git add ."),
        ("codex", "deny", "git reset --hard"),
        ("pi", "ask", "git reset --hard"),
    ]
    routine = {"rule": "git-routine", "verdict": "allow", "commands": 3, "prompts_before": 2, "prompts_after": 0}
    assert routine in report["rules"]
    text = sandbox.gate("replay", "--agent", "pi", check=True).stdout
    assert "Prompts before: 0\nPrompts after:  1\n" in text and text.endswith("git reset --hard\n")
    assert not (repo.path / "ran").exists() and not (home / ".local").exists()


@pytest.mark.parametrize("gone", [False, True])
def test_a_push_is_judged_on_the_branch_of_its_time(replay, repo, gone):
    place = repo.path / "removed-worktree" if gone else repo.path
    assert stops(replay(claude(place, ["git push", "git push -u origin HEAD", "rm -rf dist"]))) == []
    assert stops(replay(claude(place, ["git push"], gitBranch="main"))) == [("ask", "git push")]
    commands = ["git checkout -b fix", "git push origin HEAD", "git switch main", "git push"]
    assert stops(replay(codex(place, commands, git={"branch": "main"}))) == [("deny", "git push")]


def test_another_repository_keeps_its_own_branch_and_config(replay, repo, sandbox):
    other = sandbox.repo("other")
    other.commit({".gate.yaml": "protected_branches: [fix]\n"})
    other.git("tag", "shipped")
    commands = [f"git -C {other.path} push", f"cd {other.path} && git push origin shipped", "git push origin shipped"]
    assert stops(replay(claude(repo.path, commands))) == [("ask", command) for command in commands[:2]]
    assert stops(replay(claude(other.path, ["git push"]))) == [("ask", "git push")]


def test_what_a_transcript_says_of_a_prompt_outranks_the_estimate(replay, repo):
    def before(command, **options):
        return replay(claude(repo.path, [command], **options))["prompts_before"]

    assert before("ls", result={"permissionDecision": {"decision": "accept", "source": "user_temporary"}}) == 1
    assert before("make", result={"permissionDecision": {"decision": "accept", "source": "config"}}) == 0
    assert before("ls", result={"toolDenialKind": "user-rejected"}) == 1
    assert before("make", mode="bypassPermissions") == 0
    assert prompts(replay(codex(repo.path, ["make"], policy="never", arguments=ESCALATED))) == (0, 0)
    assert prompts(replay(codex(repo.path, ["make", "ls", "git add ."], policy="untrusted"))) == (2, 1)


def test_the_persons_own_rules_count(replay, repo, sandbox):
    repo.write({".claude/settings.local.json": '\ufeff{"permissions": {"allow": ["Bash(npm test:*)", "Bash(make)"]}}'})
    quiet = ["npm test", "timeout 9 npm test -- a | tail", "make", "find . -name a"]
    assert prompts(replay(claude(repo.path, quiet))) == (0, 0)
    assert prompts(replay(claude(repo.path, ["npm testing", "make all", "npm test && tox", "ls > a"]))) == (4, 4)
    save(sandbox.home / ".claude/settings.json", [{"permissions": {"ask": ["Bash(git *)"]}}])
    report = replay(claude(repo.path, ["git status"]))
    assert (prompts(report), report["prompts_from_ask_rules"]) == ((1, 1), 1)
    repo.write({".claude/settings.local.json": "{"})
    assert "settings.local.json" in replay(claude(repo.path, ["ls"]), status=2)["errors"][0]


def test_a_resumed_session_is_not_counted_twice(replay, repo):
    first = list(claude(repo.path, ["make", "make"]))
    resumed = [record | {"sessionId": "later"} for record in first] + list(claude(repo.path, ["make"]))
    assert replay(first, resumed)["commands"] == 3


def test_filters(replay, repo, sandbox):
    def commands(*args):
        later = claude(repo.path / "src", ["git clean -f", "ls"], timestamp="2026-05-01T12:00:00+02:00")
        report = replay(pi(sandbox.root, ["git reset --hard"]), later, args=args)
        return report["commands"], [command for _, command in stops(report)]

    assert commands("--since", "2026-04-01") == commands("--directory", "repo") == (2, ["git clean -f"])
    assert commands("--until", "2026-04-01") == commands("--agent", "pi") == (1, ["git reset --hard"])
    assert commands("-n", "1") == (3, ["git clean -f"])


def test_nothing_confidential_is_printed(repo, sandbox):
    repo.gate("terms", "add", "Blue Heron", check=True)
    token, password = github_token(), noise(7)
    commands = [
        f"git push -f https://{token}@example.com/a.git blue-heron",
        f"PGPASSWORD={password} git reset --hard \x1b[2J",
        f"git reset --hard {'x' * 90} {token}",
    ]
    path = save(sandbox.root / "blue-heron.jsonl", claude(repo.path / "BlueHeron", commands, sessionId="blue_heron"))
    (sandbox.root / f"{token}.jsonl.zst").write_text("not compressed")
    for style in ("text", "json"):
        output = sandbox.gate("replay", path.parent, "--format", style).output
        assert output.count("[redacted]") >= 5
        assert not any(text in output.lower() for text in (token[:10].lower(), password.lower(), "heron", "\x1b"))


def test_what_cannot_be_read_is_named_and_the_rest_is_replayed(repo, sandbox):
    assert "no transcripts in ~/.claude/projects" in sandbox.gate("replay").stderr
    assert "no file or directory nowhere" in sandbox.gate("replay", "nowhere").stderr
    assert "is not a transcript" in sandbox.gate("replay", sandbox.home / ".gitconfig").stderr
    whole = save(sandbox.root / "past/whole.jsonl", pi(repo.path, ["ls", None]))
    whole.write_bytes(whole.read_bytes() + b'{"type": "mess')
    cut = save(sandbox.root / "past/cut.jsonl.zst", codex(repo.path, ["ls"]))
    cut.write_bytes(cut.read_bytes()[:40])
    result = sandbox.gate("replay", "past")
    assert result.returncode == 2 and result.stdout.startswith("Replayed 1 command ")
    assert all(text in result.stderr for text in ("cut.jsonl.zst could not be read", "1 damaged line", "1 shell call"))


def test_work_that_is_shared_between_processes_adds_up(replay, repo):
    sessions = [[*(f"git commit -m {n}-{each}" for each in range(60)), f"git branch -D b{n}"] for n in range(20)]
    report = replay(*(claude(repo.path, commands) for commands in sessions))
    assert prompts(report) == (1220, 20)
    assert sorted(stops(report)) == sorted(("ask", commands[-1]) for commands in sessions)
