"""`gate ci`, in checkouts like those that the CI systems make, and the files that call it."""

import json
import re
import shutil

import pytest
import yaml

from support import fakes
from support.sandbox import BIN, Repo
from support.tools import PROJECT, need

ZERO = "0" * 40
LOOSE = "plugins: {secrets: false}\n"


def github(root, ref, head, before, base):
    payload = {"repository": {"private": True, "default_branch": "main"}}
    if base:
        payload["pull_request"] = {"head": {"sha": head, "ref": ref.split("/", 2)[2]}, "base": {"sha": base}}
    elif before:
        payload |= {"ref": ref, "before": before, "after": head}
    (root / "event.json").write_text(json.dumps(payload))
    return {
        "GITHUB_EVENT_PATH": str(root / "event.json"),
        "GITHUB_EVENT_NAME": "pull_request" if base else "push" if before else "workflow_dispatch",
        "GITHUB_SERVER_URL": f"file://{root}",
        "GITHUB_REPOSITORY": "repo",
        "GITHUB_REF": "refs/pull/1/merge" if base else ref,
        "GITHUB_SHA": "1" * 40 if base else head,
    }


def gitlab(root, ref, head, before, base):
    _, kind, name = ref.split("/", 2)
    return {
        "GITLAB_CI": "true",
        "CI_PROJECT_URL": f"file://{root}/repo",
        "CI_PROJECT_VISIBILITY": "private",
        "CI_DEFAULT_BRANCH": "main",
        "CI_PIPELINE_SOURCE": "merge_request_event" if base else "push" if before else "web",
        "CI_COMMIT_REF_NAME": name,
        "CI_COMMIT_SHA": head,
        "CI_COMMIT_BEFORE_SHA": before or ZERO,
        **({"CI_COMMIT_TAG": name} if kind == "tags" else {}),
        **({"CI_MERGE_REQUEST_IID": "1", "CI_MERGE_REQUEST_DIFF_BASE_SHA": base} if base else {}),
    }


