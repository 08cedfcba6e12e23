"""Tainting, as an agent works, what the person pastes and what their private sources say."""

import os
import re
from fnmatch import fnmatchcase

from gate.hookspecs import Host, Settings
from gate.hookspecs.events import Event
lazy from gate.plugins.tainted_terms import store, tokens

_MOST_CHARACTERS = 1 << 20
_MOST_TERMS_AT_ONCE = 2000  # One long answer must not push out everything older.
_LONGEST_TYPED = 300


def learn(event: Event, settings: Settings, host: Host) -> None:
    if event.kind == "prompt":
        text = "" if event.worker else _pasted(event.text, settings["prompts"])
    else:
        text = event.text if _is_private(event, settings) else ""
    if not text.strip():
        return
    own = {token.casefold() for token in tokens.extract(event.request[:_MOST_CHARACTERS])}
    found = [it for it in tokens.extract_without_secrets(text[:_MOST_CHARACTERS], host) if it.casefold() not in own]
    if len(text) > _MOST_CHARACTERS or len(found) > _MOST_TERMS_AT_ONCE:
        host.say("only the first part of this long text was tainted.")
    if found:
        store.add(host, found[:_MOST_TERMS_AT_ONCE], settings["days"])


def _pasted(prompt: str, mode: str) -> str:
    """Few agents mark a paste. A prompt of several lines, or a long one, is taken for one."""
    if mode != "pasted":
        return prompt if mode == "all" else ""
    if marked := re.findall(r"(?s)<pasted_content\b[^<>]*>(.*?)(?:</pasted_content|\Z)", prompt):
        return "\n".join(marked)
    return prompt if "\n" in prompt.strip() or len(prompt) > _LONGEST_TYPED else ""


def _is_private(event: Event, settings: Settings) -> bool:
    if event.writes:  # Such a tool answers with what the agent wrote.
        return False
    commands = [part.strip() for part in (event.command, *re.split(r"[;&|()`\n]", event.command))]
    named = (*event.paths, *re.findall(r"[^\s;&|()<>`]+", re.sub("[\"']", "", event.command)))
    return (
        _any_match([event.tool], settings["private_tools"])
        or _any_match(commands, [glob + end for glob in settings["private_commands"] for end in ("", " *")])
        or any(_lies_in(path, event.directory, settings["private_paths"]) for path in named)
    )


def _lies_in(path: str, directory: str, globs: list[str]) -> bool:
    if not globs or "\0" in path:
        return False
    path = os.path.abspath(os.path.join(directory, os.path.expanduser(path)))
    rooted = (os.path.join("*", os.path.expanduser(glob).removeprefix("./").rstrip("/")) for glob in globs)
    return _any_match([path, os.path.realpath(path)], [glob + end for glob in rooted for end in ("", "/*")])


def _any_match(texts: list[str], globs: list[str]) -> bool:
    return any(fnmatchcase(text, glob) for text in texts if text for glob in globs)
