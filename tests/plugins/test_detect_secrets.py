"""`detect-secrets`, with baselines that the library itself has made."""

import json

import pytest

from support import fakes

ONLY = ("--range", "HEAD", "--only", "detect-secrets")
WORD = fakes.noise(12)
SETTING = f'password = "{WORD}"\n'


def places(repo, *args):
    return sorted((each["path"] or each["where"], each["line"]) for each in repo.findings(*(args or ONLY)))


def make_baseline(repo, *options):
    return json.loads(repo.run("detect-secrets", "scan", "--no-verify", *options, check=True).stdout)


def test_it_is_off_until_enabled(repo):
    repo.commit({"a.py": f'digest = "{fakes.noise(44, "0123456789abcdef")}"\n'})
    assert repo.findings() == []
    repo.gate("plugins", "enable", "detect-secrets", check=True)
    assert [(each["plugin"], each["rule"]) for each in repo.findings()] == [
        ("detect-secrets", "hex-high-entropy-string")
    ]


def test_it_finds_what_the_library_finds_and_more(repo):
    repo.commit(
        {
            "a.py": f"import os\n{SETTING}",
            "b.yaml": f"db:\n  host: x\n  blob: {fakes.noise(60)}\n",
            "c.ini": f"[db]\n\nblob = {fakes.noise(60)}\n",
            "d.env": f"A=1\nBLOB={fakes.noise(60)}\n",
            "harmless.py": 'password = os.environ["PASSWORD"]\nsecret = "${SECRET}"\n',
        }
    )
    results = make_baseline(repo)["results"]
    expected = sorted((path, entry["line_number"]) for path, entries in results.items() for entry in entries)
    assert places(repo) == expected and len(expected) == 4
    more = {
        "e.py": SETTING.encode("utf-16"),
        "f.zip": fakes.zip_of({"a.py": SETTING}),
        "g.js": "a=1;" * 20_000 + SETTING,
    }
    repo.commit(more, f"Use {fakes.github_token()}")
    assert places(repo) == [*expected, ("e.py", 1), ("f.zip", 1), ("g.js", 1), ("message", 1)]
    assert WORD not in repo.scan(*ONLY)["output"]


def test_only_new_lines_count(repo):
    config = f"a: {{b: one, c: two, d: three}}\nblob: {fakes.noise(60)}\n"
    repo.commit({"a.py": SETTING, "b.yaml": config, "key.txt": fakes.pem("RSA PRIVATE KEY")})
    repo.commit(
        {
            "a.py": f"import os\n{SETTING}",
            "b.yaml": f"{config}e: four\nf: five\nnew: {fakes.noise(61)}\n",
            "key.txt": fakes.pem("RSA PRIVATE KEY", 1),
        }
    )
    assert places(repo, "--range", "HEAD~..", "--only", "detect-secrets") == [("b.yaml", 5), ("key.txt", 1)]


def test_nested_yaml_aliases_take_no_time(repo):
    levels = "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(50))
    repo.commit({"a.yaml": f"a0: &a0\n  blob: {fakes.noise(60)}\n{levels}b:\n  <<: *a0\n"})
    assert places(repo) == [("a.yaml", 2)]


def test_secrets_of_one_kind_have_their_own_fingerprints(repo):
    repo.commit({f"{n}.txt": f"{fakes.github_token(n)}\n{fakes.pem('RSA PRIVATE KEY', n)}" for n in range(2)})
    assert len({finding["fingerprint"] for finding in repo.findings(*ONLY)}) == 4


def test_a_baseline_and_comments_count_only_when_trusted(repo):
    commented = SETTING.replace("\n", "  # pragma: allowlist secret\n")
    repo.commit({"known.py": SETTING, "real.py": SETTING, "skipped/a.py": SETTING, "commented.py": commented})
    baseline = make_baseline(repo, "--exclude-files", "^skipped/")
    baseline["results"]["real.py"][0]["is_secret"] = True
    repo.commit({".secrets.baseline": json.dumps(baseline, indent=2).encode("utf-8-sig"), "new.py": SETTING})
    assert [path for path, _ in places(repo)] == ["commented.py", "known.py", "new.py", "real.py", "skipped/a.py"]
    assert "not trusted" in repo.scan(*ONLY)["output"]
    repo.gate("trust", check=True)
    assert [path for path, _ in places(repo)] == ["new.py", "real.py"]


@pytest.mark.parametrize("version", ["1.5.0", "0.14.3"])
def test_a_baseline_runs_no_code_and_nothing_goes_online(sandbox, repo, version):
    # This stands before the network: any attempt to use it ends the process.
    sandbox.install_plugin(
        "offline",
        """
        import os, sys
        from gate.hookspecs import hookimpl

        sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and os._exit(9))

        @hookimpl
        def scan_commit():
            pass
        """,
    )
    baseline = {
        "version": version,
        "custom_plugin_paths": ["own.py"],
        "plugins_used": [{"name": "Own", "path": "file://own.py"}, {"name": "StripeDetector"}],
        "filters_used": [
            {"path": "file://own.py::skip"},
            {"path": "own.skip"},
            {"path": "detect_secrets.filters.common.is_ignored_due_to_verification_policies", "min_level": 2},
        ],
        "results": {},
    }
    files = {"own.py": "open('ran', 'w')\n", "a.py": f"# sk_live_{fakes.noise(24)}\n"}
    repo.commit(files | {".secrets.baseline": json.dumps(baseline)})
    report = repo.scan(*ONLY, "--only", "offline", "--config-ref", "HEAD")
    assert [finding["rule"] for finding in report["findings"]] == ["stripe-access-key"]
    assert "gate loads no file" in report["output"] and not (repo.path / "ran").exists()


@pytest.mark.parametrize(
    ("baseline", "cause"),
    [
        ("{", "not valid JSON"),
        ("[]", "not in the format"),
        (
            '{"version": "1.5.0", "filters_used":'
            ' [{"path": "detect_secrets.filters.regex.should_exclude_line", "pattern": ["("]}]}',
            "regular expression",
        ),
    ],
)
def test_a_broken_baseline_blocks(repo, baseline, cause):
    repo.commit({".secrets.baseline": baseline})
    report = repo.scan(*ONLY, "--config-ref", "HEAD")
    assert report["status"] == 2 and cause in report["errors"][0]


def test_an_accepted_token_does_not_clear_another_with_the_same_prefix(repo):
    repo.commit({"a.txt": f"{fakes.github_token()}\n"})
    repo.commit({".secrets.baseline": json.dumps(make_baseline(repo))})
    repo.gate("trust", check=True)
    assert places(repo) == []
    repo.commit({"a.txt": f"{fakes.github_token()}\n{fakes.github_token(1)}\n"})
    assert [finding["line"] for finding in repo.findings(*ONLY)] == [2]
