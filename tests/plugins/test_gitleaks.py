"""`gitleaks`, with the real program."""

import json

import pytest

from support import fakes
from support.carriers import CARRIERS, FILLER
from support.tools import need

ONLY = ("--range", "HEAD", "--only", "gitleaks")
TOKEN = fakes.github_token()
DEFAULTS = "[extend]\nuseDefault = true\n"


@pytest.fixture
def program(sandbox):
    """Put the program on PATH, behind a script that counts its runs."""
    script = sandbox.root / "bin/gitleaks"
    script.parent.mkdir()
    script.write_text(f'#!/bin/sh\necho >>"$0.runs"\nexec "{need("gitleaks")}" "$@"\n')
    script.chmod(0o755)
    sandbox.env["PATH"] = f"{script.parent}:{sandbox.env['PATH']}"
    return script


pytestmark = pytest.mark.usefixtures("program")


def places(repo, *args, **options):
    return sorted((finding["path"], finding["line"]) for finding in repo.findings(*(args or ONLY), **options))


def test_it_is_off_until_enabled(repo, program):
    repo.commit({"a.txt": TOKEN})
    assert repo.findings("--range", "HEAD", "--skip", "secrets") == []
    repo.gate("plugins", "enable", "gitleaks", check=True)
    report = repo.scan("--range", "HEAD", "--skip", "secrets")
    assert [(each["plugin"], each["rule"]) for each in report["findings"]] == [("gitleaks", "github-pat")]
    assert TOKEN not in report["output"]


@pytest.mark.parametrize(
    "name",
    [
        *("nul.bin", "picture.svg", "package-lock.json", "node_modules/x/vendored.min.js", "utf-16.txt"),
        *("appended-utf-8.txt", "nested.dat", "merge_resolution", "hidden_from_diff", "commit_message"),
        *("tag_message", "file_name", "author", "branch_name"),
    ],
)
def test_it_sees_what_gate_reads(repo, name):
    repo.commit({"README.md": "# Project\n"})
    plant, where = CARRIERS[name]
    plant(repo, TOKEN)
    assert {finding["where"] for finding in repo.findings("--range", "--all", "--only", "gitleaks")} == {where}


def test_binary_formats_and_long_lines_hide_nothing(repo):
    files = {
        "a.pdf": f"%PDF-1.7 {TOKEN}\n",
        "b.exe": b"MZ\x90\0\3\0" + TOKEN.encode() + b"\0",
        "c.ico": b"\0\0\1\0\xff" + TOKEN.encode() + b"\0",
        **{f"cut-{size}": f"{'.' * size}{TOKEN} {'.' * 50_000}" for size in (79_990, 90_000, 95_990, 124_990)},
    }
    repo.commit(files)
    assert places(repo) == [(name, 1) for name in sorted(files)]


def test_only_new_lines_count(repo):
    repo.commit(
        {"a.txt": f"{FILLER}{TOKEN}\n", "key.txt": fakes.pem("PRIVATE KEY"), "b.txt": f"moves {TOKEN}\nstays\n"}
    )
    repo.commit(
        {
            "a.txt": f"{FILLER}{TOKEN}\nnext door\n{fakes.github_token(1)}\n",
            "key.txt": fakes.pem("PRIVATE KEY", 1),
            "b.txt": "stays\n",
            "c.txt": f"moves {TOKEN}\n",
        }
    )
    assert places(repo, "--range", "HEAD~..", "--only", "gitleaks") == [("a.txt", 403), ("key.txt", 1)]


def test_a_new_key_in_place_of_a_deleted_one_has_not_moved(repo):
    repo.commit({"old.txt": fakes.pem("PRIVATE KEY")})
    repo.commit({"old.txt": None, "new.txt": fakes.pem("PRIVATE KEY", 1)})
    assert places(repo, "--range", "HEAD~..", "--only", "gitleaks") == [("new.txt", 1)]


def test_a_history_takes_few_runs_and_each_finding_keeps_its_commit(repo, program):
    stream = "".join(
        f"commit refs/heads/main\ncommitter T <t@example.com> 0 +0000\ndata <<E\n{number}\nE\n"
        f"M 100644 inline a.txt\ndata <<E\n{fakes.github_token(number) if number % 100 == 7 else number}\nE\n"
        for number in range(400)
    )
    repo.git("fast-import", "--quiet", stdin=stream)
    commits = repo.git("rev-list", "--reverse", "HEAD").split()
    assert {finding["commit"] for finding in repo.findings(*ONLY)} == set(commits[7::100])
    assert len(program.with_suffix(".runs").read_text()) <= 4


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (f"echo {TOKEN} >&2; exit 1", "exit status 1"),
        ("exit 0", "no report"),
        ("echo 'unknown command' >&2; exit 1", "8.19"),
        ("exec sleep 30", "did not finish in 0.5 s"),
    ],
)
def test_a_failure_blocks(sandbox, repo, program, script, cause):
    sandbox.configure(f"plugins: {{gitleaks: {{timeout: {0.5 if 'sleep' in script else 60}}}}}")
    program.write_text(f"#!/bin/sh\n{script}\n")
    repo.commit({"a.txt": "fine\n"})
    report = repo.scan()
    assert report["status"] == 2 and cause in report["errors"][0] and TOKEN not in report["output"]


def test_a_missing_program_blocks(sandbox, repo):
    sandbox.configure(f"plugins: {{gitleaks: {{program: {sandbox.root}/none}}}}")
    repo.commit({"a.txt": "fine\n"})
    report = repo.scan()
    assert report["status"] == 2 and "is not installed" in report["errors"][0]


