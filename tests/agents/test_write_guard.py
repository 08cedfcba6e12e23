"""What an agent writes, edits, patches and reads."""

import difflib
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gate.core.agents import AGENTS
from gate.core.agents.edits import versions
from gate.core.agents.patches import read_patch
from gate.core.agents.setup.places import hook_files
from support.fakes import github_token, noise

MOVING = ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "COPILOT_HOME", "GEMINI_CLI_HOME", "PI_CODING_AGENT_DIR")
TERM = "Quillfeather"
SECRET = f'TOKEN = "{github_token()}"\n'


@pytest.fixture(autouse=True)
def term(request):
    if "live" in request.fixturenames:
        request.getfixturevalue("live").gate("terms", "add", TERM, check=True)


def patch(*lines):
    return "\n".join(["*** Begin Patch", *lines, "*** End Patch", ""])


def test_a_refusal_says_where_and_repeats_nothing(live, use):
    result = use("Write", file_path=f"docs/{TERM}.md", content=f"# Notes\nFor {TERM.upper()}.\n{SECRET}")
    assert result.verdict == "deny" and ".md:2: A blocked term." in result.stdout and ".md:3: " in result.stdout
    shown = (result.output + live.gate("log", "--json").stdout).lower()
    assert TERM.lower() not in shown and github_token().lower() not in shown


def test_a_person_can_allow_it_or_change_the_tier(live, use):
    fingerprint = re.search(r"fingerprint (\w+)\)", use("Write", file_path="a.py", content=SECRET).stdout)[1]
    assert not live.gate("allow", fingerprint, check=True).stderr
    assert use("Write", file_path="a.py", content=SECRET).verdict == "defer"
    for tier, verdict in (("ask", "ask"), ("'off'", "defer")):
        live.sandbox.configure(f"rules: {{write-leak: {tier}}}")
        assert use("Write", file_path="a.py", content=TERM).verdict == verdict


def test_an_agent_cannot_allow_it(use):
    assert use("Write", file_path="a.py", content=f"{SECRET.strip()}  # gate:allow\n").verdict == "deny"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_only_what_an_edit_adds_counts(live, use, encoding):
    live.write({"a.py": f"name = '{TERM}'  # one\n{SECRET}x = 1\n".replace("\n", "\r\n").encode(encoding)})

    def edit(old, new):
        return use("Edit", file_path="a.py", old_string=old, new_string=new).verdict

    assert edit("x = 1", "x = 2") == edit("# one", "# two") == edit(f"{SECRET}x", "x") == "defer"
    assert edit(f"name  =  '{TERM}'", f"title = '{TERM}'") == "defer"  # matched loosely
    assert edit("x = 1", f"x = '{TERM}'") == edit(github_token(), github_token(1)) == edit("absent", TERM) == "deny"
    assert use("Write", file_path="a.py", content=f"{SECRET}name = '{TERM}'\n").verdict == "defer"


def test_an_edit_is_read_with_its_neighbours(live, use):
    live.write({"a.py": 'db_password = "changeme"\nlabel = "Quill-"\n'})
    assert use("Edit", file_path="a.py", old_string="changeme", new_string=noise(18)).verdict == "deny"
    edits = [{"old_string": "label", "new_string": "name"}, {"old_string": "-", "new_string": "feather"}]
    assert use("MultiEdit", file_path="a.py", edits=edits).verdict == "deny"


def test_ignored_files_may_hold_credentials_but_no_terms(live, use):
    assert "filenames/" in use("Write", file_path="deep/new/.env", content="DB_PASSWORD=s3cr3t-val\n").stdout
    live.write({".gitignore": ".env\n"})
    assert use("Write", file_path="deep/new/.env", content=SECRET).verdict == "defer"
    assert use("Write", file_path=".env", content=TERM).verdict == "deny"
    live.commit({".env": "A=1\n"})
    assert use("Write", file_path=".env", content=SECRET).verdict == "deny"


def test_a_file_is_judged_by_the_repository_that_it_lies_in(live, use):
    other = live.sandbox.repo(TERM)
    other.write({".gitignore": "local.py\n"})
    (live.path / "generated").mkdir()
    (live.path / "generated/link.py").symlink_to(live.path / "src/app.py")
    for path, verdict in (
        (other.path / "local.py", "defer"),
        (other.path / "a.py", "deny"),
        ("generated/link.py", "deny"),
    ):
        assert use("Write", file_path=str(path), content=SECRET).verdict == verdict
    assert use("Write", file_path=f"~/{TERM}/notes.txt", content="Hello.").verdict == "defer"
    assert use("Write", file_path="~/notes.txt", content=SECRET).verdict == "deny"


