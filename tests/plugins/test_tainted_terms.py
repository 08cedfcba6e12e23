"""The tainted-terms plugin, and `gate taint`."""

import json

import pytest

from gate.plugins.tainted_terms.tokens import extract
from support.fakes import github_token, noise, pem

TERM = "zephyr_ledger"
REVIEWER = """
from gate.hookspecs import Finding, hookimpl

@hookimpl
def review_diff(diff):
    for hint in diff.hints:
        yield Finding("seen", f"A hint of {len(hint.value)} letters.", hint.path, hint.line, commit=hint.commit)
"""


def listed(place):
    return [line.split()[0] for line in place.gate("taint", "list", check=True).stdout.splitlines()]


def test_identifiers_are_extracted_and_common_words_are_not():
    kept = [TERM, "QuellmoorSync", "orion-billing-eu", "HARROW-4821", "shard0042x", "müller_konto", "db.quellmoor.io"]
    common = "getUserName user_id JavaScript well-known follow-up README utf-8 SHA-256 2024-01-02 github.com elephant"
    assert sorted(extract(f"Please see {', '.join(kept)} and {common} {noise(40)}.\nThanks\n")) == sorted(kept)
    assert extract("Quellmoor") == ["Quellmoor"]


def test_add_list_and_clear(sandbox):
    (sandbox.root / "notes.txt").write_bytes("see orion_feed\r\n".encode("utf-16"))
    added = sandbox.gate("taint", "add", "notes.txt", "the QuellmoorSync job", "-", stdin=f"in {TERM}", check=True)
    assert added.output == "Added 3. Tainted terms: 3.\n"
    assert "Added 0" in sandbox.gate("taint", "add", stdin=TERM.upper()).stdout
    assert listed(sandbox) == ["QuellmoorSync", "orion_feed", TERM]
    assert (sandbox.home / ".local/state/gate/taint.json").stat().st_mode & 0o077 == 0
    sandbox.gate("taint", "clear", "ORION_FEED", check=True)
    assert listed(sandbox) == ["QuellmoorSync", TERM]
    sandbox.gate("taint", "clear", check=True)
    assert listed(sandbox) == []


def test_secrets_are_not_stored(sandbox):
    text = f"{TERM}\n{github_token()}\n{pem('RSA PRIVATE KEY')}postgres://app:{'Xq7_' + noise(9)}@db/x\norion_feed"
    sandbox.gate("taint", "add", stdin=text, check=True)
    assert listed(sandbox) == ["orion_feed", TERM]


@pytest.mark.parametrize(
    ("args", "stdin", "cause"),
    [
        (["add"], "", "no text"),
        (["add", TERM, "missing.txt"], "", "argument 2 cannot be read"),
        (["add", "."], "", "directory"),
        (["add"], b"\x89PNG\r\n\0\0", "not text"),
        (["add"], "a" * (5 << 20), "over 4 MiB"),
        (["clear", TERM], "", "not a tainted term"),
        ([TERM], "", "usage"),
    ],
    ids=range(7),
)
def test_bad_input_is_refused(sandbox, args, stdin, cause):
    result = sandbox.gate("taint", *args, stdin=stdin)
    assert (result.returncode, cause in result.stderr, TERM in result.output) == (2, True, False)
    assert listed(sandbox) == []


def test_terms_expire(sandbox):
    sandbox.gate("taint", "add", TERM, "orion_feed", check=True)
    path = sandbox.home / ".local/state/gate/taint.json"
    document = json.loads(path.read_text())
    document["terms"][TERM] -= 31 * 86_400
    document["terms"]["orion_feed"] -= 29 * 86_400
    path.write_text(json.dumps(document))
    assert listed(sandbox) == ["orion_feed"]


def test_hints_block_nothing_and_one_line_says_where_they_are(repo):
    repo.gate("taint", "add", TERM, check=True)
    repo.commit({"a.py": "\nZephyrLedger()\n", f"{TERM}.txt": "x"})
    result = repo.gate("scan", "--range", "HEAD", "--public")
    assert result.returncode == 0
    assert result.stderr.count("no model reviewed the hints at") == 1
    assert "a.py:2" in result.stderr
    assert "zephyr" not in result.output.lower()
    assert "hints" not in repo.gate("scan", "--range", "HEAD", "--private").output


def test_hints_reach_a_reviewer(repo, sandbox):
    sandbox.install_plugin("reviewer", REVIEWER)
    repo.gate("taint", "add", TERM, check=True)
    commit = repo.commit({"a.py": f"\n{TERM}\n"})
    report = repo.scan("--range", "HEAD", "--public")
    [finding] = report["findings"]
    assert (finding["commit"], finding["path"], finding["line"]) == (commit, "a.py", 2)
    assert finding["message"] == f"A hint of {len(TERM)} letters."
    assert "no model" not in report["output"]


@pytest.mark.parametrize(("visibility", "left"), [("public", ["orion_feed"]), ("private", ["orion_feed", TERM])])
def test_a_term_clears_once_a_public_default_branch_has_it(repo, visibility, left):
    repo.gate("visibility", "set", repo.add_remote().path, visibility, check=True)
    repo.gate("taint", "add", TERM, "orion_feed", check=True)
    repo.commit({"a": TERM})
    repo.git("push", "-q", "origin", "main")
    repo.commit({"b": "orion_feed"})
    repo.git("push", "-q", "origin", "main:topic")
    repo.commit({"c": f"use {TERM}"})
    assert "hints" not in repo.gate("scan", check=True).output
    assert listed(repo) == left
