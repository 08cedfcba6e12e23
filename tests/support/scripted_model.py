"""Runs an agent against a model that follows a script: `scripted_model.py STEPS REQUESTS AGENT [ARGS...]`.

Start it in a new network namespace, where it is all that the agent can reach. STEPS is a JSON list. Each item is a
tool's name and arguments, or null to end a turn. What the agent sends is appended to REQUESTS.
"""

import json
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PORT = 8471
URL = f"http://127.0.0.1:{PORT}"


def chat_completions(number, call):
    delta = {"role": "assistant", "content": "Done."}
    if call:
        function = {"name": call[0], "arguments": json.dumps(call[1])}
        calls = [{"index": 0, "id": f"call_{number}", "type": "function", "function": function}]
        delta = {"role": "assistant", "tool_calls": calls}
    chunk = {"id": f"chat_{number}", "object": "chat.completion.chunk", "created": 1, "model": "scripted"}
    yield chunk | {"choices": [{"index": 0, "delta": delta, "finish_reason": None}]}
    yield chunk | {"choices": [{"index": 0, "delta": {}, "finish_reason": "tool_calls" if call else "stop"}]}


def messages(number, call):
    usage = {"input_tokens": 1, "output_tokens": 1}
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": "Done."}
    if call:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": call[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(call[1])}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "scripted", "content": []}
    yield {"type": "message_start", "message": message | {"usage": usage}}
    yield {"type": "content_block_start", "index": 0, "content_block": block}
    yield {"type": "content_block_delta", "index": 0, "delta": delta}
    yield {"type": "content_block_stop", "index": 0}
    yield {"type": "message_delta", "delta": {"stop_reason": "tool_use" if call else "end_turn"}, "usage": usage}
    yield {"type": "message_stop"}


def responses(number, call):
    item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
    if call:
        item = {"type": "function_call", "call_id": f"call_{number}", "name": call[0], "arguments": json.dumps(call[1])}
    if call and isinstance(call[1], str):
        item = {"type": "custom_tool_call", "call_id": f"call_{number}", "name": call[0], "input": call[1]}
    yield {"type": "response.created", "response": {"id": f"resp_{number}"}}
    yield {"type": "response.output_item.done", "item": item}
    yield {"type": "response.completed", "response": {"id": f"resp_{number}"}}


def generate_content(number, call):
    part = {"functionCall": {"name": call[0], "args": call[1]}} if call else {"text": "Done."}
    yield {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}


PROTOCOLS = {
    "/chat/completions": chat_completions,
    "/messages": messages,
    "/responses": responses,
    ":streamGenerateContent": generate_content,
}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body, path = self.rfile.read(int(self.headers["Content-Length"])), self.path.partition("?")[0]
        if not (protocol := next((it for ending, it in PROTOCOLS.items() if path.endswith(ending)), None)):
            return self.send_error(404)
        with self.server.requests.open("a") as log:
            print(json.dumps(request := json.loads(body)), file=log)
        steps = self.server.steps
        call = steps.pop(0) if steps and request.get("tools") else None  # One without tools asks for a title.
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for event in protocol(len(steps), call):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
        return None

    def log_message(self, *_):
        pass


def main(steps, requests, *agent):
    assert Path("/proc/self/net/route").read_text().count("\n") <= 1, "this network leads somewhere"
    assert socket.if_nameindex()[0][1] == "lo"
    server = ThreadingHTTPServer(("127.0.0.1", PORT), Handler)
    server.steps, server.requests = json.loads(steps), Path(requests)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return subprocess.run(agent, stdin=subprocess.DEVNULL, timeout=240).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
