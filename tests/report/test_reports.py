import base64
import json
import stat

import jsonschema
import pytest

from support import fakes
from support.tools import need

TOKEN = fakes.github_token()
TERM = "Quillfeather Labs"


def test_the_same_value_is_reported_once_with_its_places_and_the_way_on(repo):
    first = repo.commit({"a.txt": f"{TOKEN}\n"})
    repo.commit({"b.txt": f"\nagain {TOKEN}\n"})
    fingerprint = repo.findings()[0]["fingerprint"]
    text = repo.gate("scan", "--range", "HEAD").stdout
    assert text.count("secrets/github-pat") == 1
    for expected in (f"a.txt:1 in {first[:10]}", "b.txt:2", f"gate allow {fingerprint}", "1 finding in 2 commits"):
        assert expected in text
    assert "\x1b" not in text


def test_the_advice_on_rewriting_can_be_followed(repo):
    repo.commit({"a.txt": f"{TOKEN}\n"})
    repo.commit({"a.txt": "fine\n"})
    command = repo.gate("scan", "--range", "HEAD").stdout.rpartition("git rebase")[2].split()
    repo.git("rebase", *command, env={"GIT_SEQUENCE_EDITOR": "sed -i.bak 2s/pick/fixup/"})
    assert repo.findings() == []


@pytest.mark.parametrize("revisions", ["HEAD", "HEAD..HEAD", "nope"])
def test_sarif_validates_against_its_schema(repo, revisions):
    repo.commit({"dir/a [b] {0}.txt": f"\n{TOKEN}\n", ".env": "A=1\n"}, f"Use {fakes.github_token(1)}")
    report = json.loads(repo.gate("scan", "--range", revisions, "--format", "sarif").stdout)
    jsonschema.validate(report, json.loads(need("sarif-schema").read_text()))
    [run] = report["runs"]
    assert run["invocations"][0]["executionSuccessful"] == (revisions != "nope")
    places = [result["locations"][0]["physicalLocation"] for result in run["results"]]
    expected = {"artifactLocation": {"uri": "dir/a%20%5Bb%5D%20%7B0%7D.txt"}, "region": {"startLine": 2}}
    assert (len(places), expected in places) == ((3, True) if revisions == "HEAD" else (0, False))


@pytest.mark.parametrize("style", ["text", "json", "sarif"])
@pytest.mark.parametrize("options", [(), ("--only", "filenames"), ("--only", "secrets"), ("--only", "blocked-terms")])
def test_no_report_or_file_repeats_a_secret_or_a_term(repo, style, options):
    repo.gate("terms", "add", TERM, check=True)
    encoded = base64.urlsafe_b64encode(f"the {TERM} file".encode()).decode()
    directories = (TOKEN, "quillfeather_labs", "myquillfeatherlabsdata", encoded)
    repo.commit({f"{directory}/.env": "A=1\n" for directory in directories})
    repo.commit({f"{directory}/.env": f"A={fakes.github_token(1)} for {TERM}\n" for directory in directories})

    result = repo.gate("scan", "--range", "HEAD~..HEAD", "--format", style, *options)

    assert result.returncode == 1
    stored = [path for path in repo.sandbox.home.rglob("*") if path.is_file() and path.name != "terms.json"]
    for text in (result.output, *(path.read_text() for path in stored)):
        assert not any(leak.lower() in text.lower() for leak in (TOKEN, fakes.github_token(1), "quillf", encoded))


@pytest.mark.parametrize("config", ["", "nonsense: 1"])
def test_errors_do_not_repeat_them_either(repo, config):
    repo.commit()
    repo.gate("terms", "add", TERM, check=True)
    repo.sandbox.configure(config)
    for args in (["scan", "--range", f"quillfeather-labs/{TOKEN}"], ["scan", f"--{TOKEN}", TERM], [TERM]):
        result = repo.gate(*args)
        assert result.returncode == 2
        assert TOKEN not in result.output and "quillf" not in result.output.lower()


def test_state_and_caches_are_private(repo, sandbox):
    del sandbox.env["XDG_CACHE_HOME"]
    repo.commit({"a.txt": TERM})
    repo.gate("plugins", "disable", "secrets", check=True)
    repo.gate("terms", "add", TERM, check=True)
    repo.gate("allow", repo.findings()[0]["fingerprint"], check=True)
    paths = [path for base in (".config", ".cache", ".local/state") for path in (sandbox.home / base).rglob("*")]
    assert len(paths) > 8
    assert {stat.S_IMODE(path.stat().st_mode) for path in paths} == {0o600, 0o700}
