"""Reading and ageing the map of remotes, and pushing through the hook."""

import json

PUBLIC_ONLY_PLUGIN = """
    from gate.hookspecs import About, Finding, hookimpl

    @hookimpl
    def describe_plugin():
        return About(public_only=True)

    @hookimpl
    def scan_commit(commit):
        for change in commit.changes:
            for line in change.added_lines():
                if "in-house" in line.text:
                    yield Finding(rule="in-house", message="Not for the public.", path=change.path, line=line.number)
"""


def shown(place, *remotes):
    """Return the rows of `gate visibility show`, in a sandbox or a repository."""
    return json.loads(place.gate("visibility", "show", "--format", "json", *remotes, check=True).stdout)["remotes"]


def states(place, *remotes):
    return [row["state"] for row in shown(place, *remotes)]


def map_path(sandbox):
    return sandbox.home / ".local/state/gate/visibility.json"


def let_days_pass(sandbox, days):
    document, seconds = json.loads(map_path(sandbox).read_text()), int(days * 86400)
    for record in document["records"]:
        record["checked"] = record["checked"] and record["checked"] - seconds
    for field in ("tried", "refreshed"):
        document[field] = {plugin: when - seconds for plugin, when in document[field].items()}
    map_path(sandbox).write_text(json.dumps(document))


def guard_pushes(repo):
    hook = repo.path / ".git/hooks/pre-push"
    hook.write_text('#!/bin/sh\nexec gate hook pre-push "$@"\n')
    hook.chmod(0o755)


def judge_push(repo, url):
    """Run the hook as git would for a push of the last commit, which contacts no remote if it is clean."""
    new, old = repo.git("rev-parse", "HEAD", "HEAD~").split()
    return repo.gate("hook", "pre-push", "origin", url, stdin=f"HEAD {new} refs/heads/main {old}\n")
