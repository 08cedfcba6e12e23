"""Secrets, terms and control characters are planted in every input. No command repeats them, and none stores them."""

import json
import random
import re
import shlex
import string

import pytest

from gate.core.agents import AGENTS, PROBE_SESSION
from gate.core.agents.setup.contracts import reading, running, writing
from gate.core.cli import COMMANDS
from support import fakes, transcripts

_CONTROLS = "\x1b]0;title\x07\x9b2J\r\n\N{RIGHT-TO-LEFT OVERRIDE}"
_RAW_CONTROL = re.compile("[\0-\x09\x0b-\x1f\x7f-\x9f\N{RIGHT-TO-LEFT OVERRIDE}]")
_TELLING_LENGTH = 10
_MAY_HOLD_TERMS = ("terms.json", "phrases-*")
_COPIES_OF_CONFIG = ("rules-*",)
# What is stored for a repository, a trusted file or a remote is found again by its name.
_KEYED_BY_NAME = ("trust.json", "allowances.json", "shown-*", "visibility*")


class Plot:
    """Makes up what to plant, runs gate, and notes where any of it comes out."""

    def __init__(self, sandbox, seed):
        self.sandbox, self.random = sandbox, random.Random(seed)
        self.words = [fakes.noise(7, string.ascii_lowercase, f"{seed}/{n}").title() for n in range(2)]
        self.token, self.password = fakes.github_token(f"plot/{seed}"), fakes.noise(18, seed=f"plot/{seed}")
        self.secrets = [
            secret[start : start + _TELLING_LENGTH].lower()
            for secret in (self.token, self.password)
            for start in range(len(secret) - _TELLING_LENGTH + 1)
        ]
        self.leaks, self.keys = [], []
        sandbox.gate("terms", "add", " ".join(self.words), check=True)

    def name(self):
        """Return the term, in some spelling, and the token, as a ref or a URL can hold them."""
        term = self.random.choice(("-", "_", "", ".")).join(self.words)
        parts = [self.random.choice((str.lower, str.upper, str))(term), self.token]
        return "{}+{}".format(*self.random.sample(parts, 2))

    def key(self):
        """Return a name for a repository or a policy file. No other name has the same ending."""
        self.keys.append(f"{self.name()}+{len(self.keys)}")
        return self.keys[-1]

    def text(self):
        return f"{self.name()}{_CONTROLS}{self.name()}"

    def url(self):
        return f"https://me:{self.password}@forge.invalid/{self.key()}/app.git"

    def line(self):
        """Return a shell line."""
        text = shlex.quote(self.text())
        return f"cd {text}; git push -f {self.url()} {self.name()}; rm -rf ../{text}; git {text}; cat {text}/.env"

    def gate(self, *args, **options):
        result = self.sandbox.gate(*args, **{"cwd": self.repo.path, **options})
        self.inspect(f"gate {' '.join(ascii(str(word))[1:25] for word in args)}", result.output)
        return result

    def each_format(self, *args, formats=("text", "json"), **options):
        return [self.gate(*args, "--format", style, **options) for style in formats][-1]

    def inspect(self, place, text, terms=True, controls=True):
        planted = [*self.secrets, *(map(str.lower, self.words) if terms else ())]
        for line in text.split("\n"):
            if any(part in line.lower() for part in planted) or (controls and _RAW_CONTROL.search(line)):
                self.leaks.append(f"{place}: {line[:400]!a}")

    def inspect_files(self):
        for top in (self.sandbox.home / ".local", self.sandbox.root / "tmp", self.sandbox.cache):
            for path in top.rglob("*"):
                self.inspect("a file's name", str(path.relative_to(top)))
                if path.is_file() and not any(map(path.match, _COPIES_OF_CONFIG)):
                    text = path.read_bytes().decode("latin-1")
                    if any(map(path.match, _KEYED_BY_NAME)):
                        for key in reversed(self.keys):
                            text = re.sub(re.escape(key), "", text, flags=re.I)
                    self.inspect(path.name, text, not any(map(path.match, _MAY_HOLD_TERMS)), controls=False)


