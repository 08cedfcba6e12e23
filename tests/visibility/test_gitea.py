import pytest

from support.fakes import github_token
from support.gitea import Gitea, gitea  # noqa: F401
from support.visibility import PUBLIC_ONLY_PLUGIN, guard_pushes, map_path, states


@pytest.fixture(scope="module")
def server(gitea):  # noqa: F811
    """More repositories, and more mirrors of one, than fit on a page. The public mirror comes last."""
    names = ["Plans", "source", *(f"backup{number}" for number in range(gitea.page_size)), "site"]
    gitea.urls = {name: gitea.create(name, private=name != "site") for name in names}
    for name in names[2:]:
        gitea.mirror("source", to=name)
    gitea.mirror("Plans", to="backup0")
    return gitea


def refresh(place, server, user="owner"):
    sandbox = getattr(place, "sandbox", place)
    sandbox.env["GITEA_TOKEN"] = server.tokens[user]
    sandbox.configure(f"plugins: {{forgejo: {{accounts: [{{url: '{server.url}', token_env: GITEA_TOKEN}}]}}}}")
    return place.gate("visibility", "refresh", check=True).stdout


def test_repositories_and_mirrors_are_mapped(sandbox, server):
    assert "forgejo: 1 public, 1 mirrored, 4 private, 0 unknown" in refresh(sandbox, server)
    assert states(sandbox, *map(server.urls.get, ("site", "source", "Plans"))) == ["public", "mirrored", "private"]
    assert states(sandbox, "ssh://git@127.0.0.1:2222/owner/plans.git", "git@127.0.0.1:Owner/Plans") == ["private"] * 2
    others = f"http://127.0.0.1:{server.port + 1}/owner/plans", "ssh://git@127.0.0.1:2223/owner/plans"
    assert states(sandbox, *others) == ["unknown"] * 2
    assert server.tokens["owner"] not in map_path(sandbox).read_text()


def test_a_push_to_a_mirrored_repository_is_public(repo, server):
    repo.sandbox.install_plugin("audience", PUBLIC_ONLY_PLUGIN)
    refresh(repo, server)
    guard_pushes(repo)
    repo.commit({"notes.txt": "in-house\n"})
    repo.git("push", server.urls["Plans"], "main")
    refused = repo.run("git", "push", server.urls["source"], "main")
    assert refused.returncode == 1 and "reports a push mirror to" in refused.stderr
    assert server.tokens["owner"] not in refused.output
    assert repo.git("ls-remote", server.urls["source"]) == ""


def test_a_server_that_has_moved_on_is_asked_with_the_urls_credentials(repo, server):
    url = server.urls["backup1"]
    repo.commit({"settings.py": f"token = '{github_token()}'\n"})
    repo.git("push", url, "main")
    server.api("POST", "/repos/owner/backup1/contents/other.txt", content="aGk=")
    guard_pushes(repo)
    repo.commit({"notes.txt": "plain\n"})
    assert "gate:" not in repo.run("git", "push", url, "main:topic", check=True).stderr


def test_a_member_who_may_not_see_mirrors_learns_nothing_private(repo, server):
    server.add_user("member")
    server.api("PUT", "/repos/owner/source/collaborators/member", permission="write")
    for name in ("source", "site"):
        repo.git("remote", "add", name, f"{server.url}/owner/{name}.git")
    refresh(repo, server, "member")
    assert states(repo) == ["unknown", "public"]


def test_a_server_without_mirroring_and_a_hidden_owner(sandbox, tmp_path_factory):
    with Gitea(tmp_path_factory.mktemp("gitea"), "[mirror]\nENABLED = false\n").running() as plain:
        plain.create("plans", private=True)
        for visibility in ("private", "limited"):
            plain.api("POST", "/orgs", username=f"{visibility}-team", visibility=visibility)
            plain.api("POST", f"/orgs/{visibility}-team/repos", name="app")
        refresh(sandbox, plain)
    paths = "owner/plans", "private-team/app", "limited-team/app"
    assert states(sandbox, *(f"{plain.url}/{path}" for path in paths)) == ["private", "private", "public"]
