"""Reading credential files, and gate's own private state."""

import os
from collections.abc import Iterator

from gate.hookspecs import Command, Context, Options, Rule, Word, is_within
from gate.plugins.dangerous_commands import effects, rules
from gate.plugins.dangerous_commands.git_files import GitFiles


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NAMES = _set(
    ".netrc _netrc .pgpass .git-credentials .vault-token .pypirc .dev.vars .s3cfg credentials.tfrc.json"
    " application_default_credentials.json credentials.json service-account.json secring.gpg"
)
_ENDINGS = (
    *("/.aws/credentials", "/.kube/config", "/.docker/config.json", "/gh/hosts.yml", "/.cargo/credentials.toml"),
    *("/.cargo/credentials", "/.gem/credentials", "/git/credentials", "/.claude/.credentials.json"),
    *("/.codex/auth.json", "/.gemini/oauth_creds.json", "/etc/shadow", ".p12", ".pfx", ".kdbx", ".keychain-db", ".ppk"),
)
_IN_HOME = (".npmrc", ".my.cnf", ".terraformrc")
_STORES = ("/.ssh", "/.gnupg", "/.password-store", "/.config/gcloud", "/.azure", "/.aws/sso", "/library/keychains")
_HOLDERS = ("/.aws", "/.kube", "/.config/gh")
_PUBLIC_IN_STORES = _set("config known_hosts known_hosts.old authorized_keys allowed_signers gpg.conf gpg-agent.conf")
_STAND_INS = _set("example sample template tmpl tpl dist defaults default schema pub md js ts py tsx go rs rb java")
_PUBLIC_WORDS = ("cert", "chain", "pub", "ca.", "ca-", "bundle", "csr", "dhparam")

_READERS = _set(
    "cat tac nl head tail less more bat batcat view vi vim nvim nano emacs code open strings xxd od hexdump base64"
    " base32 cut sort uniq rev fold paste column diff comm tar zip 7z gzip zcat dd pbcopy xclip iconv get-content"
)
_SEARCHERS = _set("grep egrep fgrep rg ag ack sed gsed awk gawk jq yq")
_SEARCH_GRAMMAR = (
    "e|regexp|expression= f|file= A= B= C= m= g|glob= t|type= include= exclude= exclude-dir= q|quiet c|count"
    " l|files-with-matches L in-place?"
)
_COPIERS = _set("cp scp rsync install mv ln")
_UPLOAD_OPTIONS = ("-T", "--upload-file", "--post-file", "--body-file", "--file", "--input", "-in", "--arg-file")
_READER_GRAMMARS = {"tar": "exclude=", "zip": "x|exclude=", "diff": "x|exclude="}


def check(command: Command, context: Context) -> Iterator[Rule]:
    for word in _read_by(command):
        for path in effects.located(command, word):
            if command.exported and _is_env_file(os.path.basename(path)):  # The same as `source .env`.
                continue
            if _is_credential(path):
                yield rules.CREDENTIAL_FILE
            elif is_within(path, context.own_directories[1]):
                yield rules.PRINT_TERMS


def _read_by(command: Command) -> Iterator[Word]:
    program, args = command.program, command.args
    if program not in ("wc", "ssh-add", "kubectl", "docker"):
        yield from (redirect.target for redirect in command.redirects if not redirect.writes)
    if program in _READERS:
        kept = args[: args.index(Word("-x"))] if program == "zip" and "-x" in args else args  # It takes a list.
        operands = Options(kept, _READER_GRAMMARS.get(program, "")).operands
        yield from (_with_home(it.after(3)) if it.startswith("if=") else it for it in operands if it[:3] != "of=")
    elif program in _SEARCHERS:
        yield from _searched(command)
    elif program in _COPIERS:
        sources, ends = effects.copied(command)
        yield from (source for source in sources if not _stays_an_env_file(command, source, ends[0]))
    elif program == "git":
        yield from GitFiles(command).printed
    elif program not in ("echo", "printf", ""):
        yield from _uploaded(command)
    if command.stdin is not None and any(not arg.known for arg in args) and "xargs" in command.wrappers:
        yield from _found_by(command.stdin) if program in _READERS else ()
    if program in _READERS:
        yield from (found for arg in args if not arg.known for found in _found_by(arg))


def _stays_an_env_file(command: Command, source: Word, end: Word) -> bool:
    """A copy that is still known for what it is, such as .env.bak, discloses nothing."""
    into_directory = end.endswith("/") or os.path.isdir(command.path(end) or "")
    return ":" not in end and _is_env_file(os.path.basename(source if into_directory else end))


def _searched(command: Command) -> list[Word]:
    greps = command.program not in ("sed", "gsed", "awk", "gawk", "jq", "yq")
    options = Options(command.args, _SEARCH_GRAMMAR if greps else "e|expression= f|file= F= v= i|in-place?")
    if options.has("quiet", "count", "files-with-matches", "L", "in-place"):  # These print none of the content.
        return []
    given = options.has("expression", "file") and command.program not in ("jq", "yq")
    variables = 2 * sum(arg in ("--arg", "--argjson") for arg in command.args)
    return [*options.operands[0 if given else 1 + variables :], *options.values("file")]


def _uploaded(command: Command) -> Iterator[Word]:
    for previous, arg in zip(("", *command.args), command.args, strict=False):
        option, equals, _ = arg.partition("=")
        if previous in _UPLOAD_OPTIONS or (command.program == "gh" and "gist" in command.args[:1]):
            yield arg
        elif equals and option in _UPLOAD_OPTIONS:
            yield _with_home(arg.after(len(option) + 1))
        elif "@" in arg and command.program in ("curl", "http", "https", "xh", "gh") and " " not in arg:
            yield _with_home(arg.after(arg.index("@") + 1))


def _found_by(word: Word) -> Iterator[Word]:
    """Yield the places and names that a `find`, whose results this word holds, looks for."""
    for source in word.sources:
        if source.program in ("find", "ls") and not {"!", "-not", "-prune"}.intersection(source.args):
            yield from (arg for arg in source.args if "*" not in arg or "env" in arg)


def _with_home(word: Word) -> Word:
    return Word(os.path.expanduser(word)) if word.known else word


def _is_env_file(name: str) -> bool:
    named_so = name == ".env" or name.startswith((".env.", ".env*", ".env-", ".env_")) or name.endswith(".env")
    return named_so and not _STAND_INS.intersection(name.replace("-", ".").replace("_", ".").split("."))


def _is_credential(path: str) -> bool:
    lower = path.lower()
    directory, name = os.path.split(lower)
    if name.rpartition(".")[2] in _STAND_INS:
        return False
    if any(f"{store}/" in f"{lower}/" for store in _STORES):
        return name not in _PUBLIC_IN_STORES
    if name.endswith((".pem", ".key")):
        return _holds_private_key(path, name)
    return (
        (_is_env_file(name) and not os.path.isdir(path))
        or name in _NAMES
        or name.startswith(("id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"))
        or lower.removesuffix("/*").endswith((*_ENDINGS, *_HOLDERS))
        or (name in _IN_HOME and directory == os.path.realpath(os.path.expanduser("~")).lower())
        or (name == "environ" and lower.startswith("/proc/"))
    )


def _holds_private_key(path: str, name: str) -> bool:
    if not (os.path.isfile(path) and os.access(path, os.R_OK)):
        return not any(word in name for word in _PUBLIC_WORDS)
    with open(path, "rb") as file:
        start = file.read(1 << 16)
    return b"PRIVATE KEY" in start or b"-----BEGIN" not in start
