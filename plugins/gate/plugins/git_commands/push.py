"""Where a push really goes."""

import os
from collections.abc import Iterator

from gate.hookspecs import Rule, Verdict, Word
from gate.plugins.git_commands import rules
from gate.plugins.git_commands.branches import DETACHED, UNKNOWN, possible_branches, resolved
from gate.plugins.git_commands.call import Call
from gate.plugins.git_commands.settings import is_true

_PUSHES_SUBMODULES = ("on-demand", "only")
_BY_OPTION = {
    "force": rules.PUSH_FORCE,
    "mirror": rules.PUSH_MIRROR,
    **dict.fromkeys(("delete", "prune"), rules.PUSH_DELETE),
    **dict.fromkeys(("all", "branches"), rules.PUSH_MANY),
    **dict.fromkeys(("tags", "follow-tags"), rules.PUSH_TAGS),
}


def judge_push(call: Call) -> Iterator[Verdict]:
    """Yield every objection to a push."""
    yield from (rule.verdict() for option, rule in _BY_OPTION.items() if call.has(option))
    words = [value for word in call.operands for value in resolved(word, call)]
    if not all(word.known for word in words) or (call.options.unclear and words == call.operands):
        yield rules.NOT_UNDERSTOOD.verdict()
    expected = possible_branches(call)
    for branch in sorted(expected):
        yield from _judge_from(call, branch, words)
    if not call.live:
        yield rules.PUSH_UNSCANNED.verdict()
    doubtful = any(any(_judge_from(call, it, words)) for it in possible_branches(call, doubting=True) - expected)
    sends_more = (
        is_true(call.setting("push.followtags")) or call.setting("push.recursesubmodules") in _PUSHES_SUBMODULES
    )
    if doubtful or sends_more:
        yield rules.OTHER.verdict()


def _judge_from(call: Call, branch: str, words: list[Word]) -> Iterator[Verdict]:
    remote = words[0] if words else call.options.value("repo") or _default_remote(call, branch)
    if not is_remote_name(call, remote):
        yield rules.PUSH_URL.verdict()
    if is_true(call.setting(f"remote.{remote}.mirror")):
        yield rules.PUSH_MIRROR.verdict()
    for refspec in _refspecs(call, remote, branch, words[1:]):
        yield from _judge_refspec(call, refspec, branch)


def is_remote_name(call: Call, remote: str) -> bool:
    """Whether a word names a remote. One that is neither configured nor a path is a slip, on which git fails."""
    if f"remote.{remote}.url" in call.config:
        return True
    plain = remote.replace("-", "").replace("_", "").isalnum()
    return plain and not any(os.path.exists(os.path.join(call.directory or "", remote + end)) for end in ("", ".git"))


def _default_remote(call: Call, branch: str) -> str:
    keys = (f"branch.{branch}.pushremote", "remote.pushdefault", f"branch.{branch}.remote")
    names = [key[7:-4] for key in call.config if key.startswith("remote.") and key.endswith(".url")]
    return next(filter(None, map(call.setting, keys)), names[0] if len(names) == 1 else "origin")


def _refspecs(call: Call, remote: str, branch: str, given: list[Word]) -> Iterator[str]:
    """Yield the refspecs that git would use, once the config has had its say."""
    configured, mode = call.config.get(f"remote.{remote}.push", ()), call.setting("push.default").lower()
    if not given and not call.has("all", "branches", "mirror", "tags"):
        yield from configured or ([":"] if mode == "matching" else _by_default(call, branch, mode) or ["HEAD"])
    for index, word in enumerate(given):
        name = _short(word.removeprefix("+"))
        if given[index - 1 : index] == ["tag"]:
            yield f"refs/tags/{word}"
        elif ":" in word or name in ("HEAD", "@"):
            yield word
        else:
            mapped = [found for refspec in configured if (found := _mapped(refspec, name))]
            force = "+" if word.startswith("+") else ""
            yield from [force + it for it in mapped[:1] or _by_default(call, name, mode)] or [word]


def _by_default(call: Call, branch: str, mode: str) -> list[str]:
    if mode not in ("upstream", "tracking"):
        return []
    upstreams = (*call.config.get(f"branch.{branch}.merge", ()), *call.config.get("branch.*.merge", ()))
    return [f"{branch}:{upstream}" for upstream in upstreams] + ([branch] if "branch.*.merge" in call.config else [])


def _mapped(refspec: str, branch: str) -> str | None:
    source, _, destination = refspec.removeprefix("+").partition(":")
    start, star, end = source.partition("*")
    force, ref = "+" if refspec.startswith("+") else "", f"refs/heads/{branch}"
    if star and destination and ref.startswith(start) and ref.endswith(end):
        return f"{force}{ref}:{destination.replace('*', ref[len(start) : len(ref) - len(end)])}"
    return refspec if destination and source == ref else None


def _judge_refspec(call: Call, refspec: str, branch: str) -> Iterator[Verdict]:
    if refspec.startswith("+"):
        yield rules.PUSH_FORCE.verdict()
    source, colon, destination = refspec.lstrip("+").partition(":")
    if colon and destination and not source:
        yield rules.PUSH_DELETE.verdict()
    if not colon and source in ("HEAD", "@"):
        source = destination = "HEAD" if branch in (UNKNOWN, DETACHED) else f"refs/heads/{branch}"
    if rule := _objection(call, source, destination or source):
        named = rule is rules.PUSH_PROTECTED
        yield rule.verdict(f"It goes to {_short(destination or source)}." if named else "")


def _objection(call: Call, source: str, destination: str) -> Rule | None:
    if not destination or any(character in destination for character in "*?["):
        return rules.PUSH_MANY
    if destination in ("HEAD", "@"):
        return rules.NOT_UNDERSTOOD if call.live else None
    if call.is_protected(_short(destination)):
        return rules.PUSH_PROTECTED
    if destination.startswith(("refs/heads/", "heads/")):
        return None
    if destination.startswith(("refs/tags/", "tags/")) or _is_tag(call, source) or _is_tag(call, destination):
        return rules.PUSH_TAGS
    return rules.OTHER if destination.startswith("refs/") or "@{" in destination else None


def _is_tag(call: Call, name: str) -> bool:
    made = any(other.name == "tag" and name in other.operands[:1] for other in call.earlier)
    looks_so = name[:1] == "v" and name[1:].replace(".", "").isdigit() and "." in name  # It may yet be fetched or made.
    return made or call.has_ref(f"refs/tags/{name}") or (looks_so and not call.has_ref(f"refs/heads/{name}"))


def _short(ref: str) -> str:
    return ref.removeprefix("refs/heads/") if ref.startswith("refs/") else ref.removeprefix("heads/")
