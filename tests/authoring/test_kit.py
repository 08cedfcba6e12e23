"""The pytest kit: it serves each hook, and its contract catches each fault that it names."""

import textwrap

import pytest

from gate.testing import PluginTester

SHIP = """
@hookimpl
def scan_commit(commit):
    for change in commit.changes:
        for line in change.added_lines():
            if "DO NOT SHIP" in line.text:
                yield Finding("ship", "Marked.", change.path, line.number)
"""
LEAKS = {"a.py": "x = 1\n# DO NOT SHIP\n"}


@pytest.fixture
def make(repo):
    def install(source):
        repo.sandbox.install_plugin("mine", "from gate.hookspecs import *\n" + textwrap.dedent(source))
        return PluginTester(repo, "mine")

    return install


def test_a_scan_reads_one_commit_with_one_plugin(make):
    plugin = make(SHIP)
    assert plugin.assert_finds(LEAKS | {".env": "A=1\n"}, "ship", line=2)["plugin"] == "mine"
    plugin.assert_passes({"b/.env": "A=1\n"})
    plugin.configure(alongside=["filenames"])
    assert [found["plugin"] for found in plugin.scan({"c/.env": "A=1\n"})] == ["filenames"]


def test_assertions_fail_and_say_what_happened(make):
    plugin = make(SHIP)
    with pytest.raises(AssertionError, match=r"'line': 1.*'line': 2"):
        plugin.assert_finds(LEAKS, "ship", line=1)
    with pytest.raises(AssertionError, match="expected no finding"):
        plugin.assert_passes({"b.py": "# DO NOT SHIP now\n"})
    with pytest.raises(AssertionError, match="got defer"):
        plugin.assert_verdict("make", "ask")
    with pytest.raises(AssertionError, match="pip install"):
        PluginTester(plugin.repo, "absent")


def test_a_crash_shows_its_traceback(make):
    plugin = make("@hookimpl\ndef scan_commit(commit): commit.files")
    with pytest.raises(AssertionError, match=r"(?s)Traceback.*no attribute 'files'"):
        plugin.scan(LEAKS)


def test_a_review_runs_for_public_targets(make):
    plugin = make("@hookimpl\ndef review_diff(diff): yield Finding('big', 'Too big.')")
    assert [found["rule"] for found in plugin.scan({"a": "a"})] == ["big"]
    assert plugin.scan({"a": "b"}, public=False) == []


def test_declared_rules_are_tried(make):
    source = """
        RULE = Rule("drop", "deny", "It drops.", example="db drop", cousin={cousin!r})

        @hookimpl
        def declare_rules(): return [RULE]

        @hookimpl
        def classify_command(command): return RULE.verdict() if "drop" in command.args else None
    """
    make(source.format(cousin="db list")).assert_rules()
    with pytest.raises(AssertionError, match="db help drop: it is stopped"):
        make(source.format(cousin="db help drop")).assert_rules()


def test_a_refresh_asks_a_real_server(make, json_server):
    plugin = make(f"""
        @hookimpl
        def refresh_visibility():
            from gate.hookspecs.forge import Client
            for url, public in Client("{json_server.url}", {{"X-Token": "t"}}).get("/repos?page=1").items():
                yield Visibility((url,), public)
    """)
    json_server.reply("/repos", {"https://git.example.com/a": False, "https://git.example.com/b": True})
    remotes = plugin.refresh("git@git.example.com:a.git", "https://git.example.com/b", "https://git.example.com/c")
    assert [remote["state"] for remote in remotes] == ["private", "public", "unknown"]
    assert [(each.path, each.headers["x-token"]) for each in json_server.requests] == [("/repos?page=1", "t")]
    json_server.reply("/repos", {}, status=401)
    with pytest.raises(AssertionError, match="401"):
        plugin.refresh()


def test_a_sound_plugin_keeps_the_contract(make):
    make("import dataclasses, json, pathlib, re\n" + SHIP).assert_contract(LEAKS)


RAW = """
@hookimpl
def scan_commit(commit):
    return [Finding("ship", "Marked.", change.path) for change in commit.changes if b"DO NOT SHIP" in change.data]
"""
SUBCOMMAND = "@hookimpl\ndef describe_plugin(): return About(subcommands=(('scan', ''),))\n"
BREACHES = {
    "repeats the matched text": SHIP.replace('"Marked."', "f'Found {line.text}'"),
    "`fix` repeats": SHIP.replace("line.number", "line.number, value='NOT SHIP', fix='Remove NOT SHIP.'"),
    "stops an ordinary commit": SHIP.replace("DO NOT SHIP", "Hello"),
    "finds nothing": SHIP.replace("DO NOT SHIP", "NEVER"),
    "(?s)parent already had.*saved with UTF-16": RAW,
    "UnicodeDecodeError": RAW.replace('b"DO NOT SHIP" in change.data', '"DO NOT SHIP" in change.data.decode()'),
    "Importing it imports yaml": "import yaml\n@hookimpl\ndef classify_command(): pass",
    "more modules.*urllib": "import urllib.request\n@hookimpl\ndef classify_command(): pass",
    "imports gate.core": "@hookimpl\ndef classify_command():\n  from gate import core",
    'Did you mean "scan_commit"': SHIP.replace("scan_commit", "scan_comit"),
    "`gate scan` is taken": SUBCOMMAND + "@hookimpl\ndef run_subcommand(): pass",
    "stops everyday commands": "@hookimpl\ndef classify_command(command): return Verdict('ask')",
    "has a rule push-force": "@hookimpl\ndef classify_command(): pass\n"
    "@hookimpl\ndef declare_rules(): return Rule('push-force', 'ask', 'No.', '', '', '')",
    "It allows": "@hookimpl\ndef classify_command(command): return Verdict('allow')",
    "IndexError": "@hookimpl\ndef classify_command(command):\n  command.program == 'git' and command.args[0]",
    "Report only what you know": "@hookimpl\ndef refresh_visibility():\n"
    "  yield Visibility(('https://git.invalid/nobody/nothing',), False)",
    "without a tuple of URLs": "@hookimpl\ndef refresh_visibility(): yield Visibility('https://example.com/a', True)",
}


@pytest.mark.parametrize("breach", BREACHES)
def test_the_contract_catches(make, breach):
    with pytest.raises(AssertionError, match=breach):
        make(BREACHES[breach]).assert_contract(LEAKS)


def test_the_contract_passes_a_lazy_import(make):
    make(f"lazy import yaml\n{SHIP}").assert_contract(LEAKS)
