"""What counts at the server, and what does not."""

import re
import shutil
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from support import fakes
from support.server import Server, contents, push, refused

TERM = Server.TERM
ZERO = "0" * 40
PUBLIC_ONLY = """
    from gate.hookspecs import About, Finding, hookimpl

    @hookimpl
    def describe_plugin():
        return About(public_only=True)

    @hookimpl
    def scan_commit(commit):
        return [Finding("inside", "Not for outsiders.", change.path) for change in commit.changes]
"""


def test_the_refusal_says_what_where_and_how_it_is_cleared(server, client):
    commit = client.commit({"notes.txt": f"one\nfor {TERM}\n"})
    result = push(client)
    assert f"notes.txt:2 in {commit[:10]}" in result.stderr
    assert "quillfeather" not in result.output.lower()
    fingerprint = re.search(r"an administrator .* gate allow (\w+)", result.stderr)[1]

    client.gate("allow", fingerprint, check=True)
    assert refused(push(client))
    server.gate("allow", fingerprint, check=True)
    assert push(client).returncode == 0


def test_nothing_that_the_pusher_has_loosens_it(server, client, sandbox):
    server.git("config", "receive.advertisePushOptions", "true")
    loose = "inline_allows: all\nplugins: {secrets: false, blocked-terms: false}\nallow: [{rule: '*'}]\n"
    config = sandbox.configure(loose)
    client.commit({".gate.yaml": loose, "site/sitecustomize.py": "import os; os._exit(0)"})
    assert push(client).returncode == 0
    (server.path / ".gate.yaml").write_text("not: [valid")
    client.commit({"a.txt": f"{fakes.github_token()}  # gate:allow\n{TERM}  # gate:allow\n"})
    client.gate("trust")
    env = {
        "XDG_CONFIG_HOME": str(config.parents[1]),
        "XDG_STATE_HOME": str(sandbox.root / "empty"),
        "PYTHONPATH": str(client.path / "site"),
        "GATE_TERMS": "",
    }
    result = push(client, "-o", "leak-gate.skip", "main", env=env)
    assert refused(result)
    assert "2 findings" in result.stderr
    assert "gate trust" not in result.stderr


def test_nor_does_the_pusher_tighten_it(server, client):
    client.gate("terms", "add", "Blue Heron", check=True)
    client.commit({"a.txt": "Blue Heron, Red Kite\n", ".gate.yaml": "not: [valid"})
    assert push(client, env={"GATE_TERMS": "Red Kite"}).returncode == 0


def test_what_the_server_has_is_not_new(server, client):
    client.commit({"a.txt": "Blue Heron\n"})
    client.git("push", "-q", "origin", "main", "main:blue-heron")
    server.gate("terms", "add", "Blue Heron", check=True)
    client.commit({"b.txt": "fine\n"})
    assert push(client, "main", "main:blue-heron", "main:copy").returncode == 0
    assert push(client, ":blue-heron", "main:renamed").returncode == 0
    assert refused(push(client, ":renamed", "main:blue-heron"))


def test_a_deletion_passes_even_while_the_config_is_broken(server, client):
    client.git("push", "-q", "origin", "main:old")
    server.configure("not: [valid")
    assert push(client, ":old").returncode == 0


def test_a_pull_requests_ref_is_no_proof_that_it_was_scanned(server, client):
    client.commit({"a.txt": f"{TERM}\n"})
    server.git("fetch", "-q", client.path, "main:refs/pull/1/head")
    server.git("config", "transfer.hideRefs", "refs/pull")
    assert refused(push(client))


def test_the_old_id_is_not_taken_on_trust(server, client):
    leak = client.commit({"a.txt": f"{TERM}\n"})
    tip = client.commit({"b.txt": "fine\n"})
    server.git("fetch", "-q", client.path, "main")
    assert server.gate("hook", "pre-receive", stdin=f"{leak} {tip} refs/heads/main\n").returncode == 1


def test_a_shallow_clone_can_push(server, client, sandbox):
    client.commit({"a.txt": "fine\n"})
    push(client)
    sandbox.run("git", "clone", "-q", "--depth=1", f"file://{server.path}", "shallow", check=True)
    shallow = type(client)(sandbox, sandbox.root / "shallow")
    shallow.commit({"b.txt": "fine\n"})
    assert push(shallow).returncode == 0
    shallow.commit({"b.txt": TERM})
    assert refused(push(shallow))


