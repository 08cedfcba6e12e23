"""A person decides before an agent destroys infrastructure. On everything else it has no opinion."""

from collections.abc import Iterator

from gate.hookspecs import About, Command, Rule, Setting, Settings, Verdict, hookimpl
from gate_infra_commands import kubernetes, rules, terraform


@hookimpl
def describe_plugin() -> About:
    contexts = Setting("disposable_contexts", "list", "Globs of Kubernetes contexts in which anything goes.")
    return About("Asks before destructive terraform, kubectl and helm commands", settings=(contexts,))


@hookimpl
def declare_rules() -> list[Rule]:
    return [rule for rule in vars(rules).values() if isinstance(rule, Rule)]


@hookimpl
def classify_command(command: Command, settings: Settings) -> Iterator[Verdict]:
    if command.program in ("terraform", "tofu", "terragrunt"):
        yield from (rule.verdict() for rule in terraform.judge(command))
    elif command.program in ("kubectl", "oc", "helm"):
        yield from (rule.verdict() for rule in kubernetes.judge(command, settings["disposable_contexts"]))
