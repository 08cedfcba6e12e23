"""Codex's rollouts."""

import json
import re
import shlex

from gate.hookspecs.rehearsal import Scene
from gate.plugins.tracking.replay.calls import Fields, Reader, part, text

_SHELL_TOOLS = ("exec_command", "shell_command", "shell", "container.exec")
_ESCALATIONS = ("require_escalated", "with_additional_permissions")
# In code mode a model calls its tools from JavaScript. Only arguments that are written out can be read.
_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`(?:[^`\\$]|\\.|\$(?!\{))*+`"""
_SCRIPT_CALL = rf"""(?s)\btools\.(?:exec|shell)_command\(\s*(?:\{{((?:{_STRING}|[^{{}}"'`])*+\}}?))?"""
_PROPERTY = rf"""(?s)(?:\b(\w++)["']?\s*:\s*({_STRING})(?=\s*[,}}]))|:\s*(?:{_STRING})"""
_ESCAPE = r"""(?s)\\(?:(u[0-9A-Fa-f]{4}|[bfnrt])|.)|["]"""


class Codex(Reader):
    agent = "codex"
    types = ("session_meta", "turn_context", "response_item")

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._started = self._worker = False
        self._policy = ""

    def read(self, record: Fields) -> None:
        payload = part(record, "payload")
        if record["type"] == "response_item":
            for arguments in _shell_arguments(payload):
                self._use(record, text(payload, "call_id"), arguments)
            return
        self._directory = self._place(text(payload, "cwd"))
        self._policy = text(payload, "approval_policy") or self._policy
        if record["type"] == "session_meta" and not self._started:  # A fork repeats its parent's, after its own.
            self._started, self._worker = True, "subagent" in part(payload, "source")
            self._session = text(payload, "id") or self._session
            self._branches[self._directory] = text(part(payload, "git"), "branch")

    def _use(self, record: Fields, call: str, arguments: Fields) -> None:
        directory = self._place(text(arguments, "workdir") or text(arguments, "working_directory"))
        leaves_sandbox = (
            arguments.get("sandbox_permissions") in _ESCALATIONS or arguments.get("with_escalated_permissions") is True
        )
        prompted = None if self._policy == "untrusted" else leaves_sandbox and self._policy != "never"
        # A hook cannot make Codex prompt.
        self._add(record, call, _line(arguments), Scene(directory, "", self._worker, prompts=False), prompted)


def _shell_arguments(payload: Fields) -> list[Fields]:
    kind, name = payload.get("type"), payload.get("name")
    if kind == "local_shell_call":
        return [part(payload, "action")]
    if kind == "custom_tool_call" and name == "exec":
        return [_literals(body) for body in re.findall(_SCRIPT_CALL, text(payload, "input"))]
    if kind != "function_call" or name not in _SHELL_TOOLS:
        return []
    try:
        return [part({"": json.loads(text(payload, "arguments"))}, "")]
    except ValueError, RecursionError:
        return [part(payload, "arguments")]


def _literals(body: str) -> Fields:
    return {key: _unquoted(value) for key, value in re.findall(_PROPERTY, body) if key}


def _unquoted(literal: str) -> str:
    """Read a JavaScript string, by way of JSON."""

    def as_json(found: re.Match[str]) -> str:
        return found[0] if found[1] else json.dumps(found[0][-1].removesuffix("\n"))[1:-1]

    return str(json.loads(f'"{re.sub(_ESCAPE, as_json, literal[1:-1])}"', strict=False))


def _line(arguments: Fields) -> str:
    """Older releases give an argv, which is usually a shell with the line as its last word."""
    argv = arguments.get("command")
    if not (isinstance(argv, list) and all(isinstance(word, str) for word in argv)):
        return text(arguments, "cmd") or text(arguments, "command")
    in_shell = len(argv) == 3 and re.fullmatch(r"(?:.*/)?(?:ba|z)?sh -l?c", " ".join(argv[:2]))
    return str(argv[2]) if in_shell else shlex.join(argv)