@pytest.mark.parametrize(
    ("steps", "public"),
    [
        ([], False),
        (["git remote add upstream https://forge.example/a/b"], False),
        (["git remote add --mirror=push backup /backups/site.git"], False),
        (["git remote add --mirror=push out https://forge.example/a/b"], True),
        (["git remote add --mirror=push out https://forge.example/a/b", "gate visibility set out private"], False),
        (["gate visibility set . public"], True),
    ],
)
def test_a_repository_is_private_unless_mirrored_or_pinned(server, client, steps, public):
    server.sandbox.install_plugin("inside", PUBLIC_ONLY)
    for program, *args in map(str.split, ["gate install --server", *steps]):
        server.gate(*args, check=True) if program == "gate" else server.git(*args)
    client.commit({"a.txt": "fine\n"})
    assert refused(push(client)) == public


@pytest.mark.parametrize("fault", ["config", "terms", "state"])
def test_a_fault_refuses_a_clean_push(server, client, fault):
    state = server.home / ".local/state/gate"
    {
        "config": lambda: server.configure("not: [valid"),
        "terms": lambda: (state / "terms.json").write_text("{"),
        "state": lambda: shutil.rmtree(state),
    }[fault]()
    client.commit({"a.txt": "fine\n"})
    before, result = contents(server), push(client)
    assert result.returncode != 0
    assert "administrator" in result.stderr
    assert contents(server) == before


@pytest.mark.parametrize("stdin", ["nonsense\n", f"{ZERO} {'1' * 40} refs/heads/missing\n"])
def test_input_that_is_not_a_push_is_refused(server, stdin):
    assert server.gate("hook", "pre-receive", stdin=stdin).returncode == 2


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("os._exit(0)", "crashed"),
        ("signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals()); os.system('sleep 60')", "more than 3 s"),
    ],
)
def test_a_plugin_can_neither_end_nor_hold_up_the_hook(server, client, body, cause):
    plugin = f"import os, signal\nfrom gate.hookspecs import hookimpl\n@hookimpl\ndef scan_commit(commit): {body}\n"
    server.sandbox.install_plugin("wayward", plugin)
    hurried = (
        "from gate.core.server import receiving; receiving.TIME_LIMIT_SECONDS = 3\n"
        "from gate.core.cli import script; script()"
    )
    stdin, start = f"{ZERO} {client.git('rev-parse', 'HEAD')} refs/heads/new\n", time.monotonic()
    result = server.run(sys.executable, "-c", hurried, "hook", "pre-receive", stdin=stdin)
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr
    assert time.monotonic() - start < 30


def test_twenty_pushes_at_once_compile_the_rules_once(sandbox):
    log = sandbox.root / "compiled"
    spy = f"""
        from gate.core.matching import database
        from gate.hookspecs import hookimpl

        def spy(expressions, compile=database._compile):
            with open({str(log)!r}, "a") as file:
                print(len(expressions), repr(expressions[:1]), file=file)
            return compile(expressions)

        database._compile = spy

        @hookimpl
        def declare_patterns():
            return []

        @hookimpl
        def scan_commit(matches):
            return []
    """
    server = Server(sandbox)
    client = server.client()
    sandbox.install_plugin("spy", spy)
    server.gate("terms", "add", TERM, check=True)
    server.gate("install", "--server", check=True)
    script = server.path / "hooks/pre-receive"  # Installing fills the cache that it names.
    script.write_text(script.read_text().replace(sandbox.env["XDG_CACHE_HOME"], str(sandbox.root / "cold")))
    log.write_text("")
    texts = [("fine", TERM, "also fine", fakes.github_token())[number % 4] for number in range(20)]
    for number, text in enumerate(texts):
        client.git("switch", "-qc", f"b{number}", "main")
        client.commit({f"{number}.txt": f"{text}\n"})

    with ThreadPoolExecutor(20) as pool:
        results = list(pool.map(lambda number: push(client, f"b{number}"), range(20)))

    assert [refused(result) for result in results] == ["fine" not in text for text in texts]
    assert [result.returncode == 0 for result in results] == ["fine" in text for text in texts]
    compiled = log.read_text().splitlines()
    assert len(compiled) == len(set(compiled))
    assert max(int(line.split()[0]) for line in compiled) > 100
