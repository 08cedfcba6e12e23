"""The config, the plugins, the map of remotes, and the report."""

import json
import time

import pytest

from gate.core.doctor.samples import SECRET
from support.doctor import about, examine, failures
from support.gitea import free_port

PLUGIN = "from gate.hookspecs import hookimpl\nfrom gate.hookspecs.health import Check\n@hookimpl\ndef "
FORGE = """
    from gate.hookspecs import Visibility, hookimpl

    @hookimpl
    def refresh_visibility():
        yield Visibility(("https://forge.example/a/b",), True)
"""


def said(checks):
    return " ".join(check["message"] for check in failures(checks))


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("not: [valid", "config.yaml"),
        ("plugins: {secret: true}", 'Did you mean "secrets"?'),
        ("rules: {push-forc: ask}", "no such rule"),
        ("plugins: {secrets: false}", "A push of a made-up secret got through"),
        ("allow: [{rule: '*'}]", "No plugin reports a made-up secret"),
        ("plugins: {gitleaks: {program: /nowhere/gitleaks}}", "/nowhere/gitleaks is not installed"),
    ],
)
def test_a_config_that_breaks_or_disarms_gate(guarded, sandbox, config, cause):
    sandbox.configure(config)
    assert cause in said(examine(guarded))


def test_the_repositorys_config_counts_once_it_is_trusted(guarded):
    guarded.write({".gate.yaml": "plugins: {secrets: false}\nrules: {push-force: 'off'}\n"})
    checks = examine(guarded)
    assert not failures(checks)
    assert any("gate trust" in (check["fix"] or "") for check in checks)
    guarded.gate("trust", check=True)
    checks = examine(guarded)
    assert about(checks, "scan")["state"] == "failed"
    assert about(checks, "secrets")["state"] == "warning"
    assert any("switched off in .gate.yaml: push-force" in check["message"] for check in checks)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("import nothing_of_the_kind", "cannot be loaded"),
        (PLUGIN + "scan_commit(commit): 1 / 0", "failed in scan_commit"),
        (PLUGIN + "classify_command(command): 1 / 0", "failed in classify_command"),
        (PLUGIN + "check_health(): 1 / 0", "failed in check_health"),
        (PLUGIN + "check_health(): yield Check('failed', 'No licence.', 'Buy one.')", "No licence."),
    ],
)
def test_a_plugin_that_is_broken_or_says_so(guarded, sandbox, source, cause):
    sandbox.install_plugin("extra", source)
    assert cause in said(examine(guarded))


@pytest.mark.parametrize("name", ["terms", "visibility"])
def test_damaged_state(guarded, sandbox, name):
    (state := sandbox.home / ".local/state/gate").mkdir(parents=True, exist_ok=True)
    (state / f"{name}.json").write_text("{")
    assert f"{name}.json is damaged" in said(examine(guarded))


def test_a_model_that_is_not_there_is_a_warning(guarded, sandbox):
    sandbox.configure(f"plugins: {{llm-review: {{url: 'http://127.0.0.1:{free_port()}'}}}}")
    assert about(examine(guarded), "llm-review")["state"] == "warning"


def test_a_stale_map_and_a_pin_that_the_forge_contradicts(guarded, sandbox):
    sandbox.install_plugin("forge", FORGE)
    assert "never been refreshed" in about(examine(guarded), "forge")["message"]
    guarded.gate("visibility", "refresh", check=True)
    assert about(examine(guarded), "forge")["state"] == "ok"
    guarded.git("remote", "add", "origin", "https://forge.example/a/b")
    guarded.gate("visibility", "set", "origin", "private", check=True)
    path = sandbox.home / ".local/state/gate/visibility.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"refreshed": {"forge": int(time.time()) - 9 * 86400}}))
    stale, pin = [check for check in examine(guarded) if check["layer"] == "visibility"]
    assert (stale["state"], "stale" in stale["message"]) == ("warning", True)
    assert (pin["state"], "although forge reported it public" in pin["message"]) == ("warning", True)


def test_the_report_repeats_no_term_and_no_control_character(old_git, guarded):
    guarded.gate("terms", "add", "Blue Heron", check=True)
    guarded.git("config", "core.hooksPath", "blue-heron/\x1b[2J")
    result = guarded.gate("doctor")
    assert result.returncode == 1
    assert "failed   pre-commit, commit-msg, pre-push: core.hooksPath" in result.stdout
    assert "fix: Run: gate install\n" in result.stdout
    for output in (result.output, guarded.gate("doctor", "--format=json").output):
        assert not any(text in output.lower() for text in ("heron", "\x1b", SECRET.lower()))
