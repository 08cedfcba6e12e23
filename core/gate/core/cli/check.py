"""`gate check`."""

import json
import sys
from collections import Counter

from gate.core.cli import COULD_NOT_TELL
from gate.core.cli.arguments import Parser
from gate.core.commands.decider import Decider, Decision
from gate.core.commands.judging import Caller
from gate.core.commands.policy import STOPS
from gate.core.console import count, note, paint
from gate.core.session import Session
from gate.hookspecs import decode
lazy from gate.core.commands.corpus import read_corpus
lazy from gate.core.commands.reference import reference
lazy from gate.core.commands.trial import run_trials

_EXAMPLES = """
  gate check 'git push --force origin main'
  gate check --worker --format json 'git commit -m done'
  gate check --corpus cases.json --hook 'another-guard --claude-code'

Nothing is run. The exit status is 0 for allow or defer, 1 for ask or deny, and 2 if gate could not tell."""
_COLOURS = {"allow": "green", "defer": "dim", "ask": "yellow", "deny": "red"}
_SHOWN_CHARACTERS = 160


def run(session: Session, args: list[str]) -> int:
    parser = Parser("check", _EXAMPLES)
    parser.add_argument("command", nargs="?", metavar="COMMAND", help="one quoted shell line, or - for standard input")
    parser.add_argument("--worker", action="store_true", help="judge it as coming from a sub-agent")
    parser.add_argument("--format", choices=("text", "json"), default="text")
    parser.add_argument("--corpus", metavar="FILE", help="run a file of labelled commands")
    parser.add_argument("--hook", metavar="CMD", help="with --corpus: audit this Claude Code hook in place of gate")
    parser.add_argument("--rules", action="store_true", help="list every rule")
    options, extra = parser.parse_known_args(args)
    if extra or (options.command is not None) + (options.corpus is not None) + options.rules != 1:
        parser.error("give one command, in quotes, or else --corpus FILE or --rules")
    if options.hook is not None and not (options.hook and options.corpus):
        parser.error("--hook takes a command, and goes with --corpus")
    decider = Decider(session)
    session.config.ignored = decider.policy.ignored
    session.say_what_was_ignored()
    if options.rules:
        print(reference(decider.rules))
        return 0
    if options.corpus is not None:
        return _check_corpus(session, decider, options.corpus, options.hook, options.format, options.worker)
    line = decode(sys.stdin.buffer.read()) if options.command == "-" else options.command
    decision = decider.decide(line, Caller(worker=options.worker))
    _show(session, decision, options.format)
    return COULD_NOT_TELL if decision.problems else int(decision.verdict in STOPS)


def _show(session: Session, decision: Decision, style: str) -> None:
    for problem in decision.problems:
        note(f"error: {problem}")
    verdict, rule, reason, problems, steps = decision
    if style == "json":
        print(json.dumps({"verdict": verdict, "rule": rule, "reason": reason, "errors": problems}, indent=2))
        return
    print(f"{paint(sys.stdout, verdict, 'bold', _COLOURS[verdict])} ({rule}): {reason}")
    for command, own in steps if steps[1:] else ():
        label = f"{own.decision} ({own.rule})" if own else "harmless"
        text = command.opaque or " ".join([command.name, *command.args]).strip() or "(assignment or redirect)"
        print(f"  {_shown(session, f'{label}: {text}')}")


def _shown(session: Session, text: str) -> str:
    text = session.redactor.redact(text)  # Before it is cut, or half a secret would pass.
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}..."


def _check_corpus(session: Session, decider: Decider, path: str, hook: str | None, style: str, worker: bool) -> int:
    cases = [case._replace(worker=case.worker or worker) for case in read_corpus(path)]
    trials = list(run_trials(cases, decider, hook))
    verdicts = Counter(trial.verdict for trial in trials)
    failures = [
        {
            "case": case.number,
            "command": _shown(session, case.command),
            "expect": case.expect,
            "got": got,
            "detail": why,
        }
        for case, got, why, passed in trials
        if not passed
    ]
    passed, errors = len(trials) - len(failures), verdicts["error"]
    totals = {"passed": passed, "failed": len(failures) - errors, "errors": errors}
    if style == "json":
        print(json.dumps({"cases": len(trials), **totals, "verdicts": verdicts, "failures": failures}, indent=2))
    else:
        for it in failures:
            got = f"{it['got']} ({it['detail']})" if it["detail"] else it["got"]
            print(f"case {it['case']}: expected {it['expect']}, got {got}: {it['command']}")
        print(f"{count(len(trials), 'case')}: {passed} passed, {totals['failed']} failed, {count(errors, 'error')}.")
        print("Verdicts: " + ", ".join(f"{verdicts[tier]} {tier}" for tier in _COLOURS) + ".")
    return COULD_NOT_TELL if errors else int(bool(failures))
