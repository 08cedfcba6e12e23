"""`gate terms` and the plugin. How terms are matched is tested with the matcher's phrases."""

import pytest

LIST = "Blue Heron\n\n# a comment\nMüllerwerk\n"


def listed(sandbox, **options):
    return sandbox.gate("terms", "list", check=True, **options).stdout.splitlines()


def test_adding_and_removing_take_effect_at_once(repo):
    repo.commit({"a.py": "one\nBLUE_HERON = 1\n"})
    assert repo.findings() == []
    assert "heron" not in repo.gate("terms", "add", "Blue Heron", "blue-heron", check=True).output.lower()
    assert listed(repo) == ["Blue Heron"]
    report = repo.scan()
    assert [(finding["plugin"], finding["line"]) for finding in report["findings"]] == [("blocked-terms", 2)]
    assert "heron" not in report["output"].lower()
    repo.gate("terms", "remove", stdin="blueheron\n", check=True)
    assert (repo.findings(), listed(repo)) == ([], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("action", ["add", "import"])
def test_a_list_reads_the_same_however_it_was_saved(sandbox, encoding, action):
    sandbox.gate("terms", action, stdin=LIST.replace("\n", " \r\n").encode(encoding), check=True)
    assert listed(sandbox) == ["Blue Heron", "Müllerwerk"]


@pytest.mark.parametrize(
    ("args", "stdin", "cause"),
    [
        (["add"], LIST.encode("latin-1"), "line 4: this is not UTF-8"),
        (["add", "Blue Heron", "a"], "", "term 2: a term needs at least 3"),
        (["add"], "", "no terms"),
        (["remove", "Blue Heron"], "", "not on the list"),
        (["import"], "\n", "empty"),
        (["import"], '{"terms": [', "damaged"),
        (["import"], '{"version": 9}', "newer release"),
        (["Blue Heron"], "", "usage"),
    ],
)
def test_bad_input_names_the_cause_and_changes_nothing(sandbox, args, stdin, cause):
    result = sandbox.gate("terms", *args, stdin=stdin)
    assert (result.returncode, cause in result.stderr, "Heron" in result.output) == (2, True, False)
    assert listed(sandbox) == []


def test_an_import_adds_to_what_is_there(sandbox):
    other = {"XDG_STATE_HOME": str(sandbox.root / "other")}
    sandbox.gate("terms", "add", "Blue Heron", "--belongs-in", "git@forge.example:heron/*", check=True)
    sandbox.gate("terms", "add", "Quillfeather", env=other, check=True)
    sandbox.gate("terms", "import", stdin=sandbox.gate("terms", "export").stdout, env=other, check=True)
    assert listed(sandbox, env=other) == ["Quillfeather", *listed(sandbox)]


def test_terms_come_from_the_environment_and_from_files_too(repo):
    repo.commit({"a.txt": "blue heron\nquillfeather\nmüllerwerk\n"})
    path = repo.sandbox.configure("plugins: {blocked-terms: {files: [terms.txt]}}")
    path.with_name("terms.txt").write_text(LIST)
    assert [finding["line"] for finding in repo.findings(env={"GATE_TERMS": "\r\nQuillfeather\r\n"})] == [1, 2, 3]


def test_a_term_is_fine_where_it_belongs(repo):
    repo.commit({"a.txt": "Blue Heron\n"})
    repo.git("remote", "add", "origin", "https://forge.example/Heron/site.git")
    repo.gate("terms", "add", "Blue Heron", "--belongs-in", "git@forge.example:heron/site", check=True)
    assert repo.findings() == []
    assert len(repo.findings("--range", "HEAD", "--public")) == 1
    repo.git("remote", "set-url", "origin", "https://forge.example/me/site.git")
    assert len(repo.findings()) == 1


def test_the_locale_changes_nothing(repo):
    repo.sandbox.env |= {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "GATE_TERMS": "Ромашка"}
    repo.gate("terms", "add", "Müllerwerk", check=True)
    repo.commit({"müllerwerk.txt": "РОМАШКА\n"})
    assert (listed(repo), len(repo.findings())) == (["Müllerwerk"], 2)


def test_where_a_term_belongs_is_named_as_any_remote_is(repo):
    repo.git("remote", "add", "origin", "git@forge.example:heron/site")
    refused = repo.gate("terms", "add", "Blue Heron", "--belongs-in", "orign")
    assert refused.returncode == 2 and 'Did you mean "origin"?' in refused.stderr
    repo.gate("terms", "add", "Blue Heron", "--belongs-in", "forge.example/heron/*", check=True)
    assert repo.gate("terms", "list").stdout == "Blue Heron  (belongs in forge.example/heron/*)\n"
