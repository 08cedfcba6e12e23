"""From one gh command to its verdicts."""

import os
import re
from collections.abc import Iterator, Sequence

lazy import yaml

from gate.hookspecs import Command, Context, Host, Options, Rule, Verdict, Word
from gate.plugins.gh_commands import rules, table
from gate.plugins.gh_commands.publishing import Publication

_MAX_ALIAS_DEPTH = 5


def judge(command: Command, context: Context, host: Host) -> Iterator[Verdict]:
    group, args = _next_name(command.args)
    group = Word(table.SHORT_NAMES.get(group, group)) if group.known else group
    publication = Publication(command, context, host)
    if not group.known:
        yield rules.WRITE.verdict()
    elif group == "api":
        yield from _judge_api(Options(args, table.API_OPTIONS), publication)
    elif group in table.GROUPS:
        yield from _judge_group(group, args, publication)
    elif not group or group in table.ALONE:
        yield rules.READ.verdict()
    else:
        yield from _judge_alias(group, args, command, context)


def _next_name(args: Sequence[Word]) -> tuple[Word, list[Word]]:
    """Take the first word that is neither an option nor its value. Here gh takes any option to have one."""
    is_value = False
    for index, word in enumerate(args):
        if not (is_value or word.startswith("-")):
            return word, [*args[:index], *args[index + 1 :]]
        bare = "=" not in word and (word.startswith("--") or len(word) == 2)
        is_value = bare and not is_value and word not in ("--help", "--version")
    return Word(), list(args)


def _judge_group(group: str, args: list[Word], publication: Publication) -> Iterator[Verdict]:
    word, args = _next_name(args)
    if f"{group} {word}" in table.GROUPS:
        group, (word, args) = f"{group} {word}", _next_name(args)
    verb = table.SHORT_VERBS.get(word, word)
    name, (reads, local) = f"{group} {verb}", table.GROUPS[group]
    if not verb or _asks_for_help(args):
        yield rules.READ.verdict()
    elif name == "auth token" or (name == "config get" and "oauth_token" in args) or _shows_token(name, args):
        yield rules.TOKEN.verdict()
    elif verb in reads.split():
        # Only here is -w not --web.
        yield _reading(Options(args, table.READ_OPTIONS + " w|workflow=" * (name == "run list"))).verdict()
    elif verb in local.split():
        yield (rules.DISCARD if verb == "checkout" and {"-f", "--force"} & set(args) else rules.OTHER).verdict()
    else:
        yield from _judge_write(name, args, publication)


def _asks_for_help(args: list[Word]) -> bool:
    """After any other option, `--help` could be its value."""
    return args == ["-h"] or (args[-1:] == ["--help"] and not any(it[:1] == "-" or it.loose for it in args[:-1]))


def _shows_token(name: str, args: list[Word]) -> bool:
    return name == "auth status" and Options(args, "t|show-token h|hostname=").has("show-token")


def _reading(options: Options) -> Rule:
    reads_environment = any(not it.known or re.search(r"\benv\b|\$ENV", it) for it in options.values("jq"))
    return rules.UNUSUAL if options.unusual or options.unclear or reads_environment else rules.READ


def _judge_write(name: str, args: list[Word], publication: Publication) -> Iterator[Verdict]:
    group, _, verb = name.rpartition(" ")
    routine = name in table.ROUTINE
    options = Options(args, table.ROUTINE_OPTIONS[verb] if routine else table.WRITE_OPTIONS)
    if group not in ("secret", "auth", "ssh-key", "gpg-key"):  # A secret is what these are meant to send.
        files = options.values("body-file", "notes-file", "add")
        if name == "gist create":
            files += options.operands or [Word("-")]
        elif name in ("release create", "release upload"):
            files += [Word(it.partition("#")[0]) if "#" in it and it.known else it for it in options.operands[1:]]
        texts = options.values("title", "body") if routine else []
        yield from publication.judge(options, texts, files, everywhere=group == "gist" or name == "repo create")
    if not routine or "--delete-last" in args:
        yield rules.WRITE.verdict()
    else:
        unread = any(it.loose for it in options.values(*options.given.keys() - {"title", "body"}))
        yield (rules.OTHER if options.unusual or options.unclear or unread else rules.ROUTINE).verdict()


def _judge_api(options: Options, publication: Publication) -> Iterator[Verdict]:
    fields, endpoint = options.values("raw-field", "field"), next(iter(options.operands), Word())
    files = [it.after(it.index("=@") + 2) for it in options.values("field") if "=@" in it] + options.values("input")
    method = (options.value("method") or ("POST" if fields or options.has("input") else "GET")).upper()
    overridden = any("method" in header.lower() for header in options.values("header"))
    if endpoint.strip("/") == "graphql":
        queries = [field for field in fields if field.startswith("query=")]
        reads = bool(queries) and not files and all(map(_is_query, queries))
        options.unclear |= not all(it.known for it in queries)
    else:
        reads = method in ("GET", "HEAD")
    if options.has("help") or (reads and not overridden):
        yield (rules.UNUSUAL if files or "://" in endpoint else _reading(options)).verdict()
        return
    if "/secrets" not in endpoint:
        yield from publication.judge(options, [], files, everywhere=True)
    is_comment = re.fullmatch(r"/?repos/[^/?#]+/[^/?#]+/(?:issues|pulls)/\d+/comments(?:/\d+/replies)?", endpoint)
    plain = not (overridden or options.unusual or options.unclear) and all(it.known for it in (endpoint, *fields))
    yield (rules.ROUTINE if is_comment and method == "POST" and plain else rules.API_WRITE).verdict()


def _is_query(field: Word) -> bool:
    starts_as_one = field.known or re.match(r"query=\s*(?:query\b|\{)", field.prefix)
    return bool(starts_as_one) and not re.search(r"\bmutation\b", field)


def _judge_alias(name: str, args: list[Word], command: Command, context: Context) -> Iterator[Verdict]:
    expansion = _aliases().get(name) or ("pr checkout" if name == "co" else None)
    if not isinstance(expansion, str):
        yield (rules.UNUSUAL if name == "browse" else rules.OTHER).verdict()
    elif command.wrappers.count("gh") > _MAX_ALIAS_DEPTH:
        yield rules.WRITE.verdict()
    else:
        if expansion.startswith("!"):
            code = expansion[1:]
        else:
            used = max(map(int, re.findall(r"\$(\d)", expansion)), default=0)
            code = " ".join([f"gh {expansion}", *(f'"${{{number + 1}}}"' for number in range(used, len(args)))])
        yield rules.UNUSUAL.verdict()
        yield from context.classify([*map(Word, ("sh", "-c", code, "gh")), *args], command, command.cwd)


def _aliases() -> dict[str, object]:
    base = os.environ.get("XDG_CONFIG_HOME") or os.path.expanduser("~/.config")
    path = os.path.join(os.environ.get("GH_CONFIG_DIR") or os.path.join(base, "gh"), "config.yml")
    if not os.path.isfile(path):
        return {}
    with open(path, "rb") as file:
        return dict((yaml.safe_load(file) or {}).get("aliases") or {})
