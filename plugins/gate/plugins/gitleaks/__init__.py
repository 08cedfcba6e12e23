"""The gitleaks program, fed the content that gate has read."""

from gate.hookspecs import About, Commit, Host, Later, Setting, Settings, hookimpl
lazy from gate.plugins.gitleaks import batch

CONFIG_FILE = ".gitleaks.toml"
IGNORE_FILE = ".gitleaksignore"


@hookimpl
def describe_plugin() -> About:
    return About(
        "A second opinion from the gitleaks program",
        enabled=False,
        settings=(
            Setting("program", "text", "The program's name or path.", "gitleaks", shareable="gitleaks"),
            Setting("timeout", "number", "How many seconds one run may take.", 120),
            Setting("config", "files", f"A config to use in place of {CONFIG_FILE}. The last one counts."),
        ),
        policy_files=(CONFIG_FILE, IGNORE_FILE),
        allow_comments=("gitleaks:allow",),
    )


@hookimpl
def scan_commit(commit: Commit, settings: Settings, host: Host) -> Later:
    return batch.enqueue(commit, settings, host)