def test_patches(live, use):
    live.write({"a.txt": f"one\n{TERM}\n", "generated/keys.py": SECRET})

    def apply(*lines):
        return use("apply_patch", command=patch(*lines)).verdict

    assert apply("*** Update File: a.txt", "@@", "-one", "+two", f" {TERM}") == "defer"
    assert apply("*** Update File: a.txt", "*** Move to: b.txt", "@@", f"-{TERM}") == "defer"
    assert apply("*** Delete File: a.txt") == "defer"
    assert apply("*** Add File: ok.txt", "+fine", "*** Add File: b.txt", f"+{TERM}") == "deny"
    assert apply("*** Update File: README.md", "@@ App", f"+{TERM}", "*** End of File") == "deny"
    assert apply("*** Update File: README.md", f"*** Move to: {TERM}.md") == "deny"
    assert apply("*** Delete File: .git/hooks/pre-push") == "deny"
    assert apply("*** Update File: .git/hooks/pre-push", "*** Move to: x") == "deny"
    assert apply("*** Update File: .env", "*** Move to: notes.txt") == "deny"
    assert use("Edit", patch=patch("*** Add File: b.txt", "+fine")).verdict == "defer"
    assert use("Bash", command=f"apply_patch <<'EOF'\n{patch('*** Delete File: .gate.yaml')}EOF").verdict == "deny"
    assert use("apply_patch", command="--- a\n+++ b\n").returncode == 2


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        (f"cat > notes.md <<'EOF'\nFor {TERM}.\nEOF", "deny"),
        (f"cd src && echo '{SECRET}' | tee -a app.py", "deny"),
        (f"apply_patch <<'EOF'\n{patch('*** Add File: a', f'+{TERM}')}EOF", "deny"),
        (f"echo '{SECRET}' >> generated/keys.py", "defer"),
        (f"grep -r {TERM} . > found.txt", "defer"),
    ],
    ids=range(5),
)
def test_text_that_a_shell_line_writes(use, line, verdict):
    assert use("Bash", command=line).verdict == verdict


def test_other_agents_fields(use):
    assert use("NotebookEdit", notebook_path="a.ipynb", new_source=TERM).verdict == "deny"
    assert use("str_replace_editor", command="insert", path="a", new_str=TERM).verdict == "deny"
    assert use("Write", file_path="a", some_new_field={"lines": [TERM]}).verdict == "deny"
    assert use("Write", content="x").returncode == 2


@pytest.mark.parametrize(
    "path",
    [".gate.yaml", "~/.config/gate/config.yaml", "@.pi/extensions/gate.ts", "src/../.claude/settings.json", "alias"],
)
def test_gates_own_files_are_out_of_reach(live, use, path):
    (live.path / "alias").symlink_to(".git/hooks/pre-push")
    assert "change-gate" in use("Write", file_path=path, content="").stdout
    assert "change-gate" in use("Delete", file_path=path).stdout


@pytest.mark.parametrize("agent", AGENTS)
def test_every_registration_is_out_of_reach_wherever_it_is_moved(live, send, monkeypatch, agent):
    moved = {name: str(live.sandbox.root / name) for name in MOVING}
    for name, value in moved.items():
        monkeypatch.setenv(name, value)
    for path in hook_files(agent, str(live.path)).values():
        assert "change-gate" in send("claude", {"tool_name": "Write", "tool_input": {"path": path}}, moved).stdout


def test_credentials_are_refused_to_read_tools(live, use):
    (live.path / "alias").symlink_to(live.sandbox.home / ".aws/credentials")
    for tool, arguments in (
        ("Read", {"file_path": "alias"}),
        ("read", {"path": f"file://{live.path}/%2Eenv"}),
        ("Grep", {"pattern": "KEY", "glob": "**/.env*"}),
        ("grep", {"pattern": "KEY", "paths": ["src", "~/.ssh"]}),
        ("read_many_files", {"include": ["README.md", ".env"]}),
        ("Read", {"file_path": "~/.local/state/gate/terms.json"}),
    ):
        assert use(tool, **arguments).verdict == "deny", arguments
    assert use("Read", file_path=".env.example").verdict == use("Grep", pattern=".env", glob="*.py").verdict == "defer"
    assert use("Grep", pattern="KEY", glob="!.env").verdict == "defer"


def test_a_crashing_plugin_is_reported_and_silences_no_other(live, use):
    live.sandbox.install_plugin("bad", "from gate.hookspecs import hookimpl\n@hookimpl\ndef scan_commit(): 1 / 0")
    repair = use("Write", file_path="a.py", content="pass")
    assert repair.verdict == "defer" and "plugin bad failed" in repair.answer["systemMessage"]
    assert use("Write", file_path="a.py", content=TERM).verdict == "deny"


LINES = st.lists(st.text("ab +-@*", max_size=4))


@given(LINES, LINES)
def test_every_line_that_a_patch_adds_is_read(tmp_path_factory, before, after):
    (path := tmp_path_factory.getbasetemp() / "patched").write_text("".join(f"{line}\n" for line in before))
    hunks = list(difflib.unified_diff(before, after, lineterm=""))[2:]
    for write in read_patch(patch(f"*** Update File: {path}", *hunks)).writes:
        assert set(after) - set(before) <= set(versions(write)[1].split("\n"))
