"""kubectl, OpenShift's oc, and helm."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from gate.hookspecs import Command, Options, Rule, Word
from gate_infra_commands import rules

# Every option that takes a value and may come before the subcommand, then those of the subcommands judged here.
_GRAMMAR = """
    h|help n|namespace= kube-context|context= kubeconfig= cluster= user= s|kube-apiserver|server= token= v= vmodule=
    as= as-group= as-uid= cache-dir= certificate-authority= client-certificate= client-key= tls-server-name= username=
    password= request-timeout= profile= profile-output= log-flush-frequency= kuberc= kube-token= kube-ca-file=
    kube-as-user= kube-as-group= kube-tls-server-name= registry-config= repository-config= repository-cache= qps=
    burst-limit= f|filename= k|kustomize= l|selector= field-selector= o|output= grace-period= timeout= replicas= raw=
    all A|all-namespaces force prune dry-run?
"""
_PODS = {"po", "pod", "pods"}
_HOLD_DATA = {
    *("ns", "namespace", "namespaces", "project", "projects", "pv", "persistentvolume", "persistentvolumes"),
    *("pvc", "persistentvolumeclaim", "persistentvolumeclaims"),
    *("crd", "crds", "customresourcedefinition", "customresourcedefinitions"),
}
_WHOLESALE = ("all", "all-namespaces", "selector", "field-selector", "filename", "kustomize", "raw", "force")


def judge(command: Command, disposable_contexts: Sequence[str]) -> Iterator[Rule]:
    options = Options(command.args, _GRAMMAR)
    if not options.operands or _changes_nothing(options) or _is_disposable(options, disposable_contexts):
        return
    action, *operands = options.operands
    if not action.known:
        yield rules.UNCLEAR
    elif command.program == "helm":
        if action in ("uninstall", "un", "delete", "del"):
            yield rules.UNINSTALL
    elif action == "delete":
        yield from _deletion(options, operands)
    elif action in ("apply", "replace") and _is_on(options, "prune", "force"):
        yield rules.REPLACE
    elif "drain" in (action, *operands[: action == "adm"]) or (action == "scale" and _may_be_zero(options)):
        yield rules.OUTAGE


def _deletion(options: Options, operands: Sequence[Word]) -> Iterator[Rule]:
    named = [word.partition("/")[0] for word in operands if "/" in word] or operands[:1]
    kinds = {kind.partition(".")[0].lower() for word in named for kind in word.split(",")}
    if kinds & _HOLD_DATA:
        yield rules.DELETE_DATA
    elif not kinds <= _PODS or _is_on(options, *_WHOLESALE) or options.unclear:
        yield rules.DELETE  # A pod that is named is spared: that is how one is restarted.


def _changes_nothing(options: Options) -> bool:
    mode = options.value("dry-run") or "client"
    return _is_on(options, "help") or (options.has("dry-run") and mode in ("client", "server", "true"))


def _is_disposable(options: Options, globs: Sequence[str]) -> bool:
    context = options.value("context")
    if not (context and context.known) or options.unclear or options.has("cluster", "server", "kubeconfig"):
        return False
    return any(fnmatchcase(context, glob) for glob in globs)


def _is_on(options: Options, *names: str) -> bool:
    return any(options.has(name) and options.value(name) != "false" for name in names)


def _may_be_zero(options: Options) -> bool:
    replicas = options.value("replicas")
    return replicas is not None and not (replicas.known and replicas.strip("0"))
