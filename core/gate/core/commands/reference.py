"""The rule reference, as Markdown."""

from collections.abc import Iterator, Mapping, Sequence

from gate.hookspecs import Rule

_HEADER = """# Command rules

This page is the output of `gate check --rules`. [The command gate](commands.md) explains the tiers, and how to change
one. Examples run on the branch `feature/x`, in a repository where gate's pre-push hook is live."""


def reference(tables: Mapping[str, Sequence[Rule]]) -> str:
    return "\n\n".join([_HEADER, *(block for name, rules in tables.items() for block in _section(name, rules))])


def _section(name: str, rules: Sequence[Rule]) -> Iterator[str]:
    yield f"## {name}"
    for rule in rules:
        facts = {
            "Example": rule.example and f"`{rule.example}`",
            "Harmless cousin": rule.cousin and f"`{rule.cousin}`",
            "Instead": rule.instead,
            "Recovery": rule.recover,
        }
        yield f"### `{rule.id}`: {rule.decision}\n\n{rule.reason}"
        if lines := [f"- {label}: {text}" for label, text in facts.items() if text]:
            yield "\n".join(lines)
