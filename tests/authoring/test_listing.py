"""`gate plugins`, and what an author is told about a slip."""

import shutil
import textwrap

import pytest

SLOW = """
    import time
    from gate.hookspecs import About, Setting, hookimpl

    time.sleep(0.05)

    @hookimpl
    def describe_plugin():
        return About("Takes its time", settings=[Setting("pace", "text", "How fast.", "slow", ("slow", "fast"))])

    @hookimpl
    def scan_commit(commit):
        print("thinking")
        time.sleep(0.1)

    @hookimpl
    def classify_command():
        time.sleep(0.2)
"""


def row(place, name):
    return place.gate("plugins", "show", name, "--json", check=True).report()["plugins"][0]


def test_source_hooks_state_and_cost(sandbox):
    sandbox.install_plugin("slow", SLOW)
    found = row(sandbox, "slow")
    assert [found[key] for key in ("distribution", "version", "state", "why")] == [
        "gate-slow",
        "1.0",
        "on",
        "by default",
    ]
    assert found["hooks"] == ["classify_command", "scan_commit"]
    assert all(found["cost_ms"][part] >= least for part, least in {"load": 50, "commit": 100, "command": 200}.items())
    text = sandbox.gate("plugins", "show", "slow", check=True).stdout
    assert " ms to load, " in text and 'pace (slow | fast, default "slow"): How fast.' in text
    sandbox.gate("plugins", "disable", "slow", check=True)
    found = row(sandbox, "slow")
    assert (found["state"], found["cost_ms"]) == ("off", None) and "config.yaml" in found["why"]


def test_a_crash_costs_no_other_plugin_its_figures(sandbox):
    sandbox.install_plugin("awry", "import os, gate.hookspecs as api\n@api.hookimpl\ndef scan_commit(): os._exit(1)")
    costs = {each["name"]: each["cost_ms"] for each in sandbox.gate("plugins", "--json").report()["plugins"]}
    assert costs["awry"] is None and costs["filenames"].keys() == {"load", "commit"}


def test_an_upgrade_and_a_removal_take_effect_on_the_next_run(repo, sandbox):
    repo.commit()
    sandbox.install_plugin("slow", SLOW)
    sandbox.gate("plugins", "enable", "slow", check=True)
    metadata = (sandbox.root / "site/gate_slow-1.0.dist-info").rename(sandbox.root / "site/gate_slow-2.0.dist-info")
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: gate-slow\nVersion: 2.0\n")
    assert row(sandbox, "slow")["version"] == "2.0"
    shutil.rmtree(metadata)
    assert repo.scan()["errors"][0].endswith("Install it beside gate, or run: gate plugins disable slow")
    sandbox.gate("plugins", "disable", "slow", check=True)
    assert repo.findings() == []


def test_an_edit_to_any_module_of_a_plugin_takes_effect(sandbox):
    source = "from gate.hookspecs import *\nfrom gate_split.words import SUMMARY\n"
    source += "@hookimpl\ndef describe_plugin(): return About(SUMMARY)\n@hookimpl\ndef scan_commit(): pass\n"
    sandbox.install_plugin("split", source)
    (package := sandbox.root / "site/gate_split").mkdir()
    package.with_suffix(".py").rename(package / "__init__.py")
    for summary in ("Before", "After"):
        (package / "words.py").write_text(f"SUMMARY = {summary!r}")
        assert row(sandbox, "split")["summary"] == summary


def about(arguments):
    return f"@hookimpl\ndef describe_plugin(): return About({arguments})\n@hookimpl\ndef scan_commit(): pass"


def patterns(arguments):
    return f"@hookimpl\ndef declare_patterns(): yield Pattern({arguments})\n@hookimpl\ndef scan_commit(): pass"


SLIPS = {
    "SyntaxError at gate_awry.py:3": "\ndef scan_commit(",
    "scan_commit would never be called": "@hookimpl\ndef declare_patterns(): pass\ndef scan_commit(matches): pass",
    "A tuple of one ends in a comma": about("settings=(Setting('a', 'text', ''))"),
    "(name, help) pairs": about("subcommands=('mine', 'Does things')"),
    'the kind of the setting "a"': about("settings=(Setting('a', 'string', ''),)"),
    'the default of the list "a"': about("settings=(Setting('a', 'list', '', ('one')),)"),
    "a: expected a whole number": about("settings=(Setting('a', 'int', '', '5'),)"),
    "pattern a is not a valid": patterns("'a', '(a'"),
    "must be Finding or Later, not dict": "@hookimpl\ndef scan_commit(): return {'rule': 'a'}",
    "`line` of its Finding must be int": "@hookimpl\ndef scan_commit(): yield Finding('a', 'A.', 'a', Line(1, 'x'))",
    "`where` of its Finding must be": "@hookimpl\ndef scan_commit(): yield Finding('a', 'A.', where='file')",
    "`regex` of its Pattern must be str": patterns("'a', __import__('re').compile('a')"),
    "`where` of its Pattern must be tuple": patterns("'a', 'a', where='content'"),
}


@pytest.mark.parametrize("cause", SLIPS)
def test_a_slip_names_the_plugin_and_the_fix(repo, cause):
    repo.commit({"a": "a\n"})
    repo.sandbox.install_plugin("awry", "from gate.hookspecs import *\n" + textwrap.dedent(SLIPS[cause]))
    [error] = repo.scan()["errors"]
    assert "plugin awry" in error and cause in error
