"""`gate posture`."""

import json
import os
from argparse import Namespace
from collections.abc import Sequence

from gate.hookspecs import Host
from gate.hookspecs.arguments import SubcommandParser
from gate.plugins.posture import SUMMARY, agents, allow_rules, credentials, runtime
from gate.plugins.posture.evidence import LEVELS, UNKNOWN, Evidence, level_of
from gate.plugins.posture.machine import Machine
from gate.plugins.posture.rating import COLOURS, Levels, Reason, reasons

_EXAMPLES = """
  gate posture
  gate posture --input trusted --egress limited
  gate posture --input mixed --egress open --accept amber --json

It exits 0 for an accepted rating, 1 for a worse one and 2 for an error."""
_HELP = {
    "input": "who wrote what the agent reads: you, also outsiders, or someone who may be attacking",
    "runtime": "what the agent runs in",
    "egress": "what it can reach over the network",
    "credentials": "scoped vouches for the tokens in variables. Nothing overrules a key, a login or a socket",
}
_ANSWERS = {
    "green": "auto-approve is defensible here.",
    "amber": "auto-approve is defensible here only with the controls below.",
    "red": "auto-approve is not defensible here.",
}


def run(args: Sequence[str], host: Host) -> int:
    options = _options(args)
    evidence = _gather(Machine(options.root, os.getcwd(), os.environ))
    levels = Levels(**{axis: level_of(axis, evidence, getattr(options, axis)) for axis in LEVELS})
    why = reasons(levels, {each.id for each in evidence})
    rating = why[0].rating if why else "green"
    evidence = [each._replace(text=host.redact(each.text)) for each in evidence]
    (_print_json if options.format == "json" else _print_text)(rating, levels, evidence, why, options)
    return int(COLOURS.index(rating) > COLOURS.index(options.accept))


def _options(args: Sequence[str]) -> Namespace:
    parser = SubcommandParser("posture", SUMMARY, _EXAMPLES)
    for axis, levels in LEVELS.items():
        parser.add_argument(f"--{axis}", choices=levels, type=str.lower, help=_HELP[axis])
    parser.add_argument("--accept", choices=COLOURS[:-1], default="green", help="the worst rating that exits 0")
    parser.add_argument("--root", metavar="DIR", default="/", help="read /proc, /run and the like under this directory")
    parser.add_format()
    options = parser.parse_args(args)
    if not os.path.isdir(options.root):
        parser.error(f"there is no directory {options.root}")
    return options


def _gather(machine: Machine) -> list[Evidence]:
    evidence = [*agents.examine(machine), *runtime.examine(machine), *credentials.examine(machine)]
    for path in machine.unread:
        if not path.startswith("/proc/"):
            evidence.append(Evidence("credentials", UNKNOWN, "unread", f"{path} could not be read", UNKNOWN))
    if not any(each.axis == "credentials" for each in evidence):
        evidence.append(Evidence("credentials", "none", "no-credentials", "none in the usual files and variables"))
    return list(dict.fromkeys(evidence))


def _print_json(rating: str, levels: Levels, evidence: list[Evidence], why: list[Reason], options: Namespace) -> None:
    report = {
        "rating": rating,
        **levels._asdict(),
        "declared": {axis: level for axis in LEVELS if (level := getattr(options, axis))},
        "reasons": [reason._asdict() for reason in why],
        "evidence": [{"axis": each.axis, "level": each.level, "id": each.id, "text": each.text} for each in evidence],
    }
    print(json.dumps(report, indent=1))


def _print_text(rating: str, levels: Levels, evidence: list[Evidence], why: list[Reason], options: Namespace) -> None:
    print(f"{rating.upper()}: {_ANSWERS[rating]}\n")
    for axis, level in levels._asdict().items():
        declared = getattr(options, axis)
        source = " (declared)" if declared == level else f" (declared {declared}, but see below)" if declared else ""
        print(f"{axis}: {level}{source}", *(f"  {each.text}" for each in evidence if each.axis == axis), sep="\n")
    if broad := [f"  {each.text}" for each in evidence if each.axis == allow_rules.AXIS]:
        print("\nThese rules approve dangerous commands even with prompts on. Narrow them:", *broad, sep="\n")
    if why:
        print("", *(f"{each.rating:<7}{each.reason} {each.control}" for each in why), sep="\n")
