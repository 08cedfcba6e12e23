"""`gate install --server`."""

import pytest

from support.server import Server, push, refused, write_script

TERM = Server.TERM


@pytest.fixture
def bare(sandbox):
    server = Server(sandbox)
    server.gate("terms", "add", TERM, check=True)
    return server


def files(directory):
    return {path: path.is_file() and (path.read_bytes(), path.stat().st_mode) for path in directory.rglob("*")}


def test_the_hook_that_was_there_keeps_its_input_its_environment_and_its_say(bare):
    client, seen = bare.client(), bare.sandbox.root / "seen"
    write_script(bare.path / "hooks/pre-receive", f'{{ cat; echo "$WHO"; }} >{seen}; ! grep -q frozen {seen}')
    before = files(bare.path / "hooks")
    assert "pre-receive" in bare.gate("install", "--server", "--dry-run", check=True).stdout
    assert files(bare.path / "hooks") == before
    bare.gate("install", "--server", check=True)
    assert "unchanged" in bare.gate("install", "--server", check=True).stdout

    commit = client.commit({"a.txt": "fine\n"})
    assert push(client, env={"WHO": "me"}).returncode == 0
    assert seen.read_text().endswith(f" {commit} refs/heads/main\nme\n")
    assert push(client, "main:frozen").returncode != 0
    assert refused(push(client, f"main:{TERM}"))

    bare.gate("uninstall", "--server", check=True)
    assert files(bare.path / "hooks") == before
    assert not (bare.path / "hooks.before-gate").exists()


def test_every_bare_repository_under_a_root(bare, sandbox):
    other, checkout = Server(sandbox, "srv/team/other.git"), sandbox.repo("srv/checkout")
    assert "2 repositories" in bare.gate("install", "--server", "srv", cwd=sandbox.root, check=True).stdout
    assert not (checkout.path / ".git/hooks/pre-receive").exists()
    client = other.client()
    assert refused(push(client, f"main:{TERM}"))
    bare.gate("uninstall", "--server", "srv", cwd=sandbox.root, check=True)
    assert push(client, f"main:{TERM}").returncode == 0


def test_it_goes_where_core_hookspath_points(bare, sandbox):
    bare.git("config", "core.hooksPath", sandbox.root / "shared")
    assert "core.hooksPath" in bare.gate("install", "--server", check=True).stderr
    assert refused(push(bare.client(), f"main:{TERM}"))


def test_gitlabs_hook_directory(bare, sandbox):
    """GitLab is stood in for by a hook that runs the directory's script with the variables that it documents."""
    client, hooks = bare.client(), sandbox.root / "custom_hooks"
    bare.gate("install", "--server", "--hooks-dir", hooks, cwd=sandbox.root, check=True)
    write_script(bare.path / "hooks/pre-receive", f"GL_PROJECT_PATH=Group/sub/site exec {hooks}/pre-receive.d/gate")
    client.commit({"a.txt": TERM})
    assert "GL-HOOK-ERR" not in push(client, env={"GL_PROTOCOL": "ssh"}).stderr
    lines = [line for line in push(client, env={"GL_PROTOCOL": "web"}).stderr.splitlines() if "remote:" in line]
    assert len(lines) > 3
    assert all(line.startswith("remote: GL-HOOK-ERR: ") for line in lines)

    bare.configure("server_url: https://gitlab.example")
    bare.gate("terms", "add", TERM, "--belongs-in", "git@gitlab.example:group/sub/*", check=True)
    assert push(client).returncode == 0
    bare.gate("uninstall", "--server", "--hooks-dir", hooks, cwd=sandbox.root, check=True)
    assert not (hooks / "pre-receive.d").exists()


@pytest.mark.parametrize(
    ("name", "options", "args", "cause"),
    [
        ("checkout", [], [], "bare repository"),
        ("checkout", [], ["."], "no bare repository"),
        ("@hashed/ab/site.git", ["--bare"], [], "--hooks-dir"),
        ("site.git", ["--bare"], ["--global"], "not allowed with"),
    ],
)
def test_a_wrong_place_is_named(sandbox, name, options, args, cause):
    result = sandbox.repo(name, *options).gate("install", "--server", *args)
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr
