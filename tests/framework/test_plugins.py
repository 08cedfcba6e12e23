"""Third-party plugins: discovery, toggling, settings and failure."""

import json
import sys
import textwrap

import pluggy
import pytest

from gate.hookspecs import hookimpl
from support import fakes

EXAMPLE = """
from gate.hookspecs import Finding, hookimpl


@hookimpl
def scan_commit(commit):
    for change in commit.changes:
        for line in change.added_lines():
            if "DO NOT SHIP" in line.text:
                yield Finding(rule="do-not-ship", message="Marked as not for release.", path=change.path, line=line.number)
"""  # noqa: E501


def plugin(body):
    return "from gate.hookspecs import *\n" + textwrap.dedent(body)


def states(sandbox):
    return {
        row["name"]: row["state"] for row in json.loads(sandbox.gate("plugins", "--format", "json").stdout)["plugins"]
    }


@pytest.fixture
def marked(repo):
    repo.commit({"a.py": "x = 1\n# DO NOT SHIP\n"})
    return repo


def test_the_example_plugin_works_as_written(marked):
    marked.sandbox.install_plugin("ship", EXAMPLE)
    marked.commit({"a.py": None, "b.py": "# DO NOT SHIP\nx = 2\n", "c.txt": "\nDO NOT SHIP this\n".encode("utf-16")})
    found = [(finding["plugin"], finding["path"], finding["line"]) for finding in marked.findings()]
    assert found == [("ship", "c.txt", 2), ("ship", "a.py", 2)]
    marked.gate("allow", marked.findings()[0]["fingerprint"], check=True)
    assert [finding["path"] for finding in marked.findings()] == ["a.py"]


def test_installing_editing_and_toggling_take_effect_on_the_next_run(marked, sandbox):
    sandbox.install_plugin("other", plugin("@hookimpl\ndef scan_commit(): pass"))
    assert marked.findings() == []
    sandbox.install_plugin("ship", EXAMPLE)
    assert len(marked.findings()) == 1
    sandbox.gate("plugins", "disable", "ship", check=True)
    assert (marked.findings(), states(sandbox)["ship"]) == ([], "off")
    assert len(marked.findings("--range", "HEAD", "--only", "ship")) == 1
    sandbox.gate("plugins", "enable", "ship", check=True)
    assert marked.findings("--range", "HEAD", "--skip", "ship,secrets") == []
    sandbox.install_plugin("ship", EXAMPLE.replace("def scan_commit(commit)", "def scan_commit(host, commit)"))
    assert len(marked.findings()) == 1


def test_pluggys_own_marker_works_too(marked):
    source = EXAMPLE.replace(", hookimpl", "\nimport pluggy\nhookimpl = pluggy.HookimplMarker('gate')")
    marked.sandbox.install_plugin("ship", source)
    assert len(marked.findings()) == 1


def test_the_marker_is_read_by_pluggy():
    class Plugin:
        @hookimpl(specname="scan_commit")
        def anything(self):
            return "called"

    manager = pluggy.PluginManager("gate")
    manager.register(Plugin())
    assert manager.hook.scan_commit() == ["called"]


def test_a_plugin_gets_settings_and_the_shared_matcher(repo):
    source = """
        @hookimpl
        def describe_plugin():
            return About("Tickets", public_only=True, settings=(Setting("prefix", "text", "The prefix.", "OPS"),))

        @hookimpl
        def declare_patterns(settings):
            yield Pattern("ticket", rf"\\b{settings['prefix']}-(?P<value>\\d+)", where=("message",))

        @hookimpl
        def scan_commit(matches):
            return [match.finding("ticket", f"Ticket {match.value}.") for match in matches]
    """
    repo.sandbox.install_plugin("tickets", plugin(source))
    repo.commit({"a.txt": "SEC-1234567\n"}, "Fix\n\nOPS-11 SEC-7654321")
    repo.sandbox.configure("plugins: {tickets: {prefix: SEC}}")
    [finding] = repo.findings("--range", "HEAD", "--public")
    assert (finding["where"], finding["line"], finding["message"]) == ("message", 3, "Ticket [redacted].")
    assert repo.findings("--range", "HEAD", "--private") == []


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (
            "@hookimpl\ndef scan_commit(commit): raise ValueError([each.text for each in commit.changes])",
            "ValueError at",
        ),
        ("@hookimpl\ndef scan_commit(): raise SystemExit(0)", "SystemExit"),
        ("@hookimpl\ndef scan_commit(): return ['oops']", "not str"),
        ("@hookimpl\ndef scan_commit(): return True", "not bool"),
        ("@hookimpl\ndef scan_comit(commit): pass", 'Did you mean "scan_commit"?'),
        ("@hookimpl\ndef scan_commit(comit): pass", 'Did you mean "commit"?'),
        ("@hookimpl\ndef scan_commit(commit=None): pass", "has a default"),
        ("@hookimpl(wrapper=True)\ndef scan_commit():\n  yield\n  return []", "wrapper"),
        ("def scan_commit(commit): pass", "scan_commit would never be called"),
        ("def scan(commit): pass", "implements no hook"),
        ("import not_installed", "not_installed"),
        ("@hookimpl\ndef declare_patterns(): 1 / 0\n@hookimpl\ndef scan_commit(): pass", "ZeroDivisionError"),
    ],
)
def test_a_broken_plugin_is_named_silences_no_other_and_is_never_clean(repo, source, cause):
    repo.commit({"a.txt": f"{fakes.github_token()} and private words\n"})
    repo.sandbox.install_plugin("awry", plugin(source))
    report = repo.scan()
    assert (report["status"], len(report["findings"])) == (2, 1)
    assert "plugin awry" in report["errors"][0] and cause in report["errors"][0]
    assert "private words" not in report["output"]
    repo.gate("plugins", "disable", "awry", check=True)
    assert repo.scan()["status"] == 1


def test_two_plugins_of_one_name_are_refused(marked):
    marked.sandbox.install_plugin("secrets", EXAMPLE, distribution="impostor")
    assert "git-leak-gate and impostor" in marked.scan()["errors"][0]


def test_a_stray_print_does_not_corrupt_the_report(marked):
    marked.sandbox.install_plugin("chatty", plugin("print('loading')\n@hookimpl\ndef scan_commit(): print('looking')"))
    assert marked.findings() == marked.findings() == []


def test_a_plugins_lazy_import_waits_for_its_use(marked):
    source = plugin("lazy import not_installed\n@hookimpl\ndef scan_commit(): pass")
    marked.sandbox.install_plugin("patient", source)
    assert marked.scan("--range", "HEAD")["status"] == 0


def test_a_clean_scan_imports_little(marked, sandbox):
    sandbox.configure("plugins: {filenames: true}")
    sandbox.install_plugin("commands", plugin("@hookimpl\ndef classify_command(): pass"))
    marked.findings()
    result = marked.run(
        sys.executable, "-X", "importtime", sandbox.env["PATH"].split(":")[0] + "/gate", "scan", "--range", "HEAD"
    )
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "hyperscan" in imported
    heavy = {
        "gate_commands",
        "pluggy",
        "yaml",
        "regex",
        "kingfisher_sdk",
        "importlib.metadata",
        "subprocess",
        "inspect",
        "tempfile",
    }
    assert imported & heavy == set()


def test_a_damaged_or_unwritable_cache_changes_nothing(marked, sandbox):
    sandbox.env["XDG_CACHE_HOME"] = str(cache := sandbox.root / "cache")
    sandbox.env["GATE_TERMS"] = "do not ship"
    sandbox.configure("plugins: {secrets: false}")
    expected = marked.findings()
    for damage in (lambda data: data[: len(data) // 2], lambda data: data[:-9] + bytes(9), lambda data: b""):
        for path in filter(lambda path: path.is_file(), cache.rglob("*")):
            path.write_bytes(damage(path.read_bytes()))
        assert marked.findings() == expected != []
    assert marked.findings(env={"XDG_CACHE_HOME": "/dev/null/cache"}) == expected


def test_help_lists_the_commands_of_plugins_too(sandbox):
    assert "terms" in sandbox.gate("--help", check=True).stdout
    assert sandbox.gate("--version", check=True).stdout.startswith("gate ")
    result = sandbox.gate("scna")
    assert (result.returncode, 'Did you mean "scan"?' in result.stderr) == (2, True)
