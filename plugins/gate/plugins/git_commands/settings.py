"""git's config as a line changes it, and which settings matter."""

from collections.abc import Iterator, Mapping
lazy import shlex

from gate.hookspecs import Options, Word
lazy from gate.plugins.git_commands.call import Call

type Pair = tuple[str, Word]
UNKNOWN_KEY = "?"

_HARMLESS_KEYS = (
    *("color.", "advice.", "user.name", "user.email", "core.quotepath", "core.abbrev", "log.", "column.", "gc.auto"),
    *("commit.gpgsign", "tag.gpgsign", "core.autocrlf", "core.safecrlf", "merge.conflictstyle", "rebase.autostash"),
)
_HARMLESS_PAIRS = {("core.pager", "cat"), ("core.pager", ""), ("core.editor", "true"), ("sequence.editor", "true")}
_PROGRAM_KEYS = ("core.pager", "core.editor", "core.fsmonitor", "core.sshcommand", "core.askpass", "sequence.editor")
_PROGRAM_SUFFIXES = (".external", ".helper", ".textconv", ".command", ".program", ".clean", ".smudge", ".cmd")
_PROGRAM_VARIABLES = (
    *("GIT_SSH_COMMAND", "GIT_EDITOR", "GIT_SEQUENCE_EDITOR", "GIT_PAGER", "GIT_EXTERNAL_DIFF", "GIT_ASKPASS"),
    *("EDITOR", "VISUAL", "PAGER"),
)
_READING = ("get", "get-all", "get-regexp", "get-urlmatch", "list")
_WRITING = ("add", "replace-all", "unset", "unset-all", "edit", "rename-section", "remove-section")


def is_true(value: str) -> bool:
    return value.lower() not in ("", "false", "no", "off", "0")


def is_harmless(key: str, value: str) -> bool:
    return key.startswith(_HARMLESS_KEYS) or (key, value) in _HARMLESS_PAIRS


def moves_hooks(key: str) -> bool:
    return key in ("core.hookspath", "core", UNKNOWN_KEY) or key.startswith(("include.", "includeif.", "hook."))


def is_gates(key: str) -> bool:
    """Whether `gate install` relies on a setting or a section, to have git run gate."""
    return key in ("include", "include.path", "hook") or key.startswith(("hook.gate-", "hook.pre-push"))


def moves_remote(key: str) -> bool:
    redirects = key.endswith((".url", ".pushurl", ".mirror", "insteadof", ".pushdefault", ".pushremote"))
    whole_remote = key.startswith("remote.") and key.count(".") == 1
    return whole_remote or (redirects and key.startswith(("remote.", "url.", "branch.")))


def programs(call: Call) -> Iterator[Word]:
    """Yield the shell that a command's own settings and variables would have git run."""
    for key, value in call.overrides:
        if key in _PROGRAM_KEYS or key.endswith(_PROGRAM_SUFFIXES) or key.startswith("pager."):
            yield value.after(value.startswith("!"))
    if "git" not in call.command.wrappers:  # Such a program inherits the variable that named it.
        yield from filter(None, map(call.command.env.get, _PROGRAM_VARIABLES))


def split(text: str) -> list[str]:
    if not any(character in text for character in "'\"\\"):
        return text.split()
    try:
        return shlex.split(text)
    except ValueError:  # git refuses it too.
        return text.split()


def from_options(options: Options, env: Mapping[str, Word | None]) -> list[Pair]:
    pairs = list(map(_pair, options.values("c")))
    for key, variable in map(_pair, options.values("config-env")):
        pairs.append((key, env.get(variable) or Word.unknown(variable)))
    return pairs


def from_environment(env: Mapping[str, Word | None]) -> list[Pair]:
    pairs = []
    for name, key in env.items():
        if key and name.startswith("GIT_CONFIG_KEY_"):
            pairs.append((_key(key), env.get(name.replace("KEY", "VALUE")) or Word()))
    if parameters := env.get("GIT_CONFIG_PARAMETERS"):
        pairs += map(_pair, map(Word, split(parameters)) if parameters.known else [parameters])
    return pairs


def config_writes(call: Call) -> list[Pair]:
    """Return what a `git config` command sets. What it removes has an empty value."""
    verb = call.name.removeprefix("config").strip()
    if not call.name.startswith("config") or verb in _READING or call.has(*_READING):
        return []
    if not (verb or call.has(*_WRITING) or call.operands[1:]):
        return []
    key, value, *_ = *call.operands, Word(), Word()
    return [(_key(key), value)]


def stored_by(call: Call) -> Iterator[Pair]:
    """Yield the settings that a command leaves behind, as far as they decide what a later one does."""
    yield from config_writes(call)
    upstream = call.options.value("set-upstream-to")
    if call.name in ("checkout", "switch", "branch", "worktree add") and "track" not in call.options.negated:
        upstream = upstream or next((word for word in reversed(call.operands) if "/" in word), None)
        remote, _, branch = (upstream or "").partition("/")
        if call.checkout and f"remote.{remote}.url" in call.checkout.config:
            yield "branch.*.merge", Word(f"refs/heads/{branch}")
    elif call.name == "push" and call.has("set-upstream"):
        yield from (("branch.*.merge", word.after(word.index(":") + 1)) for word in call.operands[1:] if ":" in word)


def _pair(word: Word) -> Pair:
    key, equals, _ = word.partition("=")
    known = word.known or "=" in word.prefix
    return _key(Word(key)) if known else UNKNOWN_KEY, word.after(len(key) + 1) if equals else Word("true")


def _key(word: Word) -> str:
    """Only a key's subsection keeps its case."""
    section, _, rest = word.partition(".")
    subsection, _, name = rest.rpartition(".")
    return ".".join(filter(None, (section.lower(), subsection, name.lower()))) if word.known else UNKNOWN_KEY
