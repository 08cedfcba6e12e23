"""Terraform, OpenTofu and Terragrunt. Their options are Go's: one dash or two, and `=false` turns a switch off."""

from collections.abc import Iterator, Sequence

from gate.hookspecs import Command, Rule, Word
from gate_infra_commands import rules

_TAKE_A_VALUE = {
    *("var", "var-file", "target", "exclude", "replace", "state", "state-out", "backup", "lock-timeout", "parallelism"),
    *("out", "working-dir", "config", "tf-path", "log-level", "filter", "queue-include-dir", "queue-exclude-dir"),
    *("terragrunt-working-dir", "terragrunt-config", "terragrunt-include-dir", "terragrunt-exclude-dir"),
}
_FALSE = ("0", "f", "false")
_STATE_CHANGES = (["state", "rm"], ["state", "push"], ["workspace", "delete"])


def judge(command: Command) -> Iterator[Rule]:
    on, operands = _parse(command.args)
    if command.program == "terragrunt":
        if "all" in on or "run-all" in operands[:1] or "stack" in operands[:1]:
            on.add("auto-approve")  # It adds this itself, since several modules cannot share one prompt.
        while operands and operands[0] in ("run", "run-all", "stack"):
            operands.pop(0)
    if not operands or on & {"h", "help"}:
        return
    action = operands[0]
    for variable in ("TF_CLI_ARGS", f"TF_CLI_ARGS_{action}"):
        on |= _parse([Word(word) for word in (command.env.get(variable) or "").split()])[0]
    if not action.known or (action == "state" and not all(word.known for word in operands[:2])):
        yield rules.UNCLEAR
    elif action == "destroy" or (action == "apply" and "destroy" in on):
        yield rules.DESTROY
    elif action == "apply" and "refresh-only" not in on and _skips_the_question(command, on, operands):
        yield rules.UNREVIEWED_APPLY
    elif action == "force-unlock" or (operands[:2] in _STATE_CHANGES and "dry-run" not in on):
        yield rules.STATE


def _skips_the_question(command: Command, on: set[str], operands: Sequence[Word]) -> bool:
    """A saved plan is applied without one, and a pipe or a file can answer it."""
    answered = command.stdin is not None or any(not redirect.writes for redirect in command.redirects)
    return "auto-approve" in on or len(operands) > 1 or answered


def _parse(args: Sequence[Word]) -> tuple[set[str], list[Word]]:
    """Return the options that are on, and the operands."""
    on: set[str] = set()
    operands, words = [], iter(args)
    for word in words:
        if not word.startswith("-"):
            operands.append(word)
            continue
        name, equals, value = word.lstrip("-").partition("=")
        (on.discard if value.lower() in _FALSE else on.add)(name)
        if name in _TAKE_A_VALUE and not equals:
            next(words, None)
    return on, operands
