"""gate's own subcommands. An agent may run those that only report or tighten."""

from collections.abc import Iterator, Sequence

from gate.hookspecs import Options, Rule, Word
from gate.plugins.dangerous_commands import rules

_GRAMMAR = "h|help dry-run list remove revoke reason= belongs-in= format= agent="
# A subcommand, with the option that makes it harmless.
_UNLESS = {"uninstall": ("dry-run",), "allow": ("list", "remove"), "trust": ("revoke",)}
_BY_VERB = {
    "terms": {
        **dict.fromkeys(("list", "export"), rules.PRINT_TERMS),
        **dict.fromkeys(("remove", "import"), rules.CHANGE_GATE),  # An imported term may name where it belongs.
    },
    "taint": {"list": rules.PRINT_TERMS, "clear": rules.CHANGE_GATE},
    "plugins": {"disable": rules.CHANGE_GATE},
    "visibility": {"set": rules.CHANGE_GATE},  # Even to public: what a public remote has is no longer scanned.
}


def check(args: Sequence[Word]) -> Iterator[Rule]:
    options = Options(args, _GRAMMAR, prefixes=True)
    name, verb, *_ = *options.operands, Word(), Word()
    if options.has("help"):
        return
    if not name.known or (name in _BY_VERB and not verb.known) or options.has("belongs-in"):
        yield rules.CHANGE_GATE
    if name in _UNLESS and not options.has(*_UNLESS[name]):
        yield rules.CHANGE_GATE
    if rule := _BY_VERB.get(name, {}).get(verb):
        yield rule