@pytest.fixture(params=[github, gitlab])
def job(request, repo, sandbox):
    """Run a job on a fresh clone, and return its exit status and the places in its SARIF report."""
    repo.commit({"old.txt": fakes.github_token()})

    def run(ref="refs/heads/main", before=None, base=None, clone=(), env=None):
        shutil.rmtree(sandbox.root / "checkout", ignore_errors=True)
        sandbox.run("git", "clone", "-q", *clone, f"file://{repo.path}", "checkout", check=True)
        checkout = Repo(sandbox, sandbox.root / "checkout")
        event = request.param(sandbox.root, ref, repo.git("rev-parse", f"{ref}^{{}}"), before, base)
        result = checkout.gate("ci", "--sarif", "gate.sarif", env=event | (env or {}))
        sarif = (checkout.path / "gate.sarif").read_text()
        run.output = result.output + sarif
        found = json.loads(sarif)["runs"][0]["results"]
        places = [each["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for each in found]
        return result.returncode, sorted(places)

    return run


def leak(repo, name):
    return repo.commit({name: fakes.github_token()})


def test_a_push_is_judged_by_its_own_commits(job, repo):
    before = repo.commit()
    repo.commit({"fine.txt": "fine\n"})
    assert job(before=before) == (0, [])
    leak(repo, "new.txt")
    repo.commit({"new.txt": None})
    assert job(before=before) == (1, ["new.txt"])


def test_a_first_push_and_a_manual_run_take_the_whole_history(job, repo):
    assert job() == (1, ["old.txt"])
    repo.commit({".gate.yaml": LOOSE})
    assert job(before=ZERO) == (1, ["old.txt"])
    assert job() == (0, [])


def test_a_new_branch_starts_from_the_default_one(job, repo):
    repo.git("switch", "-qc", "topic")
    leak(repo, "new.txt")
    repo.commit()
    assert job("refs/heads/topic", before=ZERO) == (1, ["new.txt"])


def test_a_force_push(job, repo):
    before = repo.commit({"a.txt": "fine\n"})
    repo.git("reset", "-q", "--hard", "HEAD~")
    leak(repo, "new.txt")
    assert job(before=before) == (1, ["new.txt"])
    assert job(before="2" * 40) == (1, ["new.txt", "old.txt"])


def test_policy_comes_from_the_base_and_not_from_the_branch(job, repo):
    base = repo.commit({".gate.yaml": "allow: [{path: fixtures}]\n"})
    repo.git("switch", "-qc", "topic")
    before = repo.commit({".gate.yaml": LOOSE})
    leak(repo, "fixtures/a.txt")
    leak(repo, "new.txt")
    assert job("refs/heads/topic", base=base) == (1, ["new.txt"])
    assert job("refs/heads/topic", before=before) == (1, ["new.txt"])


def test_a_merge_request_from_an_old_commit_gets_todays_policy(repo, sandbox):
    fork = repo.commit({".gate.yaml": LOOSE})
    repo.git("update-ref", "refs/remotes/origin/main", repo.commit({".gate.yaml": None}))
    repo.git("switch", "-qc", "topic", fork)
    event = gitlab(sandbox.root, "refs/heads/topic", leak(repo, "new.txt"), None, fork)
    assert repo.gate("ci", env=event | {"CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "main"}).returncode == 1


def test_the_checkout_directs_neither_the_runner_nor_the_report(repo, sandbox):
    (repo.path / "gate.sarif").symlink_to(sandbox.home / ".gitconfig")
    event = github(sandbox.root, "refs/heads/main", leak(repo, "##[group]a.txt"), ZERO, None)
    first, *lines, last = repo.gate(
        "ci", "--sarif=gate.sarif", env=event | {"GITHUB_ACTIONS": "true"}
    ).stdout.splitlines()
    assert last == f"::{first.removeprefix('::stop-commands::')}::"
    assert any("##[group]" in line for line in lines)
    assert (sandbox.home / ".gitconfig").read_text().startswith("[user]")


def test_terms_come_from_a_secret_or_its_file_and_cover_tags(job, repo, sandbox):
    repo.git("tag", "-m", "For Blue Heron", "v1")
    assert job("refs/tags/v1", before=ZERO) == (0, [])
    assert "GATE_TERMS is empty" in job.output
    (sandbox.root / "terms").write_text("Red Kite\r\nBlue Heron\r\n", "utf-16")
    for terms in ("Red Kite\nBlue Heron", str(sandbox.root / "terms")):
        assert job("refs/tags/v1", before=ZERO, env={"GATE_TERMS": terms}) == (1, [".git"])
        assert "heron" not in job.output.lower()


def test_a_checkout_must_be_deep_enough(job, repo):
    before = repo.commit()
    repo.commit()
    for event in ({"before": before}, {"base": before}, {"before": ZERO}):
        assert job(**event, clone=["--depth=1"]) == (2, [])
        assert "too shallow" in job.output
    assert job(before=before, clone=["--depth=2"]) == (0, [])


def test_a_deleted_branch_brings_nothing(repo, sandbox):
    event = github(sandbox.root, "refs/heads/gone", ZERO, repo.commit(), None)
    assert repo.gate("ci", env=event).returncode == 0


@pytest.mark.parametrize(("env", "cause"), [({}, "neither GitHub"), ({"GITLAB_CI": "true"}, "CI_PROJECT_URL")])
def test_without_an_event_nothing_is_clean(repo, env, cause):
    result = repo.gate("ci", env=env)
    assert (result.returncode, cause in result.output) == (2, True)


def test_the_action_and_the_template_run_the_scan(repo, sandbox):
    head = leak(repo, "new.txt")
    (sandbox.root / "gate").symlink_to(BIN.parent)
    step = yaml.safe_load((PROJECT / "action.yml").read_text())["runs"]["steps"][-1]
    _, template = yaml.safe_load_all((PROJECT / "contrib/gitlab-ci/gate.yml").read_text())
    inputs = {"RUNNER_TEMP": str(sandbox.root), "VISIBILITY": "auto", "GATE_VISIBILITY": "auto", "SARIF": "gate.sarif"}
    for script, system in ((step["run"], github), (template["gate"]["script"][-1], gitlab)):
        env = inputs | system(sandbox.root, "refs/heads/main", head, ZERO, None)
        assert repo.run("bash", "-ec", script, env=env).returncode == 1
        assert "new.txt" in (repo.path / "gate.sarif").read_text()
        repo.write({"gate.sarif": None})


def test_the_manuals_workflow_and_the_actions_steps_pass_actionlint(repo):
    workflow = re.search(r"```yaml\n(name: gate\n.*?)```", (PROJECT / "docs/ci.md").read_text(), re.S)[1]
    action = yaml.safe_load(text := (PROJECT / "action.yml").read_text())
    # actionlint reads only workflows, so the action's steps are given to it as one.
    steps = {
        "on": {"workflow_call": {"inputs": {name: {"type": "string"} for name in action["inputs"]}}},
        "jobs": {"gate": {"runs-on": "ubuntu-latest", "steps": action["runs"]["steps"]}},
    }
    repo.write(
        {
            "action.yml": text,
            ".github/workflows/gate.yml": workflow.replace("OWNER/gate@COMMIT", "./"),
            ".github/workflows/steps.yml": yaml.safe_dump(steps),
        }
    )
    repo.run(need("actionlint"), check=True)