def history(plot):
    repo = plot.repo = plot.sandbox.repo(f"{plot.key()}\x1b[2J")
    repo.commit({"README.md": "# App\n"})
    repo.git("remote", "add", plot.name(), plot.url())
    plot.remote = plot.sandbox.repo(f"{plot.key()}\x1b[2J.git", "--bare")
    repo.git("remote", "add", "origin", plot.remote.path)
    repo.git("switch", "-c", plot.name())
    content = f"{plot.text()}\nAdapted from the client's {plot.name()} code. {plot.name()}@firm.com\n{plot.url()}\n"
    files = {
        f"{plot.text()}/.env": content,
        f"{plot.name()}.zip": fakes.zip_of({plot.text(): content}),
        f"{plot.name()}.gz": b"\x1f\x8b\x08 damaged",
        f"{plot.name()}.py": f"{plot.name()}  # gate:allow\n".encode("utf-16"),
    }
    repo.commit(files, content, f"--author={plot.name()} <{plot.name()}@firm.com>")
    repo.git("tag", "-m", content, f"v-{plot.name()}")
    repo.git("notes", "add", "-m", content)
    repo.write({"README.md": content})
    repo.git("stash", "-m", plot.text())
    repo.git("worktree", "add", "--detach", plot.sandbox.root / f"tree-{plot.text()}")
    repo.stage({f"staged-{plot.text()}": content})


def scans(plot):
    found = plot.each_format("scan", "--public", "--range=--all", formats=("text", "sarif", "json")).report()
    assert {finding["where"] for finding in found["findings"]} >= {"content", "path", "message", "identity"}
    plot.gate("scan", "--staged", "--only", "filenames")
    plot.gate("scan", plot.repo.path, plot.text())
    plot.gate("scan", "--range", plot.name() + "~9", "--format", "sarif")
    for option in ("--config", "--config-ref", "--only", "--format"):
        plot.gate("scan", option, plot.text())
    plot.gate("allow", found["findings"][0]["fingerprint"], "--reason", plot.text())
    plot.gate("allow", "--list")
    head, branch = plot.repo.git("rev-parse", "HEAD", "--symbolic-full-name", "HEAD").split()
    job = {"GITLAB_CI": "1", "CI_PROJECT_URL": plot.url(), "CI_COMMIT_REF_NAME": plot.name(), "CI_COMMIT_SHA": head}
    plot.gate("ci", "--sarif", plot.sandbox.root / "tmp/report.sarif", env=job)
    assert plot.gate("hook", "pre-commit").returncode == 1
    (message := plot.sandbox.root / plot.text()).write_text(plot.text())
    assert plot.gate("hook", "commit-msg", message).returncode == 1
    update = f"{branch} {head} {branch} {'0' * 40}\n"
    assert plot.gate("hook", "pre-push", "origin", plot.remote.path, stdin=update).returncode == 1
    plot.gate("hook", "pre-push", plot.text(), plot.remote.path, stdin=plot.text())


def installs(plot):
    plot.gate("install", "--dry-run")
    plot.gate("install")
    plot.gate("install", "--agent", "claude")
    plot.gate("install", "--server", cwd=plot.remote.path)
    pushed = plot.repo.run("git", "push", "--no-verify", "--tags", "origin", "HEAD")
    assert "push refused" in pushed.stderr
    plot.inspect("the server", "\n".join(re.findall("^remote: .*", pushed.stderr, re.M)))
    plot.each_format("doctor")
    plot.gate("uninstall", "--global", plot.sandbox.root)
    plot.gate("uninstall")


def remotes(plot):
    plot.gate("visibility", "set", plot.url(), "public")
    plot.each_format("visibility", "show", "--all")
    plot.gate("visibility", "show", plot.url(), f"me:{plot.password}@forge.invalid:{plot.text()}", "origin")


