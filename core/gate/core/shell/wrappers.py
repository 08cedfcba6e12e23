"""Programs that run the rest of their arguments."""

from collections.abc import Iterator
from typing import NamedTuple

from gate.core.shell.expansion import join
from gate.core.shell.launchers import Launch
from gate.hookspecs.commands import Command, Word
from gate.hookspecs.options import Options


class _Wrapper(NamedTuple):
    grammar: str = ""
    """Its options that matter. These names have a meaning: `chdir`, `unset`, `clear`, `code` and `inert`."""
    verbs: str = ""
    """The subcommands with which it is a wrapper, if it needs one."""
    operands: int = 0
    """How many operands of its own come before the command."""
    assigns: bool = False
    joins: bool = False
    """Whether it hands its words to a shell."""
    remote: bool = False


_UV = "with= w= from= p|python= project= directory|chdir= extra= group= package= env-file= with-requirements= index="
_NODE = "p|package= c|call|code= w|workspace= F|filter= C|dir|prefix|cwd|chdir="
_CONTAINER = _Wrapper(
    "e|env= u|user= w|workdir= v|volume= p|publish= f|file= H|host= name= env-file= network= entrypoint= platform="
    " mount= context= l|label= m|memory= cpus=",
    "exec run",
    operands=1,
    remote=True,
)
_WRAPPERS = {
    "sudo": _Wrapper(
        "u|user= g|group= h|host= p|prompt= C|close-from= D|chdir= R|chroot= r|role= t|type= T|command-timeout= U="
        " l|list|inert",
        assigns=True,
    ),
    "doas": _Wrapper("u= C= a="),
    "env": _Wrapper("u|unset= C|chdir= S|split-string|code= i|ignore-environment|clear P= a|argv0=", assigns=True),
    "command": _Wrapper("v|V|inert"),
    "exec": _Wrapper("a= c|clear"),
    "time": _Wrapper("f|format= o|output="),
    **dict.fromkeys(("timeout", "gtimeout"), _Wrapper("s|signal= k|kill-after=", operands=1)),
    "nice": _Wrapper("n|adjustment="),
    "ionice": _Wrapper("c|class= n|classdata= p|pid= P= u="),
    "stdbuf": _Wrapper("i|input= o|output= e|error="),
    "flock": _Wrapper("w|wait|timeout= E|conflict-exit-code= c|command|code=", operands=1),
    "caffeinate": _Wrapper("t= w="),
    **dict.fromkeys(("taskset", "chrt"), _Wrapper(operands=1)),
    "strace": _Wrapper("o= e= p= s= u= E= P="),
    "watch": _Wrapper("n|interval= d|differences? q|equexit= x|exec", joins=True),
    "ssh": _Wrapper(" ".join(f"{it}=" for it in "BbcDEeFIiJLlmOoPpQRSWw"), operands=1, joins=True, remote=True),
    "xcrun": _Wrapper("sdk= toolchain= f|find|inert"),
    "uv": _Wrapper(_UV, "run"),
    "uvx": _Wrapper(_UV),
    **dict.fromkeys(("poetry", "pipenv", "pipx", "pdm", "hatch"), _Wrapper("C|directory|chdir= spec= e|env=", "run")),
    "conda": _Wrapper("n|name= p|prefix= cwd|chdir=", "run"),
    "op": _Wrapper("env-file=", "run"),
    "bundle": _Wrapper(verbs="exec"),
    **dict.fromkeys(("npx", "bunx", "pnpx"), _Wrapper(_NODE)),
    **dict.fromkeys(("npm", "pnpm", "yarn"), _Wrapper(_NODE, "exec x dlx")),
    "direnv": _Wrapper(verbs="exec", operands=1),
    "mise": _Wrapper("C|cd|chdir= c|command|code= j|jobs= E|env=", "exec x"),
    "dotenv": _Wrapper("e= f= v= c="),
    "cross-env": _Wrapper(assigns=True),
    **dict.fromkeys(("docker", "podman", "docker-compose"), _CONTAINER),
    "kubectl": _Wrapper("n|namespace= c|container= context= kubeconfig=", "exec", operands=1, remote=True),
}
_FILLERS = {"docker": ("compose", "container"), "podman": ("compose",), "uv": ("tool",), "rtk": ("proxy",)}
_CLEARED = ("HOME", "PATH", "XDG_CONFIG_HOME")


def wrapper(command: Command) -> Iterator[Launch]:
    spec = _WRAPPERS.get(command.program, _Wrapper())
    given, rest = _split(command, spec)
    if rest is None or "inert" in given:
        return
    env: dict[str, Word | None] = dict.fromkeys([*given.get("unset", ()), *(_CLEARED if "clear" in given else ())])
    while spec.assigns and rest and ("=" in (rest[0] if rest[0].known else rest[0].prefix) or rest[0] == "-"):
        name = rest[0].partition("=")[0]
        env |= dict.fromkeys(_CLEARED) if name == "-" else {name: rest[0].after(len(name) + 1)}
        del rest[0]
    if rest:
        command.args = command.args[: -len(rest)]
    same_shell = command.program in ("command", "builtin")
    launch = Launch(rest, None, env, given.get("chdir", [None])[-1], spec.remote, same_shell)
    if code := given.get("code"):
        yield launch._replace(
            argv=[command.name, *rest], code=join([code[-1], Word('"$@"')], " ") if rest else code[-1]
        )
    elif rest:
        yield launch._replace(argv=(), code=join(rest, " ")) if spec.joins and "exec" not in given else launch
    elif command.program in ("ssh", "sudo") and command.stdin is not None:
        command.code = command.stdin
        yield launch._replace(code=command.code)


def _split(command: Command, spec: _Wrapper) -> tuple[dict[str, list[Word]], list[Word] | None]:
    """Return the wrapper's options, and the command that it runs."""
    given: dict[str, list[Word]] = {}

    def past_options(words: list[Word]) -> list[Word]:
        options = Options(words, spec.grammar, prefixes=command.program in ("env", "sudo", "timeout"), in_order=True)
        given.update({name: values or [Word()] for name, values in options.given.items()})
        return options.operands

    rest = past_options(list(command.args))
    if rest and rest[0] in _FILLERS.get(command.program, ()):
        rest = past_options(rest[1:])
    if spec.verbs:
        if not rest or rest[0] not in spec.verbs.split():
            return given, None
        rest = past_options(rest[1:])
    if command.program == "mise" and "--" in rest:
        rest = rest[rest.index(Word("--")) + 1 :]
    return given, past_options(rest[spec.operands :]) if spec.operands else rest
