"""What a CI system says of the push or pull request that started a job."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from gate.hookspecs import GateError


class Event(NamedTuple):
    url: str
    public: bool
    default_branch: str | None
    ref: str
    """The full name of the branch or tag."""
    head: str | None
    """None if the ref was deleted."""
    before: str | None = None
    """Where the ref was before a push. None if it is new."""
    base: str | None = None
    """What a pull request is to be merged into."""
    base_branch: str | None = None
    """The branch of `origin` whose policy counts, if `base` is only where the request forked from it."""
    pushed: bool = False


def current(environment: Mapping[str, str]) -> Event:
    try:
        if environment.get("GITLAB_CI"):
            return _gitlab(environment)
        if path := environment.get("GITHUB_EVENT_PATH"):
            with open(path, "rb") as file:
                return _github(environment, json.load(file))
    except KeyError as missing:
        raise GateError(f"the CI system did not give {missing}, so the commits to scan are not known.") from None
    except ValueError, TypeError, AttributeError:
        raise GateError("the file that GITHUB_EVENT_PATH names is not an event.") from None
    raise GateError("this is neither GitHub Actions nor GitLab CI. Use: gate scan --range BASE..HEAD --config-ref BASE")


def _github(environment: Mapping[str, str], payload: dict[str, Any]) -> Event:
    repository = payload.get("repository") or {}
    event = Event(
        url=f"{environment['GITHUB_SERVER_URL']}/{environment['GITHUB_REPOSITORY']}",
        public=repository.get("private") is not True,
        default_branch=repository.get("default_branch"),
        ref=environment["GITHUB_REF"],
        head=_commit(environment["GITHUB_SHA"]),
    )
    if request := payload.get("pull_request"):  # GITHUB_SHA is then a trial merge, or the base.
        head, base = request["head"], request["base"]
        return event._replace(ref=f"refs/heads/{head['ref']}", head=_commit(head["sha"]), base=_commit(base["sha"]))
    if group := payload.get("merge_group"):
        return event._replace(head=_commit(group["head_sha"]), base=_commit(group["base_sha"]))
    if environment["GITHUB_EVENT_NAME"] == "push":
        before, after = _commit(payload["before"]), _commit(payload["after"])
        return event._replace(ref=payload["ref"], head=after, before=before, pushed=True)
    return event


def _gitlab(environment: Mapping[str, str]) -> Event:
    def request(name: str) -> str:
        return environment.get(f"CI_MERGE_REQUEST_{name}", "")

    event = Event(
        url=request("PROJECT_URL") or environment["CI_PROJECT_URL"],
        public=environment.get("CI_PROJECT_VISIBILITY") not in ("private", "internal"),
        default_branch=environment.get("CI_DEFAULT_BRANCH"),
        ref=f"refs/{'tags' if environment.get('CI_COMMIT_TAG') else 'heads'}/{environment['CI_COMMIT_REF_NAME']}",
        head=_commit(environment["CI_COMMIT_SHA"]),
    )
    if request("IID"):  # The first of each pair is set only where the pipeline runs on a trial merge.
        head = _commit(request("SOURCE_BRANCH_SHA")) or event.head
        base = _commit(request("TARGET_BRANCH_SHA") or environment["CI_MERGE_REQUEST_DIFF_BASE_SHA"])
        forked_here = not request("TARGET_BRANCH_SHA") and event.url == environment["CI_PROJECT_URL"]
        return event._replace(head=head, base=base, base_branch=request("TARGET_BRANCH_NAME") if forked_here else None)
    if environment.get("CI_PIPELINE_SOURCE") == "push":
        return event._replace(before=_commit(environment["CI_COMMIT_BEFORE_SHA"]), pushed=True)
    return event


def _commit(text: str) -> str | None:
    """Return an object id, or None for the zeros that stand for none."""
    if text and (len(text) not in (40, 64) or text.strip("0123456789abcdef")):
        raise GateError("the CI system gave something other than a commit's id.")
    return text if text.strip("0") else None
