import time

import pytest

from gate.plugins.tracking.log import records
from gate.plugins.tracking.log.credentials import mask_credentials
from gate.plugins.tracking.words import timestamp
from support.events import deliver, event, log_file, logged
from support.fakes import github_token, noise, pem


def stored(sandbox):
    return "".join(path.read_text() for path in log_file(sandbox).parent.rglob("*") if path.is_file())


def write_log(sandbox, rows):
    log_file(sandbox).parent.mkdir(parents=True)
    base = records.BLANK | {"event": "decision", "time": timestamp(time.time())}
    log_file(sandbox).write_bytes(b"".join(records.encode(base | row) for row in rows))


def test_a_decision_is_logged_privately_with_its_outcome(repo, sandbox):
    deliver(
        repo,
        event(repo, "git push", call="a", rule="push", worker=True),
        event(repo, "git status"),
        event(repo, "git push", kind="outcome", call="a", failed=True, text="what it printed"),
        event(repo, "git status", kind="outcome", failed=False),
        event(repo, "git status"),
        event(repo, kind="prompt", text="what was typed"),
    )
    push, status, again = logged(repo)
    assert push.items() >= event(repo, "git push", rule="push", worker=True).items() - {("kind", "decision")}
    assert (push["version"], push["outcome"], status["outcome"], again["outcome"]) == (1, "failed", "ok", "")
    assert log_file(sandbox).stat().st_mode & 0o777 == 0o600
    assert "what" not in stored(sandbox)
    assert "claude worker  one  allow  failed  push" in repo.gate("log").stdout


def test_nothing_confidential_reaches_the_disk(repo, sandbox):
    repo.gate("terms", "add", "Blue Heron", check=True)
    token, key = github_token(), pem("RSA PRIVATE KEY")
    place = str(repo.path / "blue-heron")
    deliver(
        repo,
        event(repo, f"echo {token} BlueHeron", session="blue_heron", directory=place),
        event(repo, f"cat <<E\n{key}E"),
        event(repo, "x" * 8170 + f" {token}"),
        event(repo, tool="Write", paths=[f"{token}.txt"]),
    )
    assert len(logged(repo)) == 4
    assert [record["command"] for record in logged(repo, "--directory", place)] == ["echo [redacted] [redacted]"]
    for text in (token[:12], "heron", *key.splitlines()[1:-1]):
        assert text.lower() not in stored(sandbox).lower()


def test_a_term_that_is_blocked_later_is_not_shown(repo):
    deliver(repo, event(repo, "git switch blue-heron", session="blue-heron"))
    assert logged(repo)
    repo.gate("terms", "add", "Blue Heron", check=True)
    assert "heron" not in repo.gate("log").output + repo.gate("log", "--summary").output


@pytest.mark.parametrize(
    "template",
    [
        "PGPASSWORD={} psql",
        "export DB_PASS='{} too'",
        "tool --api-key {}",
        "tool --password={}",
        "curl -su me:{} example.com",
        "curl -H 'Authorization: Bearer {}' example.com",
        "git clone https://me:{}@example.com/a.git",
        "mysql -u root -p{}",
        "cd app\\nmysql -p{}",
        "docker login -u me -p {}",
    ],
)
def test_a_credential_is_known_by_its_place(template):
    assert noise(6) not in mask_credentials(template.format(noise(6)))


@pytest.mark.parametrize(
    "command",
    ["git push -u origin fix", "git commit -m 'Fix the token parser'", "mkdir -p a", "docker login --password-stdin"],
)
def test_other_arguments_stay(command):
    assert mask_credentials(command) == command


@pytest.mark.parametrize("broken", [".local/state/gate/terms.json", ".config/gate/config.yaml"])
def test_text_that_cannot_be_checked_is_withheld(repo, sandbox, broken):
    repo.gate("terms", "add", "Blue Heron", check=True)
    path = sandbox.home / broken
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("{")
    deliver(repo, event(repo, "echo Blue Heron", verdict="ask"))
    path.unlink()
    assert [(record["verdict"], record["command"]) for record in logged(repo)] == [("ask", records.WITHHELD)]


