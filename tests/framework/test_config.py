import pytest
import yaml


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("plugin: {}", 'plugin: unknown key. Did you mean "plugins"?'),
        ("Plugins: {}", 'Did you mean "plugins"?'),
        ("plugins: {secret: false}", 'plugins.secret: no such plugin is installed. Did you mean "secrets"?'),
        ("plugins: {absent: true}", "plugins.absent: no such plugin"),
        ("plugins: [secrets]", "plugins: expected a mapping, found a list."),
        ("plugins: {secrets: 'no'}", "plugins.secrets: expected true, false or a mapping of settings, found text."),
        ("plugins: {filenames: {pattern: []}}", 'plugins.filenames.pattern: unknown key. Did you mean "patterns"?'),
        ("plugins: {filenames: {patterns: a}}", "plugins.filenames.patterns: expected a list, found text."),
        ("plugins: {filenames: {patterns: [1]}}", "patterns[0]: expected text, found a number. Put it in quotes."),
        ("plugins: {blocked-terms: {files: [absent]}}", "there is no file absent"),
        ("pre_commit: reminder", 'pre_commit: not a known choice. Did you mean "remind"?'),
        ("allow: [{reason: why not}]", "allow[0]: give a fingerprint, a path or a rule."),
        ("allow: [{paths: a}]", 'allow[0].paths: unknown key. Did you mean "path"?'),
        ("version: 2\nnovel: 1", "newer release"),
        ("plugins: {}\nplugins: {}", 'line 2: not valid YAML: "plugins" is set twice'),
        ("plugins:\n\tsecrets: true", "line 2: not valid YAML"),
        ("just words", "expected a mapping"),
        ("a: !!python/object/apply:os.getcwd []", "not valid YAML"),
        ("version: 0x_", "line 1: not valid YAML"),
        ("a: !!bool maybe", "line 1: not valid YAML"),
        ("a: !!map x", "line 1: not valid YAML"),
        ('a: "\\U99999999"', "names no character"),
        ('plugins: {secrets: {rule_files: ["rules\\0.toml"]}}', "single quotes"),
        ("a: &a [*a]", "at most 100,000 values"),
        pytest.param("#" * (2 << 20), "at most 1 MiB", id="huge"),
    ],
)
def test_a_mistake_gets_the_file_the_key_and_a_suggestion(repo, text, message):
    path = repo.sandbox.configure(text)
    result = repo.gate("scan", "--staged")
    assert result.returncode == 2
    assert str(path) in result.stderr and message in result.stderr


def test_a_mistake_in_the_repositorys_config_is_an_error_in_the_report(repo):
    repo.commit({".gate.yaml": "alow: []"})
    assert repo.scan()["errors"] == ['.gate.yaml: alow: unknown key. Did you mean "allow"?']


@pytest.mark.parametrize("options", [("--config", "absent.yaml"), ("--config-ref", "absent")])
def test_a_named_config_must_exist(repo, options):
    repo.commit()
    assert repo.scan("--range", "HEAD", *options)["status"] == 2


@pytest.mark.parametrize("text", ["", "# nothing\n", "plugins:\n", "plugins: {another-teams-plugin: false}"])
def test_an_empty_config_is_fine(repo, text):
    repo.sandbox.configure(text)
    assert repo.findings("--staged") == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_config_reads_the_same_however_it_was_saved(repo, encoding):
    repo.stage({".env": "A=1\n"})
    repo.sandbox.configure("").write_bytes("\r\nplugins:\r\n  filenames: False\r\n".encode(encoding))
    assert repo.findings("--staged") == []
    repo.gate("plugins", "enable", "filenames", check=True)
    assert len(repo.findings("--staged")) == 1


@pytest.mark.parametrize(
    ("text", "plugins"),
    [
        ("# mine", {"filenames": False}),
        ("pre_commit: remind  # mine\n", {"filenames": False}),
        ("plugins:  # mine\npre_commit: remind\n", {"filenames": False}),
        ("plugins:\n    # mine\n    secrets: true\n", {"filenames": False, "secrets": True}),
        ("plugins:\n  filenames: yes  # mine\n", {"filenames": False}),
        ("plugins: {secrets: true}  # mine\n", {"filenames": False, "secrets": True}),
        ("{}  # mine\n", {"filenames": False}),
        ("plugins:\n  filenames:\n    patterns: [a]  # mine\n", {"filenames": {"enabled": False, "patterns": ["a"]}}),
        ("plugins: {filenames: {enabled: true}}  # mine\n", {"filenames": {"enabled": False}}),
    ],
)
def test_toggling_keeps_comments_and_settings(sandbox, text, plugins):
    path = sandbox.configure(text)
    sandbox.gate("plugins", "disable", "filenames", check=True)
    assert "# mine" in path.read_text()
    assert yaml.safe_load(path.read_text()) == (yaml.safe_load(text) or {}) | {"plugins": plugins}


def test_toggling_writes_through_a_link_and_refuses_what_it_cannot_edit(sandbox):
    path = sandbox.configure("")
    path.rename(real := sandbox.root / "dotfile.yaml")
    path.symlink_to(real)
    sandbox.gate("plugins", "disable", "secrets", check=True)
    assert path.is_symlink() and "secrets: false" in real.read_text()
    real.write_text(text := "plugins: {secrets: &both true, filenames: *both}\n")
    assert sandbox.gate("plugins", "disable", "secrets").returncode == 2
    assert real.read_text() == text