def test_a_repository_cannot_name_the_program(repo):
    repo.commit({".gate.yaml": "plugins: {gitleaks: {program: ./run}}"})
    assert "only your own config" in repo.gate("trust").stderr


@pytest.mark.parametrize(
    "files",
    [
        {".gitleaks.toml": f"{DEFAULTS}[allowlist]\npaths = ['^tests/[^/]+\\.txt$']\n"},
        {
            ".gitleaks.toml": f"{DEFAULTS}[Allowlist]\nRegexes = ['{TOKEN[:12]}']\n".replace("\n", "\r\n").encode(
                "utf-16"
            )
        },
        {".gitleaksignore": "# known\r\ntests/a.txt:github-pat:2\r\n"},
        {"tests/a.txt": f"first\n{TOKEN} # gitleaks:allow\n"},
        {
            ".gitleaks.toml": "[extend]\npath = './ci/base.toml'\n",
            "ci/base.toml": f"{DEFAULTS}[allowlist]\npaths = ['^tests/']\n",
        },
    ],
    ids=["paths", "regexes", "ignore-file", "comment", "extends"],
)
def test_the_repository_loosens_only_when_trusted(repo, files):
    repo.commit({"tests/a.txt": f"first\n{TOKEN}\n", "src/tests/a.bin": fakes.github_token(1)} | files)
    assert places(repo) == [("src/tests/a.bin", 1), ("tests/a.txt", 2)]
    repo.gate("trust", check=True)
    assert places(repo) == [("src/tests/a.bin", 1)]


def test_a_changed_base_config_is_not_trusted(repo):
    repo.commit({".gitleaks.toml": "[extend]\npath = 'base.toml'\n", "base.toml": DEFAULTS})
    repo.gate("trust", check=True)
    repo.commit({"base.toml": f"{DEFAULTS}[allowlist]\npaths = ['.']\n", "a.txt": TOKEN})
    report = repo.scan(*ONLY)
    assert report["status"] == 2 and "base.toml, which is not trusted" in report["errors"][0]


def test_commits_can_be_allowed_and_rules_added(repo):
    first, second = (repo.commit({f"{seed}.txt": fakes.github_token(seed)}) for seed in (1, 2))
    rules = "[[rules]]\nid = 'ticket'\nregex = 'TCK-\\d+'\npath = '^docs/'\n[[rules]]\nid = 'dump'\npath = '\\.dump$'\n"
    repo.commit(
        {
            ".gitleaks.toml": f"{DEFAULTS}[allowlist]\ncommits = ['{first.upper()}']\n{rules}",
            ".gitleaksignore": f"{second}:2.txt:github-pat:1\n",
            **dict.fromkeys(("docs/a.md", "src/a.md", "db.dump"), "TCK-1\n"),
            "a.zip": fakes.zip_of({"../../../x": FILLER, "n" * 300: FILLER}),
        }
    )
    assert places(repo, *ONLY, "--config-ref", "HEAD") == [("db.dump", None), ("docs/a.md", 1)]


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("[[rules", "not valid TOML"),
        ("rules = 3", "wrong type"),
        ("[[rules]]\nid = 'a'\nregex = '('\n", "refuses its config"),
        ("[extend]\npath = 'base.toml'\n", "not in the repository"),
    ],
)
def test_a_broken_config_blocks(repo, config, cause):
    repo.commit({".gitleaks.toml": config})
    report = repo.scan(*ONLY, "--config-ref", "HEAD")
    assert report["status"] == 2 and cause in report["errors"][0]


def test_variables_cannot_loosen_it_and_nothing_is_left_behind(sandbox, repo):
    lax = "[[rules]]\nid = 'none'\nregex = 'nothing at all'\n"
    (path := sandbox.root / "lax.toml").write_text(lax)
    (temporary := sandbox.root / "tmp").mkdir()
    repo.commit({"a.txt": TOKEN})
    env = {"GITLEAKS_CONFIG": str(path), "GITLEAKS_CONFIG_TOML": lax, "TMPDIR": str(temporary)}
    assert places(repo, env=env) == [("a.txt", 1)]
    assert list(temporary.iterdir()) == []
    sandbox.configure(json.dumps({"plugins": {"gitleaks": {"config": [str(path)]}}}))
    assert places(repo) == []


@pytest.mark.parametrize(
    "text",
    [
        f'token = "{TOKEN}"\n',
        f"# see {TOKEN}\n",
        fakes.pem("RSA PRIVATE KEY").replace("\n", "\r\n"),
        json.dumps({"private_key": fakes.pem("PRIVATE KEY")}),
        f'key = "sk_live_{fakes.noise(40)}"\n',
        f'key = "xoxb-{fakes.noise(12, "123456789")}-{fakes.noise(13, "123456789")}-{fakes.noise(24)}"\n',
        f'key = "AKIA{fakes.noise(16, "ABCDEFGHJKLMNPQRSTUVWXYZ234567")}"\n',
        f'key = "glpat-{fakes.noise(20)}"\n',
        f'headers = {{"api_key": "Bearer {TOKEN}"}}\n',
    ],
    ids=["assigned", "comment", "key", "key-in-json", "stripe", "slack", "aws", "gitlab", "bearer"],
)
def test_three_plugins_report_one_value_once_and_one_allow_clears_it(sandbox, repo, text):
    repo.commit({"settings.py": text})
    for plugin in ("gitleaks", "detect-secrets"):
        assert repo.findings("--range", "HEAD", "--only", plugin)
    (alone,) = repo.findings("--range", "HEAD", "--only", "secrets")
    sandbox.configure("plugins: {gitleaks: true, detect-secrets: true, filenames: false}")
    assert repo.findings() == [alone]
    repo.gate("allow", alone["fingerprint"], check=True)
    assert repo.findings() == []
