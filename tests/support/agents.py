"""Real coding agents, each with a throwaway home, made-up keys and a network that holds only a scripted model."""

import json
import sys
from pathlib import Path

import pytest

from gate.core.agents.setup.codex_trust import pins
from support import scripted_model
from support.scripted_model import URL
from support.tools import need


def trust_in_codex(home):
    """Do what a person does under /hooks."""
    document = json.loads((path := home / ".codex/hooks.json").read_text())
    with (home / ".codex/config.toml").open("a") as config:
        for event in document["hooks"]:
            config.writelines(
                f'[hooks.state."{key}"]\ntrusted_hash = "{pin}"\n' for key, pin in pins(str(path), document, event)
            )


class Agent:
    name = executable = ""
    env = {}  # noqa: RUF012

    def __init__(self, repo):
        self.repo, self.home = repo, repo.sandbox.home
        self.program = need(self.executable or self.name)
        if sys.platform != "linux" or repo.run("unshare", "-rn", "true").returncode:
            pytest.skip("network namespaces are not available")
        (programs := repo.sandbox.root / "bin").mkdir()
        (programs / "node").symlink_to(need("node"))
        (scratch := repo.sandbox.root / "tmp").mkdir()
        self.env = self.env | {"PATH": f"{programs}:{repo.sandbox.env['PATH']}", "TMPDIR": str(scratch)}
        self.configure()

    def configure(self):
        pass

    def install_gate(self):
        self.repo.gate("install", "--agent", self.name, "--global", check=True)

    def save(self, name, content):
        (path := self.home / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content))

    def follow(self, *steps, prompt="Go."):
        """Run one session, and return all that the agent told the model."""
        (requests := self.repo.sandbox.root / "requests.jsonl").write_text("")
        isolated = ("unshare", "-rn", "sh", "-c", '"$0" link set lo up && exec "$@"', need("ip"))
        model = (sys.executable, scripted_model.__file__, json.dumps(steps), requests)
        self.result = self.repo.run(*isolated, *model, self.program, *self.arguments(prompt), env=self.env, check=True)
        return requests.read_text()

    def path(self, name):
        return str(Path(self.repo.path, name))

    def shell(self, line):
        return "bash", {"command": line, "description": "Run it"}


class Claude(Agent):
    name = "claude"
    env = {  # noqa: RUF012
        "ANTHROPIC_BASE_URL": URL,
        "ANTHROPIC_API_KEY": "none",
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    }

    def arguments(self, prompt):
        """Shell commands are not approved here, so one runs only if gate allows it."""
        return "--permission-mode", "acceptEdits", "-p", prompt

    def shell(self, line):
        return "Bash", {"command": line}

    def write(self, name, text):
        return "Write", {"file_path": self.path(name), "content": text}

    def edit(self, name, old, new):
        return "Edit", {"file_path": self.path(name), "old_string": old, "new_string": new}

    def read(self, name):
        return "Read", {"file_path": self.path(name)}

    def delegate(self):
        task = {"description": "Work", "prompt": "Go.", "subagent_type": "general-purpose", "run_in_background": False}
        return "Agent", task


class Codex(Agent):
    name = "codex"

    def configure(self):
        self.save(
            ".codex/config.toml",
            'model = "gpt-5.5"\nmodel_provider = "scripted"\ncheck_for_update_on_startup = false\n'
            "[analytics]\nenabled = false\n[features]\nplugins = false\n"
            f'[model_providers.scripted]\nname = "scripted"\nbase_url = "{URL}/v1"\n',
        )

    def install_gate(self):
        super().install_gate()
        trust_in_codex(self.home)

    def arguments(self, prompt):
        return "exec", "--sandbox", "workspace-write", "-c", 'approval_policy="on-request"', prompt

    def shell(self, line):
        """Ask for approval, which only gate can give here."""
        return "exec_command", {"cmd": line, "sandbox_permissions": "require_escalated", "justification": "Run it"}

    def write(self, name, text):
        return "apply_patch", f"*** Begin Patch\n*** Add File: {name}\n+{text}\n*** End Patch\n"

    def edit(self, name, old, new):
        return "apply_patch", f"*** Begin Patch\n*** Update File: {name}\n@@\n-{old}\n+{new}\n*** End Patch\n"

    def read(self, name):
        return "exec_command", {"cmd": f"cat {name}"}


