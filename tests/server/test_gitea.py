"""The hook in a real Gitea."""

import base64
import urllib.error

import pytest

from support import fakes
from support.doctor import about, examine
from support.gitea import Gitea
from support.sandbox import Repo, Sandbox
from support.server import Server, contents, push, refused
from support.tools import need

TERM = Server.TERM


@pytest.fixture(scope="module")
def admin(tmp_path_factory, shared_cache):
    admin = Sandbox(tmp_path_factory.mktemp("admin").resolve(), shared_cache)
    admin.gate("terms", "add", TERM, check=True)
    return admin


@pytest.fixture(scope="module")
def gitea(tmp_path_factory, admin):
    need("gitea")
    (template := admin.root / "template").mkdir()
    config = f"[git.config]\ninit.templateDir = {template}\n"
    with Gitea(tmp_path_factory.mktemp("gitea").resolve(), config).running() as server:
        yield server


@pytest.fixture
def project(gitea, admin, repo, request):
    repo.name = request.node.name[5:30]
    repo.git("remote", "add", "origin", gitea.create(repo.name, private=True))
    repo.stored = Repo(admin, gitea.git_dir(repo.name))
    wrapper = (repo.stored.path / "hooks/pre-receive").read_bytes()
    admin.gate("install", "--server", gitea.root / "repositories", check=True)
    assert (repo.stored.path / "hooks/pre-receive").read_bytes() == wrapper
    repo.commit({"README.md": "# Project\n"})
    assert push(repo).returncode == 0
    return repo


def test_pushes_cannot_skip_it(project):
    project.commit({"a.txt": f"{TERM}\n{fakes.github_token()}\n"})
    before = contents(project.stored)
    assert refused(push(project))
    assert refused(push(project, "-o", "leak-gate.skip", "main"))
    assert contents(project.stored) == before
    project.git("reset", "-q", "--hard", "HEAD~")
    commit = project.commit({"a.txt": "fine\n"})
    assert push(project, "-o", "leak-gate.skip", "main").returncode == 0
    assert project.stored.git("rev-parse", "main") == commit


def test_nor_can_the_api(gitea, project):
    def create(text):
        content = base64.b64encode(text.encode()).decode()
        return gitea.api("POST", f"/repos/{gitea.user}/{project.name}/contents/a.txt", content=content)

    before = contents(project.stored)
    with pytest.raises(urllib.error.HTTPError) as error:
        create(f"for {TERM}\n")
    assert TERM.encode() not in error.value.read()
    assert contents(project.stored) == before
    assert create("fine\n")["commit"]["sha"] == project.stored.git("rev-parse", "main")


def test_an_allowance_arrives_until_a_mirror_is_added(gitea, admin, project):
    project.gate("terms", "add", TERM, check=True)
    project.commit({"a.txt": TERM})
    project.gate("allow", "--private", project.findings()[0]["fingerprint"], check=True)
    admin.gate("terms", "import", stdin=project.gate("terms", "export").stdout, check=True)
    assert push(project).returncode == 0
    gitea.create("outside", private=False)
    gitea.mirror(project.name, "outside")
    project.commit({"b.txt": f"again {TERM}"})
    assert refused(push(project))


def test_a_repository_gets_the_public_rules_while_gitea_shows_it_to_everyone(gitea, project):
    project.commit({"notes.md": "A customer told us that it is slow.\n"})
    gitea.api("PATCH", f"/repos/{gitea.user}/{project.name}", private=False)
    assert refused(push(project))
    gitea.api("PATCH", f"/repos/{gitea.user}/{project.name}", private=True)
    assert push(project).returncode == 0


def test_the_canary(gitea, project):
    def from_a_clone():
        checks = examine(project, "--server", project.git("remote", "get-url", "origin"))
        assert gitea.tokens[gitea.user] not in str(checks)
        return next(check["message"] for check in checks if check["layer"] == "server")

    assert "refused a push" in from_a_clone()
    assert about(examine(project.stored), "pre-receive")["state"] == "ok"
    project.stored.gate("uninstall", "--server", check=True)
    before = contents(project.stored)
    assert "let the canary term through" in from_a_clone()
    assert contents(project.stored) == before


def test_a_template_guards_new_repositories(gitea, admin, repo):
    admin.gate("install", "--server", "--hooks-dir", "template/hooks", check=True)
    repo.git("remote", "add", "origin", gitea.create("later", private=True))
    repo.commit({"a.txt": TERM})
    assert refused(push(repo))
