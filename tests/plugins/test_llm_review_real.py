"""`llm-review` against real servers. The model is tiny, so this proves the protocol and not the judgement."""

import json
import os
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress

import pytest

from gate.plugins.llm_review import question
from gate.plugins.llm_review.client import Client
from gate.plugins.llm_review.passages import Passage
from gate.plugins.llm_review.servers import Server, TooLongError
from support.tools import TOOLS, need

MODEL = TOOLS / "models/small.gguf"
CONTEXT = 1536


@pytest.fixture
def port():
    need("llama-server")
    if not MODEL.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the model is missing: run .ci/install-tools")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def call(port, path, body=None):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://127.0.0.1:{port}{path}", body and json.dumps(body).encode()) as response:
        return json.load(response)


@contextmanager
def serving(sandbox, port, health, *argv):
    sandbox.env |= {"OLLAMA_HOST": f"127.0.0.1:{port}", "OLLAMA_NO_CLOUD": "1", "OMP_NUM_THREADS": "1"}
    sandbox.configure(f"plugins: {{llm-review: {{url: 'http://127.0.0.1:{port}', timeout: 280}}}}")
    with open(sandbox.root / "server.log", "w") as log:
        process = subprocess.Popen(list(map(str, argv)), env=sandbox.env, stdout=log, stderr=log)
    try:
        for _ in range(600):
            with suppress(OSError):
                call(port, health)
                break
            assert process.poll() is None, (sandbox.root / "server.log").read_text()
            time.sleep(0.1)
        yield
    finally:
        process.terminate()
        process.wait()


def scan(repo):
    return repo.scan("--range", "HEAD", "--public", "--only", "llm-review")


def check_review(repo, port):
    report = scan(repo)
    assert report["errors"] == [] and "did not review" not in report["output"]
    assert {finding["rule"] for finding in report["findings"]} <= {"confidential-context"}
    server = Server(Client({"url": f"127.0.0.1:{port}", "token_env": None, "timeout": 60}))
    model = server.loaded_model(None)
    assert model.context == CONTEXT
    with pytest.raises(TooLongError):
        server.ask(model, question.messages([Passage("1234567890" * 300, "message")]))


def test_llama_cpp(sandbox, repo, port):
    repo.commit({"a.py": "print(1)\n"})
    options = ("--model", MODEL, "--port", port, "--ctx-size", CONTEXT, "--threads", 1, "--parallel", 1, "--offline")
    with serving(sandbox, port, "/health", need("llama-server"), *options, "--chat-template", "chatml"):
        check_review(repo, port)


def test_a_llama_cpp_router_is_left_unloaded(sandbox, repo, port):
    repo.commit({"a.py": "print(1)\n"})
    options = ("--models-dir", MODEL.parent, "--port", port, "--offline")
    with serving(sandbox, port, "/health", need("llama-server"), *options):
        assert "no model is loaded" in scan(repo)["output"]
        assert [model["status"]["value"] for model in call(port, "/models")["data"]] == ["unloaded"]


def test_ollama(sandbox, repo, port):
    repo.commit({"a.py": "print(1)\n"})
    with serving(sandbox, port, "/api/ps", ollama := need("ollama"), "serve"):
        (sandbox.root / "Modelfile").write_text(f"FROM {MODEL}\nPARAMETER num_thread 1\n")
        sandbox.run(ollama, "create", "small", check=True)
        assert "no model is loaded" in scan(repo)["output"]
        assert call(port, "/api/ps")["models"] == []
        call(port, "/api/generate", {"model": "small", "keep_alive": -1, "options": {"num_ctx": CONTEXT}})
        check_review(repo, port)
        (model,) = call(port, "/api/ps")["models"]
        assert model["context_length"] == CONTEXT and int(model["expires_at"][:4]) > 2200
    assert (sandbox.root / "server.log").read_text().count('msg="loaded runners"') == 1
