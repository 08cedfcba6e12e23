"""Loopback stand-ins for model servers. Each keeps its original's habit of loading a model for a careless client."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

GIVEAWAY = "Harrowgate"


def judge(prompt):
    """Flag the lines that name `GIVEAWAY`."""
    lines = [int(number) for number in re.findall(rf"(?m)^(\d+)\*?: .*{GIVEAWAY}", prompt)]
    return {"leak": bool(lines), "kind": "outside-party" if lines else "none", "lines": lines, "reason": ""}


class ModelServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.loaded = True
        self.context = 4096
        self.bytes_a_token = 3
        self.judge = judge
        self.finish = "stop"
        self.override = lambda path: None
        """May return a status and a body, to answer in the server's place."""
        self.requests, self.prompts, self.harm = [], [], []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def handle_error(self, request, client_address):
        """A client that has run out of time hangs up."""

    def close(self):
        self.shutdown()
        self.server_close()

    def fits(self, request):
        size = sum(len(message["content"].encode()) for message in request["messages"])
        return size / self.bytes_a_token <= self.context

    def infer(self, request, schema):
        if not self.loaded or request["model"] != "chat":
            self.harm.append("loaded a model")
        if not self.fits(request):
            self.harm.append("truncated the prompt")
        self.prompts.append(prompt := request["messages"][-1]["content"])
        answer = self.judge(prompt) if schema else "Looks fine to me!"
        return {"role": "assistant", "content": answer if isinstance(answer, str) else json.dumps(answer)}

    def complete(self, request):
        message = self.infer(request, request["response_format"].get("json_schema", {}).get("schema"))
        return 200, {"choices": [{"index": 0, "message": message, "finish_reason": self.finish}]}


class Ollama(ModelServer):
    def route(self, path, query, request):
        if path == "/api/ps":
            names = ["embed", *["chat"] * self.loaded]
            return 200, {"models": [{"name": name, "model": name, "context_length": self.context} for name in names]}
        if path == "/api/show":
            return 200, {"capabilities": ["completion" if request["model"] == "chat" else "embedding"]}
        if path != "/api/chat":
            return 404, "404 page not found"
        if request["options"].get("num_ctx") != self.context or request.keys() & {"keep_alive", "shift"}:
            self.harm.append("changed how the model is loaded")
        if request.get("truncate") is False and not self.fits(request):
            return 400, {"error": "the input length exceeds the context length"}
        return 200, {"message": self.infer(request, request.get("format")), "done": True, "done_reason": self.finish}


class LlamaCpp(ModelServer):
    def route(self, path, query, request):
        if path == "/props":
            return 200, {"default_generation_settings": {"n_ctx": self.context}, "is_sleeping": not self.loaded}
        if path == "/models":
            return 200, {"object": "list", "data": [{"id": "chat", "object": "model"}]}
        if path != "/v1/chat/completions":
            return 404, {"error": {"code": 404, "message": "File Not Found", "type": "not_found_error"}}
        if not self.fits(request):
            return 400, {"error": {"code": 400, "message": "too long", "type": "exceed_context_size_error"}}
        return self.complete(request)


class LlamaCppRouter(LlamaCpp):
    def route(self, path, query, request):
        if path == "/models":
            states = {"other": "unloaded", "chat": "loaded" if self.loaded else "unloaded"}
            return 200, {"data": [{"id": name, "status": {"value": state}} for name, state in states.items()]}
        if path == "/props" and "model" not in query:
            return 200, {"role": "router", "default_generation_settings": {"n_ctx": 0}}
        if path in ("/props", "/v1/chat/completions") and query.get("autoload") != "false":
            self.harm.append("could have loaded a model")
        return super().route(path, query, request)


class LmStudio(ModelServer):
    def route(self, path, query, request):
        if path == "/v1/chat/completions":
            return self.complete(request)
        return 200, self.listing(path) or {"error": f"Unexpected endpoint or method. (GET {path})"}

    def listing(self, path):
        def model(kind, name, loaded):
            instance = {"id": name, "config": {"context_length": self.context}}
            return {"type": kind, "key": name, "loaded_instances": [instance] * loaded, "max_context_length": 1 << 17}

        models = [model("embedding", "embed", True), model("llm", "other", False), model("llm", "chat", self.loaded)]
        return path == "/api/v1/models" and {"models": models}


class OldLmStudio(LmStudio):
    def listing(self, path):
        chat = {"id": "chat", "type": "llm", "state": "not-loaded", "max_context_length": 1 << 17}
        chat |= {"state": "loaded", "loaded_context_length": self.context} if self.loaded else {}
        return path == "/api/v0/models" and {"data": [{"id": "embed", "type": "embeddings", "state": "loaded"}, chat]}


SERVERS = [Ollama, LlamaCpp, LlamaCppRouter, LmStudio, OldLmStudio]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        request = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        self.server.requests.append((url.path, dict(self.headers)))
        status, body = self.server.override(url.path) or self.server.route(
            url.path, dict(parse_qsl(url.query)), request
        )
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        if 300 <= status < 400:
            self.send_header("Location", body)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_GET

    def log_message(self, *args):
        pass
