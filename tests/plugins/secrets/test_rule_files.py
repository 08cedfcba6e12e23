import json

import pytest

from support.fakes import github_token, noise
from support.tools import need

RULE = "[[rules]]\nid = 'acme'\ndescription = 'An Acme ticket.'\nregex = 'acme-([a-z0-9]{8})'\n"
FILES = {
    "a.txt": "acme-k3j9x0qz\nacme-aaaaaaaa\nACME-P7W2M5RT # old\n\n\n\nregion eu\nacme-demo4821\n",
    "docs/b.txt": "acme-z8y1v6tn\nprice 1+1 é\n",
    "c.vault": "nothing\n",
}
A1, A2, A3, A8, B1 = ("a.txt", 1), ("a.txt", 2), ("a.txt", 3), ("a.txt", 8), ("docs/b.txt", 1)
REGION = "[[rules]]\nid = 'region'\nregex = 'region \\w+'\nskipReport = true\n"
MEANINGS = {
    "plain": (RULE, {A1, A2, A8, B1}),
    "keys in any case": (RULE.replace("regex", "Regex") + "ENTROPY = 2", {A1, A8, B1}),
    "entropy must be exceeded": (RULE + "entropy = 3.0", set()),
    "keywords": (RULE + "keywords = ['REGION']", {A1, A2, A8}),
    "path and regex": (RULE + "path = '^docs/'", {B1}),
    "path alone": ("[[rules]]\nid = 'vault'\npath = '\\.vault$'", {("c.vault", 0)}),
    "secretGroup": (RULE.replace("'acme-", "'(acme)-") + "secretGroup = 2\nentropy = 2.5", {A1, A8, B1}),
    "flag in the middle": (RULE.replace("acme-([a-z0-9]", "ACME-(?i)([[:lower:]0-9]"), {A3}),
    "Go syntax": ("[[rules]]\nid = 'go'\nregex = '\\Q1+1\\E\\x{20}\\pL\\s*\\z'", {("docs/b.txt", 2)}),
    "old allowlist": (RULE + "[rules.allowlist]\nstopwords = ['DEMO']\nregexes = ['^a+$']", {A1, B1}),
    "old global allowlist": (RULE + "[allowlist]\npaths = ['^a']", {B1}),
    "match target": (RULE + "[[rules.allowlists]]\nregexTarget = 'match'\nregexes = ['^acme-[ak]']", {A8, B1}),
    "line target": (
        RULE.replace("'acme-", "'(?i)acme-") + "[[allowlists]]\nregexTarget = 'line'\nregexes = ['# old']",
        {A1, A2, A8, B1},
    ),
    "AND": (RULE + "[[allowlists]]\ncondition = 'AND'\npaths = ['^a']\nstopwords = ['k3', 'z8']", {A2, A8, B1}),
    "targetRules": (
        RULE + REGION.partition("skip")[0] + "[[allowlists]]\ntargetRules = ['region']\npaths = ['.']",
        {A1, A2, A8, B1},
    ),
    "composite": (RULE + "[[rules.required]]\nid = 'region'\n" + REGION, {A1, A2, A8}),
    "composite nearby": (RULE + "[[rules.required]]\nid = 'region'\nwithinLines = 1\n" + REGION, {A8}),
    "extend": ("[extend]\npath = 'base.toml'\n[[rules]]\nid = 'acme'\nentropy = 2.0", {A1, A8, B1}),
    "disabledRules": (
        "[extend]\npath = 'base.toml'\ndisabledRules = ['acme']\n" + REGION.partition("skip")[0],
        {("a.txt", 7)},
    ),
}


def places(findings):
    return {(finding["path"], finding["line"] or 0) for finding in findings}


@pytest.mark.parametrize(("rules", "expected"), MEANINGS.values(), ids=MEANINGS)
def test_a_rule_file_means(repo, rules, expected):
    repo.commit(FILES)
    repo.write({".gitleaks.toml": rules, "base.toml": RULE})
    assert places(repo.findings()) == expected


