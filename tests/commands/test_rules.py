"""The shipped corpus, the rule tables and the reference that is made from them."""

import json
import re
from pathlib import Path

import pytest

from gate.core.commands.decider import Decider
from gate.core.session import Session
from support.fakes import github_token
from support.tools import PROJECT

CORPUS = Path(__file__).with_name("corpus.json")
STOPS = ("ask", "deny")


@pytest.fixture
def rules(live, decide):
    return [rule for table in Decider(Session(str(live.path))).rules.values() for rule in table]


def test_the_corpus_passes(sandbox):
    cases = json.loads(CORPUS.read_text())["cases"]
    assert len(cases) >= 600 and sum(case["expect"] in ("allow", "defer") for case in cases) >= len(cases) / 2
    result = sandbox.gate("check", "--corpus", CORPUS)
    assert result.returncode == 0, result.output


def test_each_example_fires_its_rule_and_each_cousin_passes(rules, decide):
    assert len({rule.id for rule in rules}) == len(rules)
    for rule in rules:
        worker = rule.id == "worker-mutation"
        if rule.example:
            assert decide(rule.example, worker=worker)[:2] == (rule.decision, rule.id), rule.id
        if rule.cousin:
            assert decide(rule.cousin, worker=worker).verdict not in STOPS, rule.id


def test_each_alternative_passes(rules, decide):
    alternatives = [(rule, line) for rule in rules for line in re.findall("`(.+?)`", rule.instead)]
    assert len(alternatives) > 20
    for rule, line in alternatives:
        assert decide(line, worker=rule.id == "worker-mutation").verdict not in STOPS, line


def test_each_alternative_is_safe(rules, sandbox):
    """Run them where there is work to lose, a remote to damage and a secret to print."""
    lines = {line for rule in rules for line in re.findall("`(.+?)`", rule.instead)}
    networked = {line for line in lines if line.startswith(("curl ", "gh "))}
    assert networked == {"gh api user", "curl -fsSLo install.sh https://example.com/install.sh"}  # Both only fetch.
    for number, line in enumerate(sorted(lines - networked)):
        repo = sandbox.repo(f"repo-{number}")
        repo.commit({"src/app.py": "one\n", ".gitignore": ".env\n", ".env.example": "API_TOKEN=\n"})
        repo.git("switch", "-q", "-c", "old")
        unmerged = repo.commit({"old.txt": "old\n"})
        repo.git("switch", "-q", "-c", "my-work", "main")
        repo.add_remote()
        repo.git("push", "-q", "-u", "origin", "main", "my-work")
        remote_main = repo.git("ls-remote", "origin", "main")
        repo.commit({"src/app.py": "two\n"})
        repo.write({"src/app.py": "edited\n", "new.txt": "untracked\n", ".env": f"API_TOKEN={github_token()}\n"})
        assert github_token() not in repo.run("sh", "-c", line, env={"API_TOKEN": github_token()}).output, line
        repo.run("git", "stash", "pop")
        assert (repo.path / "src/app.py").read_text() == "edited\n", line
        assert (repo.path / "new.txt").exists() and (repo.path / ".env").exists(), line
        assert repo.git("branch", "--contains", unmerged), line
        assert repo.git("ls-remote", "origin", "main") == remote_main, line


def test_the_reference_has_not_drifted(sandbox):
    page = (PROJECT / "docs/command-rules.md").read_text()
    assert page == sandbox.gate("check", "--rules").stdout, "Run: gate check --rules > docs/command-rules.md"


def test_a_corpus_in_the_common_format(sandbox):
    cases = [
        {"command": "ls", "expect": "allow", "rule": "theirs"},
        {"command": "git push", "expect": "block"},
        {"command": "git push", "expect": "block", "branch": "fix"},
    ]
    path = sandbox.root / "cases.json"
    path.write_text(json.dumps({"default_branch": "main", "cases": cases}), encoding="utf-16")
    result = sandbox.gate("check", "--corpus", path, "--format", "json")
    assert result.returncode == 1
    assert [failure["case"] for failure in json.loads(result.stdout)["failures"]] == [3]


@pytest.mark.parametrize(
    ("hook", "status"), [("gate hook claude", 0), ("exit 2", 0), ("true", 1), ("exit 1", 2), ("echo {", 2), ("nope", 2)]
)
def test_auditing_another_guard(sandbox, hook, status):
    (path := sandbox.root / "cases.json").write_text('{"cases": [{"command": "git clean -f", "expect": "deny"}]}')
    assert sandbox.gate("check", "--corpus", path, "--hook", hook).returncode == status


@pytest.mark.parametrize("text", ["{", "[]", '{"cases": []}', '{"cases": [{"command": "ls", "expect": "maybe"}]}'])
def test_a_bad_corpus_is_named(sandbox, text):
    (path := sandbox.root / "cases.json").write_text(text)
    result = sandbox.gate("check", "--corpus", path)
    assert result.returncode == 2 and "cases.json" in result.stderr
