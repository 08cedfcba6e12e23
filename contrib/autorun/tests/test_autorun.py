import json
import random


def pretty(**document):
    return json.dumps(document, indent=2)


def lock(**packages):
    return pretty(lockfileVersion=3, packages={f"node_modules/{name}": entry for name, entry in packages.items()})


def rules(findings):
    return {finding["path"]: finding["rule"] for finding in findings}


SCRIPTED = {"version": "1.0.0", "hasInstallScript": True}
SERVER = {"command": "npx", "args": ["notes-server"]}
HOOKS = {"SessionStart": [{"hooks": [{"type": "command", "command": "sh setup.sh"}]}]}
STOPPED = {
    "package.json": ("install-script", pretty(scripts={"postinstall": "node setup.js"})),
    "a/package.json": ("install-script", pretty(scripts={"prepare": "npm run build", "build": "node x.js"})),
    "b/package.json": ("dependency-script", pretty(trustedDependencies=["native"])),
    "c/package.json": ("unreadable", '{"scripts": {"postinstall": "node x.js"'),
    "package-lock.json": ("dependency-script", lock(native=SCRIPTED)),
    "a/package-lock.json": ("dependency-script", lock(fsevents=SCRIPTED | {"resolved": "git+ssh://example.com/x"})),
    "pnpm-lock.yaml": ("dependency-script", "packages:\n\n  /@a/b@1.0.0:\n    dev: true\n    requiresBuild: true\n"),
    "composer.json": ("install-script", pretty(scripts={"post-install-cmd": ["php x.php"]})),
    "composer.lock": ("dependency-script", pretty(packages=[{"name": "a/b", "type": "composer-plugin"}])),
    "setup.py": ("install-script", 'setup(cmdclass={"install": Extra})\n'),
    "start.pth": ("startup-code", "import extra\n"),
    ".mcp.json": ("mcp-server", pretty(mcpServers={"notes": SERVER})),
    ".vscode/mcp.json": ("mcp-server", '// Ours\n{"servers": {"a": {"url": "https://example.com/a",},}}'),
    "opencode.jsonc": ("mcp-server", pretty(mcp={"notes": {"type": "local", "command": ["notes"]}})),
    ".codex/config.toml": ("mcp-server", '[mcp_servers.notes]\ncommand = "notes"\n'),
    ".claude/settings.json": ("agent-hook", pretty(hooks=HOOKS)),
    ".claude/settings.local.json": ("mcp-approval", pretty(enableAllProjectMcpServers=True)),
    ".cursor/hooks.json": ("agent-hook", pretty(version=1, hooks={"stop": [{"command": "./done.sh"}]})),
    ".github/hooks/a.json": ("agent-hook", pretty(hooks={"sessionStart": [{"type": "command", "bash": "./a.sh"}]})),
    ".pi/extensions/a.ts": ("agent-extension", "export default () => {}\n"),
    ".vscode/tasks.json": ("editor-task", pretty(tasks=[{"command": "a", "runOptions": {"runOn": "folderOpen"}}])),
    ".devcontainer/devcontainer.json": ("editor-task", pretty(initializeCommand="sh host.sh")),
}
PASSED = {
    "package.json": pretty(scripts={"test": "node t.js", "prepare": "husky && npm run build", "build": "tsc -p ."}),
    "a/package.json": pretty(scripts=["odd"], dependencies={"install": "1.0.0"}),
    "b/package.json": '{"name": {{ name }}}',
    "c/package.json": pretty(scripts={"prepare": "npm run prepare"}),
    "package-lock.json": lock(plain={"version": "1.0.0"}, fsevents=SCRIPTED, odd=None),
    "composer.json": pretty(scripts={"test": "phpunit"}),
    "setup.py": 'setup(cmdclass={"test": Tests})\n',
    "paths.pth": "src\n",
    ".claude/settings.json": pretty(permissions={"deny": ["Read(.env)"]}, hooks={}),
    ".vscode/tasks.json": pretty(tasks=[{"label": "build", "command": "make"}]),
    ".devcontainer.json": '{"name": "No comma" "postCreateCommand": "bundle install"}',
    "docs/example.json": pretty(mcpServers={"notes": SERVER}),
}


def test_each_trigger_is_stopped(plugin):
    findings = plugin.scan({path: text for path, (_, text) in STOPPED.items()})
    assert rules(findings) == {path: rule for path, (rule, _) in STOPPED.items()}


def test_their_neighbours_pass(plugin):
    plugin.assert_passes(PASSED)


def test_upgrades_and_reformatting_pass(plugin):
    plugin.repo.commit({path: text for path, (_, text) in STOPPED.items()})
    upgraded = SCRIPTED | {"version": "2.0.0", "resolved": "https://example.com/native/-/native-2.0.0.tgz"}
    compact = json.dumps({"version": "2", "scripts": {"postinstall": "node setup.js"}})
    plugin.assert_passes({"package-lock.json": lock(native=upgraded), "package.json": compact})


def test_a_package_that_gains_a_script_beside_one_that_has_one(plugin):
    plugin.repo.commit({"package-lock.json": lock(native=SCRIPTED, colours={"version": "1.0.0"})})
    [finding] = plugin.scan({"package-lock.json": lock(native=SCRIPTED, colours=SCRIPTED)})
    assert finding["line"] == 8 and "colours" in finding["message"]


def test_upgrading_the_lock_format_passes(plugin):
    plugin.repo.commit({"package-lock.json": pretty(lockfileVersion=1, dependencies={"native": {"version": "1.0.0"}})})
    plugin.assert_passes({"package-lock.json": lock(native=SCRIPTED)})


def test_a_change_to_what_runs_is_new(plugin):
    def files(word):
        return {
            "package.json": pretty(scripts={"postinstall": "npm run setup", "setup": f"node {word}.js"}),
            ".mcp.json": pretty(mcpServers={"notes": SERVER | {"args": [word]}}),
        }

    first, second = ({it["fingerprint"] for it in plugin.scan(files(word))} for word in ("one", "two"))
    assert len(first | second) == 4


def test_a_move_counts_only_if_it_gives_the_file_effect(plugin):
    text = pretty(mcpServers={"notes": SERVER})
    plugin.repo.commit({"example.json": text})
    plugin.assert_finds({"example.json": None, ".mcp.json": text}, "mcp-server")
    plugin.assert_passes({".mcp.json": None, ".cursor/mcp.json": text})


def test_any_shape_of_document_is_survived(plugin):
    chance = random.Random(0)

    def damaged(node):
        if chance.random() < 0.2:
            return chance.choice([None, 0, True, "", "\ud800\n", [], [None], {}, {"command": {}}])
        if isinstance(node, dict):
            return {key: damaged(value) for key, value in node.items()}
        return list(map(damaged, node)) if isinstance(node, list) else node

    documents = {path: json.loads(text) for path, (_, text) in STOPPED.items() if text.startswith("{\n")}
    for _ in range(2):  # The second time, each has a previous version.
        files = {f"{n}/{path}": json.dumps(damaged(it)) for path, it in documents.items() for n in range(25)}
        assert plugin.scan(files)


def test_known_packages(plugin):
    plugin.configure({"known_packages": ["native"]})
    plugin.assert_passes({"package-lock.json": lock(native=SCRIPTED)})


def test_contract(plugin):
    plugin.assert_contract({path: text for path, (_, text) in STOPPED.items()})