@pytest.mark.parametrize(("command", "loads"), [("git commit -m 'Fix the parser'", False), ("echo blue heron", True)])
def test_the_matcher_is_loaded_only_where_it_may_find_something(repo, command, loads):
    repo.gate("terms", "add", "Blue Heron", check=True)
    deliver(repo, event(repo, "ls"))
    imports = deliver(repo, event(repo, command, directory="/src/app"), env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert ("hyperscan" in imports) == loads


@pytest.mark.parametrize("kept", [5, 60, -3])
def test_a_torn_line_hurts_no_other(repo, sandbox, kept):
    write_log(sandbox, [{"command": "first"}])
    line = log_file(sandbox).read_bytes()
    log_file(sandbox).write_bytes(line + b"\0\xff\n[]\n" + line[:kept])
    deliver(repo, event(repo, "second"))
    assert [record["command"] for record in logged(repo)] == ["first", "second"]
    assert logged(repo, "--summary")[0]["total"] == 2


def test_a_newer_record_is_not_misread(repo, sandbox):
    write_log(sandbox, [{"version": 2}])
    for args in ((), ("--summary",)):
        result = repo.gate("log", *args)
        assert result.returncode == 2 and "Upgrade gate" in result.stderr


def test_filters_and_summaries_agree_across_blocks(repo, sandbox):
    now = time.time()
    rows = [
        {
            "time": timestamp(now - (9000 - n) * 60 + 30),
            "agent": ("claude", "pi")[n % 2],
            "session": f"s{n // 1000}-é",
            "directory": ("/a", "/a/b", "/ab")[n % 3],
            "verdict": ("allow", "ask", "deny", "allow", "defer")[n % 5],
            "rule": f"rule-{n % 11}",
            "command": f'echo {n} "deny" "pi", "call":',
        }
        for n in range(9000)
    ]
    write_log(sandbox, rows)
    for args, wanted in {
        "": lambda n: True,
        "--agent pi --verdict ask --verdict deny": lambda n: n % 2 and n % 5 in (1, 2),
        "--session s3-é --rule rule-1": lambda n: n // 1000 == 3 and n % 11 == 1,
        "--directory /a": lambda n: n % 3 < 2,
        "--since 100h --until 1d": lambda n: 3000 <= n < 9000 - 1440,
    }.items():
        expected = [row["command"] for n, row in enumerate(rows) if wanted(n)]
        assert [record["command"] for record in logged(repo, "-n", "0", *args.split())] == expected
        assert logged(repo, "--summary", *args.split())[0]["total"] == len(expected)
    newest = repo.gate("log", "-n", "1")
    assert "echo 8999" in newest.stdout and "--limit 0" in newest.stderr


def test_commands_stay_text_on_a_terminal(repo):
    deliver(repo, event(repo, "echo \x1b[2J\nforged \udcff"))
    assert repo.gate("log").stdout.endswith("echo \\x1b[2J\\nforged \\udcff\n")


@pytest.mark.parametrize("args", [("--since", "soon"), ("--verdict", "maybe"), ("-n", "-1")])
def test_bad_options_are_named(repo, args):
    result = repo.gate("log", *args)
    assert result.returncode == 2 and "gate log --help" in result.stderr


def test_an_observer_that_fails_is_reported_and_silences_no_other(repo, sandbox):
    sandbox.install_plugin("crash", "from gate.hookspecs import hookimpl\n@hookimpl\ndef observe_agent(): 1 / 0")
    assert "plugin crash failed in observe_agent" in deliver(repo, event(repo, "ls")).stderr
    assert len(logged(repo)) == 1


def test_a_log_that_cannot_be_written_is_reported(repo, sandbox):
    log_file(sandbox).mkdir(parents=True)
    assert "audit.jsonl" in deliver(repo, event(repo, "ls")).stderr
