"""The identifiers plugin. Values are put together at run time, so that this file passes it."""

import pytest

from support.fakes import noise

PUBLIC = ("--public", "--only", "identifiers")
HEX = noise(20, "0123456789abcdef", seed=1)
LETTERS = noise(20, "abcdefghijklmnopqrstuvwxyz")


def at(name, domain="harrowgate-freight.com"):
    return f"{name}@{domain}"


DANA = at("dana.reyes")

LEAKS = {
    "fixture.json": f'{{"email": "{DANA}"}}',
    "notes.md": f"Contact {DANA} about the invoice.",
    "README.md": f"The export fails for {DANA}.",
    "mail.txt": f"From: Dana Reyes <{DANA}>",
    "users.csv": f"1,Dana,{DANA.upper()}",
    "role.py": f'billed = "{at("support")}"',
    "new-ending.yaml": f"owner: {at('dana', 'harrowgate.health')}",
    "personal.sql": f"insert into users values ('{at('dreyes81', 'gmail.com')}');",
    "wide.txt": f"{DANA}\r\n".encode("utf-16"),
    "rows.sqlite": b"\0\x01\x02" + DANA.encode() + b"\0\x03",
    "authors.py": f'reader = "{DANA}"',
    "bare.txt": f"see {HEX} for more",
    "ref.env.example": f"PROJECT_REF={HEX}",
    "url.js": f'fetch("https://{LETTERS}.supabase.co/rest")',
    "config.toml": f'project_id = "{LETTERS}"',
    "link.sh": f"supabase link --project-ref {LETTERS}",
    "pooler.ini": f"user = postgres.{LETTERS}",
}
HARMLESS = {
    "reserved.txt": f"{at('dana', 'example.org')} {at('dana', 'shop.example.co.uk')} {at('dana', 'corp.test')}",
    "stand-ins.txt": f"{at('foo', 'bar.com')} {at('you')} {at('dana', 'yourcompany.com')} {at('a', 'b.com')}",
    "robots.yml": f"{at('no-reply')} {at('1+dana', 'users.noreply.github.com')}",
    "remotes.sh": f"git clone {at('git')}:a/b\nssh -p 22 {at('dana')}\nscp x {at('dana')}:/srv\ncurl ftp://{at('dana')}",
    "specs.txt": f"{at('lodash', '4.17.x')} {at('logo', '2x.png')} {at('getty', 'tty1.service')}",
    "matrix.py": f"product = {at('left', 'right.transposed')}",
    "header.c": f"/* Copyright 2020 Dana Reyes <{DANA}> */",
    "setup.py": f'author_email="{DANA}"',
    "pyproject.toml": f'authors = [\n  {{name = "Al", email = "{at("al.ng")}"}},\n  {{email = "{DANA}"}},\n]',
    "package.json": f'"author": {{\n  "name": "Dana",\n  "email": "{DANA}"\n}}',
    "AUTHORS": DANA,
    "CODE_OF_CONDUCT.md": f"Write to {DANA}.",
    "CONTRIBUTING.md": f"If you have questions, contact me at\n{DANA}.",
    "policy.md": f"Write to {at('security')}.",
    "vendor/lib/users.go": f"{DANA} {HEX}",
    "composer.lock": f"{DANA} {HEX}",
    "hashes.txt": f"sha1: {HEX}\ncontentHash = {HEX}\n{HEX}{HEX}\n0x{HEX}",
    "index.html": f'<script src="main.{HEX}.js">',
    "dist/app.map": f"bootstrap {HEX}",
    "README.rst": f"- [Dana Reyes](mailto:{DANA})",
    "signed.c": f"/*\n * Dana Reyes <{DANA}>\n */",
    "handle.md": f"Follow @{at('dana')}",
    "numbers.txt": f"{2**64 - 1} 0123456789abcdef0123 {'ab' * 10}",
    "words.txt": f"project: internationalization\nkey = {LETTERS}",
}


def found(repo, revisions="HEAD"):
    return repo.findings("--range", revisions, *PUBLIC)


def test_leaks_are_found_and_their_neighbours_are_not(repo):
    repo.commit(LEAKS | HARMLESS)
    report = repo.scan("--range", "HEAD", *PUBLIC)
    assert {finding["path"] for finding in report["findings"]} == set(LEAKS)
    assert not any(value in report["output"].lower() for value in (DANA, HEX, LETTERS))


def test_a_private_target_is_not_checked(repo):
    repo.commit(LEAKS)
    assert repo.findings("--range", "HEAD", "--private", "--skip", "secrets") == []


