"""Transcripts in the formats of Claude Code, Codex and pi."""

import json
from compression import zstd
from itertools import count

WHEN = "2026-03-01T09:00:00.000Z"
_ids = (f"call_{number}" for number in count())


def claude(directory, commands, *, mode="default", result=None, **fields):
    base = {"sessionId": "claude-1", "cwd": str(directory), "gitBranch": "fix", "timestamp": WHEN} | fields
    yield base | {"type": "user", "permissionMode": mode, "message": {"role": "user", "content": "Get on with it."}}
    for command, call in zip(commands, _ids, strict=False):
        use = {"type": "tool_use", "id": call, "name": "Bash", "input": {"command": command}}
        yield base | {"type": "assistant", "message": {"content": [{"type": "text", "text": "Next."}, use]}}
        answer = {"type": "tool_result", "tool_use_id": call, "content": "A line of output.\n" * 40}
        yield base | {"type": "user", "message": {"content": [answer]}} | (result or {})


def codex(directory, commands, *, policy="on-request", arguments=None, **meta):
    meta = {"id": "codex-1", "cwd": str(directory), "source": "cli", "git": {"branch": "fix"}} | meta
    yield {"timestamp": WHEN, "type": "session_meta", "payload": meta}
    yield {"timestamp": WHEN, "type": "turn_context", "payload": {"cwd": str(directory), "approval_policy": policy}}
    for command, call in zip(commands, _ids, strict=False):
        given = json.dumps({"cmd": command} | (arguments or {}))
        yield codex_item(type="function_call", name="exec_command", arguments=given, call_id=call)
        yield codex_item(type="function_call_output", call_id=call, output="A line of output.\n" * 40)


def codex_item(**payload):
    return {"timestamp": WHEN, "type": "response_item", "payload": payload}


def pi(directory, commands, session="pi-1"):
    yield {"type": "session", "version": 3, "id": session, "cwd": str(directory)}
    for command, call in zip(commands, _ids, strict=False):
        use = {"type": "toolCall", "id": call, "name": "bash", "arguments": {"command": command}}
        yield {"type": "message", "timestamp": WHEN, "message": {"role": "assistant", "content": [use]}}
        output = [{"type": "text", "text": "A line of output.\n" * 40}]
        yield {"type": "message", "message": {"role": "toolResult", "toolCallId": call, "content": output}}


def save(path, records):
    data = "".join(f"{json.dumps(record)}\n" for record in records).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(zstd.compress(data) if path.suffix == ".zst" else data)
    return path
