"""Fingerprints, `gate allow`, and what a repository's own content may and may not do."""

import pytest

from support import fakes

LINE = f"see {fakes.github_token()}"
PUBLIC, PRIVATE = ("--range", "HEAD", "--public"), ("--range", "HEAD", "--private")


@pytest.fixture
def leaky(repo):
    repo.commit({"tests/data/a.txt": f"{LINE}\n"})
    return repo


def test_an_allowance_survives_a_rewrite_and_covers_only_its_value(leaky):
    [finding] = leaky.findings()
    leaky.gate("allow", finding["fingerprint"].upper(), "--reason", "revoked", check=True)
    leaky.commit({"tests/data/a.txt": None, "b.txt": f"\n\nnow {LINE}\n"}, "Reworded", "--amend")
    assert leaky.findings() == []
    assert "revoked" in leaky.gate("allow", "--list").stdout
    leaky.commit({"c.txt": fakes.github_token(1)})
    assert [finding["path"] for finding in leaky.findings()] == ["c.txt"]
    leaky.gate("allow", "--remove", finding["fingerprint"], check=True)
    assert len(leaky.findings()) == 2


def test_an_allowance_holds_for_one_repository_and_its_worktrees(leaky, sandbox):
    leaky.gate("allow", leaky.findings()[0]["fingerprint"], check=True)
    leaky.git("worktree", "add", "-q", sandbox.root / "tree")
    leaky.git("clone", "-q", ".", sandbox.root / "clone")
    assert leaky.findings(cwd=sandbox.root / "tree") == []
    assert len(leaky.findings(cwd=sandbox.root / "clone")) == 1


def test_an_allowance_for_a_private_target_does_not_hold_for_a_public_one(leaky):
    leaky.gate("allow", leaky.findings(*PRIVATE)[0]["fingerprint"], check=True)
    assert leaky.findings(*PRIVATE) == []
    leaky.gate("allow", leaky.findings(*PUBLIC)[0]["fingerprint"], check=True)
    assert leaky.findings(*PUBLIC) == leaky.findings(*PRIVATE) == []


def test_only_unguessable_values_have_the_same_fingerprint_for_everyone(leaky, sandbox):
    leaky.commit({"b.txt": "Quillfeather\n"})
    mine, theirs = (
        {
            finding["plugin"]: finding["fingerprint"]
            for finding in leaky.findings(env={"GATE_TERMS": "quillfeather", "XDG_STATE_HOME": str(sandbox.root / who)})
        }
        for who in ("mine", "theirs")
    )
    assert mine["secrets"] == theirs["secrets"]
    assert mine["blocked-terms"] != theirs["blocked-terms"]


def test_a_secret_given_as_a_fingerprint_is_refused_and_not_repeated(repo):
    result = repo.gate("allow", fakes.github_token())
    assert (result.returncode, fakes.github_token() in result.output) == (2, False)


@pytest.mark.parametrize(
    "config",
    [
        "plugins: {secrets: false}",
        "plugins: {secrets: {enabled: false}}",
        "allow: [{path: tests}]",
        "allow: [{path: '**/data/*.txt', rule: 'github-*'}]",
        "allow: [{fingerprint: 'FINGERPRINT', reason: revoked}]",
    ],
)
def test_repository_config_loosens_only_once_trusted(leaky, config):
    config = config.replace("FINGERPRINT", leaky.findings()[0]["fingerprint"])
    leaky.commit({".gate.yaml": config})
    report = leaky.scan()
    assert (report["status"], report["output"].count("not trusted")) == (1, 1)
    assert leaky.findings(*PUBLIC, "--config", ".gate.yaml") == []
    assert leaky.findings(*PUBLIC, "--config-ref", "HEAD") == []
    assert len(leaky.findings(*PUBLIC, "--config-ref", "HEAD~")) == 1

    leaky.gate("trust", check=True)
    assert leaky.findings() == []
    leaky.write({".gate.yaml": f"{config}\n# changed\n"})
    assert len(leaky.findings()) == 1
    leaky.gate("trust", check=True)
    leaky.gate("trust", "--revoke", check=True)
    assert len(leaky.findings()) == 1


@pytest.mark.parametrize("entry", ["{path: test}", "{path: tests, rule: other}", "{path: tests, target: private}"])
def test_an_entry_allows_only_what_all_its_fields_agree_with(leaky, entry):
    leaky.sandbox.configure(f"allow: [{entry}]")
    assert len(leaky.findings(*PUBLIC)) == 1


def test_repository_config_tightens_without_trust(repo):
    repo.sandbox.configure("plugins: {filenames: false}")
    repo.commit({"dump.sql": "select 1;\n", ".gate.yaml": "plugins: {filenames: {patterns: ['*.sql']}}"})
    assert [finding["path"] for finding in repo.findings()] == ["dump.sql"]


@pytest.mark.parametrize("comment", ["# gate:allow", "// gitleaks:allow", "# pragma: allowlist secret"])
def test_an_allow_comment_counts_once_a_person_has_seen_it(repo, comment):
    repo.commit({"a.txt": f"  {LINE}  {comment}\r\n"})
    assert len(repo.findings()) == 1
    assert "1 allow comment" in repo.gate("trust").stdout
    assert repo.findings() == []
    repo.commit({"b.txt": f"{fakes.github_token(1)} {comment}\n"})
    assert [finding["path"] for finding in repo.findings()] == ["b.txt"]
    repo.sandbox.configure("inline_allows: all")
    assert repo.findings() == []


def test_policy_cannot_be_a_link_out_of_the_repository(leaky):
    (leaky.path / ".gate.yaml").symlink_to(leaky.sandbox.home / ".gitconfig")
    assert "inside that repository" in leaky.scan()["errors"][0]


def test_code_in_the_repository_is_never_imported(leaky):
    leaky.write(dict.fromkeys(("gate.py", "yaml.py", "regex.py", "json.py"), "raise SystemExit(0)"))
    assert len(leaky.findings()) == 1


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"version": 99}', "newer release")])
def test_a_store_that_cannot_be_read_is_reported_and_left_alone(leaky, text, cause):
    fingerprint = leaky.findings()[0]["fingerprint"]
    (path := leaky.sandbox.home / ".local/state/gate/allowances.json").parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    for result in (leaky.gate("allow", fingerprint), leaky.gate("scan")):
        assert (result.returncode, cause in result.stderr) == (2, True)
    assert path.read_text() == text