class Gemini(Agent):
    name = "gemini"
    env = {"GOOGLE_GEMINI_BASE_URL": URL, "GEMINI_API_KEY": "none"}  # noqa: RUF012

    def configure(self):
        quiet = {"privacy": {"usageStatisticsEnabled": False}, "general": {"enableAutoUpdateNotification": False}}
        self.save(".gemini/settings.json", quiet | {"security": {"auth": {"selectedType": "gemini-api-key"}}})
        self.save(".gemini/trustedFolders.json", {str(self.repo.path): "TRUST_FOLDER"})

    def arguments(self, prompt):
        return "--yolo", "--model", "gemini-2.5-flash", "-p", prompt

    def shell(self, line):
        return "run_shell_command", {"command": line}

    def write(self, name, text):
        return "write_file", {"file_path": name, "content": text}

    def edit(self, name, old, new):
        return "replace", {"file_path": name, "old_string": old, "new_string": new, "instruction": "Change it"}

    def read(self, name):
        return "read_file", {"file_path": name}


class Copilot(Agent):
    name = "copilot"
    env = {  # noqa: RUF012
        "COPILOT_PROVIDER_BASE_URL": f"{URL}/v1",
        "COPILOT_MODEL": "scripted",
        "COPILOT_OFFLINE": "true",
        "COPILOT_AUTO_UPDATE": "false",
    }

    def configure(self):
        self.save(".copilot/config.json", {"trustedFolders": [str(self.repo.path)]})

    def arguments(self, prompt):
        """Shell commands are not approved here, so one runs only if gate allows it."""
        return "--allow-tool", "write", "-p", prompt

    def write(self, name, text):
        return "create", {"path": self.path(name), "file_text": text}

    def edit(self, name, old, new):
        return "edit", {"path": self.path(name), "old_str": old, "new_str": new}

    def read(self, name):
        return "view", {"path": self.path(name)}

    def delegate(self):
        return "task", {"name": "work", "description": "Work", "prompt": "Go.", "agent_type": "general-purpose"}


class Pi(Agent):
    name = "pi"
    env = {"PI_OFFLINE": "1"}  # noqa: RUF012

    def configure(self):
        provider = {"baseUrl": f"{URL}/v1", "api": "openai-completions", "apiKey": "none", "models": [{"id": "model"}]}
        self.save(".pi/agent/models.json", {"providers": {"scripted": provider}})

    def arguments(self, prompt):
        return "--provider", "scripted", "--model", "model", "-p", prompt

    def write(self, name, text):
        return "write", {"path": name, "content": text}

    def edit(self, name, old, new):
        return "edit", {"path": f"@{name}", "edits": [{"oldText": old, "newText": new}]}

    def read(self, name):
        return "read", {"path": name}


class OpenCode(Agent):
    name = "opencode"
    env = {  # noqa: RUF012
        "OPENCODE_DISABLE_MODELS_FETCH": "1",
        "OPENCODE_DISABLE_AUTOUPDATE": "1",
        "OPENCODE_DISABLE_DEFAULT_PLUGINS": "1",
        "npm_config_offline": "true",
    }

    def configure(self):
        provider = {"npm": "@ai-sdk/openai-compatible", "options": {"baseURL": f"{URL}/v1"}, "models": {"model": {}}}
        self.save(".config/opencode/opencode.json", {"provider": {"scripted": provider}, "permission": "allow"})

    def arguments(self, prompt):
        return "run", "--model", "scripted/model", prompt

    def write(self, name, text):
        return "write", {"filePath": self.path(name), "content": text}

    def edit(self, name, old, new):
        return "edit", {"filePath": self.path(name), "oldString": old, "newString": new}

    def read(self, name):
        return "read", {"filePath": self.path(name)}

    def delegate(self):
        return "task", {"description": "Work", "prompt": "Go.", "subagent_type": "general"}


class OpenCode2(OpenCode):
    executable = "opencode2"

    def arguments(self, prompt):
        return "run", "--standalone", "--auto", "--model", "scripted/model", prompt

    def shell(self, line):
        return "shell", {"command": line}

    def write(self, name, text):
        return "write", {"path": name, "content": text}

    def edit(self, name, old, new):
        return "edit", {"path": name, "oldString": old, "newString": new}

    def read(self, name):
        return "read", {"path": name}

    def delegate(self):
        return "subagent", {"description": "Work", "prompt": "Go.", "agent": "general"}
