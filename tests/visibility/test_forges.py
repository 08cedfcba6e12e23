import time

import pytest

from gate.plugins.github.api import api_root
from support.forges import FakeGitHub
from support.visibility import let_days_pass, map_path, shown, states


def refresh(place, status=0):
    result = place.gate("visibility", "refresh")
    assert result.returncode == status, result.output
    return result.output


def test_nothing_is_asked_until_an_account_is_configured(sandbox):
    assert "No forge is configured" in refresh(sandbox)


@pytest.mark.parametrize("name", ["github", "gitlab"])
def test_every_page_is_read(request, sandbox, name):
    forge = request.getfixturevalue(name)
    urls = [forge.add(f"team/app{number}", "public") for number in range(205)]
    private, internal = forge.add("team/Plans", "private"), forge.add("team/tools", "internal")
    assert f"{name}: 205 public, 0 mirrored, 2 private, 0 unknown" in refresh(sandbox)
    assert states(sandbox, urls[0], urls[-1], f"{forge.url}/team/other") == ["public", "public", "unknown"]
    assert states(sandbox, private, internal, "git@127.0.0.1:team/plans") == ["private"] * 3
    assert forge.token not in map_path(sandbox).read_text()


@pytest.mark.parametrize("name", ["github", "gitlab"])
def test_other_peoples_remotes_are_looked_up(request, repo, name):
    forge = request.getfixturevalue(name)
    repo.git("remote", "add", "upstream", forge.add("them/app", "public", listed=False))
    repo.git("remote", "add", "gone", f"{forge.url}/them/gone")
    repo.git("remote", "add", "elsewhere", "https://git.example/them/app")
    refresh(repo)
    assert states(repo) == ["public", "unknown", "unknown"]


def test_mirrors_are_followed_to_the_end(sandbox, gitlab):
    def mirrored(name, *targets):
        urls = (target.replace("//", "//*****:*****@") for target in targets)
        return gitlab.add(f"team/{name}", "private", mirrors=dict.fromkeys(urls, True))

    site = gitlab.add("team/site", "public")
    expected = {
        mirrored("first", mirrored("second", site)): "mirrored",
        mirrored("stray", "https://git.example/x.git"): "mirrored",
        mirrored("backed-up", mirrored("backup")): "private",
        mirrored("ping", mirrored("pong", f"{gitlab.url}/team/ping")): "private",
        gitlab.add("team/paused", "private", mirrors={site: False}): "private",
        gitlab.add("team/tracker", "public", repository_access_level="private"): "private",
    }
    refresh(sandbox)
    assert states(sandbox, *expected) == list(expected.values())
    assert "team/second, which is mirrored" in shown(sandbox, f"{gitlab.url}/team/first")[0]["reason"]
    sandbox.gate("visibility", "set", "git@git.example:x", "private", check=True)
    assert states(sandbox, f"{gitlab.url}/team/stray") == ["private"]


def test_a_pinned_mirror_hides_no_other(sandbox, gitlab):
    site = gitlab.add("a/site", "public")
    staging = gitlab.add("a/staging", "private", mirrors={site: True})
    source = gitlab.add("a/source", "private", mirrors={staging: True, site: True})
    refresh(sandbox)
    sandbox.gate("visibility", "set", staging, "private", check=True)
    assert states(sandbox, staging, source) == ["private", "mirrored"]


def test_a_pin_for_one_server_does_not_cover_another_over_ssh(sandbox, github):
    github.add("a/site", "public")
    refresh(sandbox)
    sandbox.gate("visibility", "set", "http://127.0.0.1:1/a/site", "private", check=True)
    assert states(sandbox, "git@127.0.0.1:a/site") == ["public"]


def test_only_private_lapses(sandbox, gitlab):
    site = gitlab.add("a/site", "public")
    urls = (
        site,
        gitlab.add("a/source", "private", mirrors={site: True}),
        gitlab.add("a/plans", "private"),
        "git.example/a",
    )
    sandbox.gate("visibility", "set", urls[3], "private", check=True)
    refresh(sandbox)
    let_days_pass(sandbox, 6.9)
    assert states(sandbox, *urls) == ["public", "mirrored", "private", "private"]
    let_days_pass(sandbox, 0.2)
    assert states(sandbox, *urls) == ["public", "mirrored", "unknown", "private"]


def test_changes_at_the_forge_are_taken_up(sandbox, github):
    urls = github.add("a/opened", "private"), github.add("a/closed", "public"), github.add("a/gone", "private")
    refresh(sandbox)
    github.add("a/opened", "public"), github.add("a/closed", "private"), github.repositories.pop("a/gone")
    refresh(sandbox)
    assert states(sandbox, *urls) == ["public", "private", "unknown"]


def test_a_pin_outranks_the_forge_and_says_so(sandbox, github):
    url = github.add("a/site", "public")
    sandbox.gate("visibility", "set", url, "private", check=True)
    refresh(sandbox)
    [row] = shown(sandbox, url)
    assert row["state"] == "private" and "although github reported it public" in row["reason"]


