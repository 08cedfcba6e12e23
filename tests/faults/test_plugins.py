"""Plugins that hang."""

import pytest

HANGS = """
    import time
    from gate.hookspecs import Finding, Later, hookimpl

    def hang():
        while True:
            try:
                time.sleep(100)
            except Exception:
                pass
"""


@pytest.mark.parametrize(
    "body",
    [
        "@hookimpl\n    def scan_commit(commit): hang()",
        "@hookimpl\n    def scan_commit(commit): yield hang()",
        "@hookimpl\n    def scan_commit(commit): pass\n    @hookimpl\n    def declare_patterns(): hang()",
        "hang()",
    ],
    ids=["call", "generator", "patterns", "import"],
)
def test_a_hanging_plugin_is_named_and_the_rest_still_run(repo, body):
    repo.commit({".env": "MODE=debug\n"})
    repo.scan()
    repo.sandbox.install_plugin("stuck", f"{HANGS}\n    {body}")
    repo.sandbox.configure("plugin_timeout: 2")
    report = repo.scan("--range", "HEAD", "--only", "stuck,filenames")
    assert (report["status"], [finding["rule"] for finding in report["findings"]]) == (2, ["env-file"])
    assert any("stuck" in error and "no answer in 2 s" in error for error in report["errors"])


def test_a_hanging_classifier_allows_nothing(repo):
    repo.sandbox.install_plugin("stuck", f"{HANGS}\n    @hookimpl\n    def classify_command(command): hang()")
    repo.gate("plugins")
    repo.sandbox.configure("plugin_timeout: 2")
    result = repo.gate("check", "git status")
    assert "no answer in 2 s" in result.output
    assert not result.stdout.startswith("allow")