def test_messages_tags_and_paths_count_but_trailers_and_identities_do_not(repo):
    repo.commit({}, f"Fix it\n\nReported-by: Al <{at('al.ng')}>\nCc: {at('bo.li')}", f"--author=Cy <{at('cy.oz')}>")
    assert found(repo) == []
    repo.commit({f"exports/{HEX}/a": "x"}, f"Fix it\n\nIt broke for {DANA}.")
    repo.git("tag", "-a", "v1", "-m", f"For {DANA}")
    places = {(finding["where"], finding["line"]) for finding in found(repo, "--all") if finding["where"] != "tag"}
    assert places == {("path", None), ("message", 3)}
    assert "tag" in {finding["where"] for finding in found(repo, "--all")}


def test_an_abbreviated_commit_id_is_no_reference(repo):
    first = repo.commit({"a": "1"})
    repo.commit({"b": f"see {first[:20]}"}, f"Follows {first[:20]}")
    assert found(repo) == []


def test_contributors_are_exempt_but_not_their_colleagues(repo):
    repo.commit({"a": "1"}, "One", f"--author=Dana <{DANA}>")
    repo.commit({"a": "2"}, f"Two\n\nCo-authored-by: Al <{at('al.ng')}>")
    repo.commit({"known": f"{DANA} {at('al.ng')} {at('dana.reyes+git')}", "other": at("bo.li")})
    assert [finding["path"] for finding in found(repo)] == ["other"]


@pytest.mark.parametrize(("domain", "paths"), [("harrowgate-freight.com", []), ("gmail.com", ["other"])])
def test_the_users_domain_is_their_own_unless_it_is_shared(repo, domain, paths):
    repo.commit({"own": at("al.ng", domain), "other": at("dana.reyes", domain)})
    repo.git("config", "user.email", at("al.ng", domain))
    assert [finding["path"] for finding in found(repo)] == paths


def test_own_domains_need_trust_and_shapes_do_not(repo, sandbox):
    config = "plugins:\n  identifiers:\n    own_domains: [harrowgate-freight.com]\n"
    shapes = "    shapes: [{name: case-number, regex: 'CASE-\\d{6}'}]\n"
    files = {"a": at("dana", "eu.harrowgate-freight.com"), "b": at("dana", "notharrowgate-freight.com")}
    repo.commit(files | {".gate.yaml": config + shapes, "c": "CASE-123456"})
    assert {(each["path"], each["rule"]) for each in found(repo)} == {
        ("a", "email-address"),
        ("b", "email-address"),
        ("c", "case-number"),
    }
    sandbox.configure(config)
    assert {finding["path"] for finding in found(repo)} == {"b", "c"}


def test_a_broken_shape_is_an_error(repo, sandbox):
    sandbox.configure("plugins: {identifiers: {shapes: [{name: broken, regex: '('}]}}")
    repo.commit({"a": "text"})
    report = repo.scan("--range", "HEAD", *PUBLIC)
    assert report["status"] == 2
    assert "broken" in report["errors"][0]


class TestAlreadyPublished:
    @pytest.fixture
    def first(self, repo):
        """A commit with an address and a reference, pushed to the public origin."""
        remote = repo.add_remote()
        repo.gate("visibility", "set", remote.path, "public", check=True)
        commit = repo.commit({"old": f"{DANA} {HEX}"})
        repo.git("push", "-q", "origin", "main")
        return commit

    def unpushed(self, repo):
        return {finding["path"] for finding in repo.findings("--only", "identifiers")}

    def test_it_may_be_repeated(self, repo, first):
        repo.commit({"again": f"{DANA.upper()}, {HEX}", "shorter": at("reyes")})
        assert self.unpushed(repo) == {"shorter"}

    def test_scanned_commits_do_not_vouch_for_themselves(self, repo, first):
        assert {finding["commit"] for finding in found(repo)} == {first}

    def test_a_branch_that_forked_earlier_may_repeat_it(self, repo, first):
        repo.git("switch", "-q", "--orphan", "other")
        repo.commit({"again": DANA})
        assert self.unpushed(repo) == set()

    def test_the_tracking_refs_of_a_former_url_do_not_count(self, repo, sandbox, first):
        empty = sandbox.repo("empty.git", "--bare")
        repo.gate("visibility", "set", empty.path, "public", check=True)
        repo.git("remote", "set-url", "origin", empty.path)
        repo.git("switch", "-q", "--orphan", "squashed")
        repo.commit({"again": DANA})
        assert self.unpushed(repo) == {"again"}

    def test_a_private_remote_does_not_count(self, repo, first):
        repo.gate("visibility", "set", "origin", "private", check=True)
        repo.gate("visibility", "set", repo.add_remote("second").path, "public", check=True)
        repo.git("config", "remote.pushDefault", "second")
        repo.commit({"again": DANA})
        assert self.unpushed(repo) == {"old", "again"}