@pytest.mark.parametrize("name", [name for name in MEANINGS if "composite" not in name])  # Those need 8.28.
def test_gitleaks_agrees(repo, name):
    rules, expected = MEANINGS[name]
    repo.commit(FILES)
    repo.write({".gitleaks.toml": rules, "base.toml": RULE})
    report = json.loads(repo.run(need("gitleaks"), "git", "-f", "json", "-r", "-").stdout)
    assert {(finding["File"], finding["StartLine"]) for finding in report} == expected


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (".gitleaks.toml", "[allowlist]\npaths = ['a.txt']"),
        (".gitleaks.toml", "[allowlist]\ncommits = ['COMMIT']"),
        (".gitleaks.toml", "[extend]\nuseDefault = true\ndisabledRules = ['github-pat', 'generic-api-key']"),
        (".gitleaks.toml", "[extend]\npath = 'base.toml'"),
        (".gitleaksignore", "# known\r\nCOMMIT:a.txt:github-pat:1\r\na.txt:generic-api-key:2\r\n"),
    ],
)
def test_what_loosens_counts_only_while_trusted(repo, name, text):
    commit = repo.commit({"a.txt": f"token = {github_token()}\napi_key = {noise(32)}\n"})
    repo.write({name: text.replace("COMMIT", commit), "base.toml": "[allowlist]\npaths = ['a.txt']"})
    report = repo.scan()
    assert len(report["findings"]) == 2
    assert report["output"].count("gate trust") == 1
    repo.gate("trust", check=True)
    assert repo.findings() == []
    changed = "base.toml" if "base.toml" in text else name
    repo.write({changed: (repo.path / changed).read_text() + "\n# changed"})
    assert len(repo.findings()) == 2


def test_a_repository_cannot_loosen_the_users_rules(repo):
    config = repo.sandbox.configure("plugins: {secrets: {rule_files: [mine.toml]}}")
    config.with_name("mine.toml").write_text("[extend]\npath = 'more.toml'")
    config.with_name("more.toml").write_text(RULE)
    repo.commit({"a.txt": "acme-k3j9x0qz", ".gitleaks.toml": RULE + "[rules.allowlist]\npaths = ['.']"})
    assert [finding["message"] for finding in repo.findings()] == ["An Acme ticket."]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_untrusted_config_adds_rules_however_they_are_saved(repo, encoding):
    rules = (RULE + "# such as acme-k3j9x0qz\n").replace("\n", "\r\n").encode(encoding)
    files = {".gate.yaml": "plugins: {secrets: {rule_files: [rules.toml]}}", "rules.toml": rules}
    repo.commit(files, "Use acme-z8y1v6tn")
    report = repo.scan()
    assert [finding["where"] for finding in report["findings"]] == ["message"]
    assert "z8y1v6tn" not in report["output"]


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("[[rules]", "not valid TOML"),
        ("[[rules]]\nregex = 'a'", "needs an id"),
        ("[[rules]]\nid = 'a'", "needs a regex or a path"),
        ("[[rules]]\nid = 'a'\nregex = '('", "(a): regex: not a valid"),
        ("[[rules]]\nid = 'a'\nregex = '(?U)a+'", "flag U"),
        (RULE + "entropy = 'high'", "entropy must be a number"),
        (RULE + "secretGroup = 2", "no group 2"),
        (RULE + "filter = 'true'", "betterleaks"),
        (RULE + "[[rules.required]]\nid = 'gone'", "requires gone"),
        (RULE + "[[allowlists]]\ndescription = 'empty'", "an allowlist needs"),
        (RULE + "[[allowlists]]\npaths = ['a']\ntargetRules = ['gone']", "no rule gone"),
        ("[extend]\npath = 'gone.toml'", "no file gone.toml"),
        ("[extend]\npath = '.gitleaks.toml'", "2 levels"),
    ],
)
def test_a_file_that_cannot_be_honoured_is_refused(repo, rules, cause):
    repo.commit({".gitleaks.toml": rules})
    result = repo.gate("scan", "--range", "HEAD")
    assert result.returncode == 2
    assert ".gitleaks.toml" in result.output and cause in result.output


def test_only_the_user_can_leave_gitleaks_files_out(repo):
    setting = "plugins: {secrets: {gitleaks_files: false}}"
    repo.commit({".gitleaks.toml": RULE, ".gate.yaml": setting, "a.txt": "acme-k3j9x0qz"})
    assert len(repo.findings()) == 1
    repo.sandbox.configure(setting)
    assert repo.findings() == []


def test_a_path_alone_reports_a_file_whenever_it_gains_a_line(repo):
    repo.write({".gitleaks.toml": MEANINGS["path alone"][0]})
    filler = "same\n" * 2000
    added = repo.commit({"c.vault": f"a\n{filler}b\n", "other.txt": "a\n"})
    grown = repo.commit({"c.vault": f"a\nc\n{filler}b\nd", "other.txt": "b\n"})
    repo.commit({"c.vault": f"a\n{filler}"})
    findings = repo.findings("--range", "HEAD")
    assert sorted(finding["commit"] for finding in findings) == sorted([added, grown])
    assert len({finding["fingerprint"] for finding in findings}) == 1