@pytest.mark.parametrize(("status", "exit_status"), [(403, 0), (500, 2)])
def test_unread_mirrors_never_mean_none(sandbox, gitlab, status, exit_status):
    urls = [gitlab.add("a/source", "private", mirrors={"https://git.example/a": True}), gitlab.add("a/old", "private")]
    refresh(sandbox)
    let_days_pass(sandbox, 6)
    urls.append(gitlab.add("a/new", "private"))
    gitlab.faults["remote_mirrors"] = [(status, {}, {})] * 3
    refresh(sandbox, exit_status)
    assert states(sandbox, *urls) == ["mirrored", "private", "unknown"]
    let_days_pass(sandbox, 2)
    assert states(sandbox, *urls) == ["mirrored", "unknown", "unknown"]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((401, {}, {}), "Check the token"),
        ((500, {}, {}), "HTTP 500"),
        ((200, {}, b"<html>Sign in</html>"), "not JSON"),
        ((200, {}, {"message": "moved"}), "not a list"),
        ((200, {}, [{"full_name": "a/new", "clone_url": "x", "ssh_url": "x"}]), "lacks fields"),
        ((403, {"X-RateLimit-Remaining": 0, "X-RateLimit-Reset": 2**33}, {}), "rate limit"),
        ((429, {"Retry-After": 600}, {}), "Try again in 10 min"),
        ((200, {"Link": '<?per_page=100>; rel="next"'}, []), "never end"),
    ],
)
def test_a_failure_keeps_the_old_map_and_the_pages_before_it(sandbox, github, answer, cause):
    urls = [github.add(f"a/app{number}", "private") for number in range(101)]
    refresh(sandbox)
    github.add("a/app0", "public")
    github.faults["page=2"] = [answer]
    assert cause in refresh(sandbox, 2)
    assert states(sandbox, urls[0], urls[100], f"{github.url}/a/new") == ["public", "private", "unknown"]


def test_short_waits_and_redirects_on_the_server_are_honoured(sandbox, github):
    url = github.add("a/plans", "private")
    moved = 301, {"Location": "/api/v3/user/repos?moved=1"}, {}
    github.faults["per_page"] = [(403, {"Retry-After": 1}, {}), (503, {}, {}), moved]
    start = time.monotonic()
    refresh(sandbox)
    assert time.monotonic() - start > 1
    assert states(sandbox, url) == ["private"]


@pytest.mark.parametrize(("status", "header", "value"), [(302, "Location", "{}"), (200, "Link", '<{}>; rel="next"')])
def test_the_token_stays_on_its_server(sandbox, github, status, header, value):
    with FakeGitHub() as other:
        github.faults["repos"] = [(status, {header: value.format(f"{other.url}/api/v3/user/repos")}, [])]
        sandbox.env["http_proxy"] = other.url
        assert "another server" in refresh(sandbox, 2)
        assert other.requests == []


@pytest.mark.parametrize(
    ("account", "cause"),
    [
        ("url: '{url}'", "token_env or a token_command"),
        ("url: '{url}', token_env: UNSET_NAME", "UNSET_NAME is not set"),
        ("url: '{url}', token_env: {token}", "is not set"),
        ("url: '{url}', token_command: 'echo {token}; echo {token} >&2; exit 3'", "exit status 3"),
        ("url: '{url}', token_command: 'true'", "empty"),
        ("url: 'http://me:{token}@{host}', token_env: FORGE_TOKEN", "no credentials"),
        ("url: '{host}', token_env: FORGE_TOKEN", "must be like https://"),
    ],
)
def test_a_bad_account_is_named_and_spares_the_next(sandbox, github, account, cause):
    url = github.add("a/plans", "private")
    bad = account.format(url=github.url, host=github.host, token=github.token)
    good = f"url: '{github.url}/', token_env: UNSET_NAME, token_command: 'echo $FORGE_TOKEN; echo notes'"
    sandbox.configure(f"plugins: {{github: {{accounts: [{{{bad}}}, {{{good}}}]}}}}")
    output = refresh(sandbox, 2)
    assert cause in output and "account 1" in output and github.token not in output
    assert states(sandbox, url) == ["private"]


def test_a_repository_cannot_add_an_account(repo, github):
    account = f"{{url: '{github.url}', token_command: 'touch {repo.path}/ran'}}"
    repo.write({".gate.yaml": f"plugins: {{github: {{accounts: [{account}]}}}}"})
    assert "not trusted" in refresh(repo)
    assert not (repo.path / "ran").exists()


def test_public_wins_between_plugins(sandbox, github):
    url = github.add("a/app", "private")
    sandbox.install_plugin(
        "list",
        f"""
        from gate.hookspecs import Visibility, hookimpl

        @hookimpl
        def refresh_visibility():
            yield Visibility("{url}", public=False)
            yield Visibility(("{url}",), public=True)
        """,
    )
    assert "without a tuple of URLs" in refresh(sandbox, 2)
    assert states(sandbox, url) == ["public"]


def test_githubs_api_is_found():
    assert api_root("https://github.com") == "https://api.github.com"
    assert api_root("https://team.ghe.com") == "https://api.team.ghe.com"
    assert api_root("https://github.com.example") == "https://github.com.example/api/v3"
