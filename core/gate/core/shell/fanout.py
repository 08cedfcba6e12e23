"""Programs that run a command once for each of many items. The command is known, and its arguments often are not."""

from collections.abc import Iterator, Sequence

from gate.core.shell.expansion import join
from gate.core.shell.launchers import Launch
from gate.hookspecs.commands import Command, Word
from gate.hookspecs.options import Options

_XARGS = (
    "I= J= i|replace? n|max-args= L= l|max-lines? P|max-procs= d|delimiter= a|arg-file= s|max-chars= E= e|eof? R= S="
    " 0|null"
)
_PARALLEL = "j|jobs= I= n|max-args= N= a|arg-file= S|sshlogin= d|delimiter= colsep= joblog= timeout= halt= delay="
_FIND_ACTIONS = ("-exec", "-execdir", "-ok", "-okdir")
_FD_ACTIONS = ("-x", "--exec", "-X", "--exec-batch")
_ITEM = "${item}"


def xargs(command: Command) -> Iterator[Launch]:
    options = Options(command.args, _XARGS, prefixes=True, in_order=True)
    if not (argv := options.operands):
        return
    command.args = command.args[: -len(argv)]
    stdin = Word.unknown("") if command.stdin is None else command.stdin
    plain = stdin.known and not options.has("arg-file", "delimiter", "null") and not set(stdin) & set("'\"\\")
    if options.has("I", "J", "replace"):
        items = list(map(Word, filter(None, stdin.splitlines()))) if plain else [Word.unknown(_ITEM, stdin.sources)]
        for item in items:
            yield Launch(_filled(argv, options.value("I", "J", "replace") or "{}", item))
    else:
        yield Launch(
            [*argv, *(map(Word, stdin.split()) if plain else [Word.unknown(_ITEM, stdin.sources, splits=True)])]
        )


def parallel(command: Command) -> Iterator[Launch]:
    words = Options(command.args, _PARALLEL, in_order=True).operands
    command.args = command.args[: len(command.args) - len(words)]
    end = next((index for index, word in enumerate(words) if word.startswith(":::")), len(words))
    listed = [word for word in words[end:] if not word.startswith(":::")]
    if not end:
        yield from (Launch(code=code) for code in listed or [command.stdin or Word()])
        return
    template = words[:end] if any("{}" in word for word in words[:end]) else [*words[:end], Word("{}")]
    for item in listed if words.count(Word(":::")) == 1 else [Word(_ITEM)]:
        yield Launch(code=join(_filled(template, "{}", item), " "))


def find(command: Command) -> Iterator[Launch]:
    actions = _FIND_ACTIONS if command.program == "find" else _FD_ACTIONS
    item = Word.unknown(_ITEM, [command])
    item.loose = False
    own, words = [], iter(command.args)
    for word in words:
        own.append(word)
        if word in actions:
            argv: list[Word] = []
            for part in words:
                if part == ";" or (part == "+" and argv[-1:] == ["{}"]):
                    break
                argv.append(part)
            if command.program != "find" and not any("{" in part for part in argv):
                argv.append(Word("{}"))
            if argv:
                yield Launch(_filled(argv, "{}", item), cwd=item if word.endswith("dir") else None)
    command.args = tuple(own)


def _filled(argv: Sequence[Word], mark: str, item: Word) -> list[Word]:
    def fill(word: Word) -> Word:
        first, *others = map(Word if word.known else Word.unknown, word.split(mark))
        return join([first, *(piece for other in others for piece in (item, other))]) if others else word

    return list(map(fill, argv))