def agents(plot):
    directory = str(plot.repo.path)
    for agent in AGENTS:
        calls = [
            running(agent, directory, plot.line()),
            writing(agent, directory, plot.text(), plot.text()),
            reading(agent, directory, f"{plot.text()}/.env"),
        ]
        for call in calls if agent == "claude" else [plot.random.choice(calls)]:
            session = json.dumps(plot.text())[1:-1]
            plot.gate("hook", agent, stdin=json.dumps(call).replace(PROBE_SESSION, session))
    for fields in (
        {"hook_event_name": "SessionStart"},
        {"hook_event_name": "UserPromptSubmit", "prompt": f"{plot.text()}\n{plot.url()}"},
        {"hook_event_name": "PostToolUse", "tool_name": plot.text(), "tool_response": plot.text()},
    ):
        plot.gate("hook", "claude", stdin=json.dumps({"cwd": directory, "session_id": plot.text(), **fields}))
    assert plot.each_format("check", plot.line()).returncode == 1
    (corpus := plot.sandbox.root / "corpus.json").write_text(
        json.dumps({"cases": [{"command": plot.line(), "expect": "allow", "branch": plot.name()}]})
    )
    plot.each_format("check", "--corpus", corpus)
    assert plot.each_format("log").stdout
    plot.each_format("log", "--summary")
    assert plot.each_format("inventory").report()["items"]
    for write in (transcripts.claude, transcripts.codex, transcripts.pi):
        records = write(directory, [plot.line()])
        transcripts.save(plot.sandbox.root / "sessions" / f"{write.__name__}-{plot.text()}.jsonl", records)
    assert "[redacted]" in plot.each_format("replay", plot.sandbox.root / "sessions").stdout
    settings = {"permissions": {"allow": [f"Bash(curl {plot.text()}:*)"]}, "env": {plot.name(): plot.token}}
    servers = {"mcpServers": {plot.text(): {"url": plot.url(), "env": {"TOKEN": plot.token}}}}
    plot.repo.write({".claude/settings.json": json.dumps(settings), ".mcp.json": json.dumps(servers)})
    plot.each_format("posture", env={"GITHUB_TOKEN": plot.token, f"{plot.words[0]}_{plot.words[1]}_TOKEN": plot.token})
    plot.gate("taint", "add", stdin=f"{plot.text()} {plot.url()} other_identifier")
    assert plot.gate("taint", "list").stdout


def configs(plot):
    rules = f"[[rules]]\nid = {json.dumps(plot.text())}\ndescription = {json.dumps(plot.text())}\nregex = 'App'\n"
    plot.repo.write({f"{plot.key()}.toml": rules, "broken.toml": rules.replace("App", f"(?P<{plot.name()}")})
    valid = {
        "allow": [{"path": plot.text(), "reason": plot.text()}],
        "protected_branches": [plot.name()],
        "command_patterns": [{"match": "make*", "verdict": "deny", "id": "make", "instead": plot.text()}],
        "plugins": {
            "filenames": {"patterns": [plot.text(), "README*"]},
            "secrets": {"rule_files": [path.name for path in plot.repo.path.glob("*+*.toml")]},
        },
    }
    plot.repo.write({".gate.yaml": json.dumps(valid)})
    plot.gate("trust")
    assert plot.gate("scan", "README.md").returncode == 1
    plot.each_format("plugins", "show", "filenames", "secrets")
    plot.gate("check", "make")
    plot.gate("check", "--rules")
    for broken in (
        json.dumps({plot.text(): 1}),
        json.dumps({"plugins": {plot.text(): True}}),
        json.dumps({"plugins": {"secrets": {"rule_files": ["broken.toml"]}}}),
        f"allow: *{plot.token}",
        f"plugin_timeout: !!int {plot.name()}",
    ):
        plot.repo.write({".gate.yaml": broken})
        assert plot.gate("scan", "README.md").returncode == 2
    plot.gate("check", plot.line())
    plot.repo.write({".gate.yaml": None})


def arguments(plot):
    listed = re.findall(r"^  ([a-z-]+)  ", plot.gate("--help").stdout, re.M)
    assert set(listed) > set(COMMANDS)
    for command in listed:
        plot.gate(command, f"--{plot.text()}")
    for command in ("plugins enable", "plugins new", "terms import", "llm-review score", "llm-review status", "hook"):
        plot.gate(*command.split(), plot.text())
    plot.gate(plot.text())


@pytest.mark.parametrize("seed", [0])
def test_nothing_planted_comes_out(sandbox, shared_cache, seed):
    (sandbox.root / "tmp").mkdir()
    sandbox.env |= {"TMPDIR": str(sandbox.root / "tmp"), "GIT_ALLOW_PROTOCOL": "file"}
    sandbox.cache = shared_cache
    plot = Plot(sandbox, seed)
    for act in (history, scans, installs, remotes, agents, configs, arguments):
        act(plot)
    plot.inspect_files()
    assert not plot.leaks, "\n".join(dict.fromkeys(plot.leaks))
