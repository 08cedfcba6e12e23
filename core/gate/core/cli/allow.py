"""`gate allow`."""

import re

from gate.core.cli.arguments import Parser
from gate.core.scan.allowances import Allowances
from gate.core.scan.fingerprints import LENGTH
from gate.core.session import Session
from gate.hookspecs import GateError

_EXAMPLES = """
  gate allow 3f2a9c0d41b7e865 --reason "a test key"
  gate allow --list
  gate allow --remove 3f2a9c0d41b7e865

An allowance holds for you, in this repository. To share one, put it under `allow` in .gate.yaml."""


def run(session: Session, args: list[str]) -> int:
    parser = Parser("allow", _EXAMPLES)
    parser.add_argument("fingerprints", nargs="*", metavar="FINGERPRINT", help="as printed with the finding")
    parser.add_argument("--reason", help="a note for later")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--public", action="store_true", help="for every target, whichever the finding was shown for")
    mode.add_argument("--private", action="store_true", help="for private targets only")
    mode.add_argument("--list", action="store_true", help="show this repository's allowances")
    mode.add_argument("--remove", action="store_true", help="take allowances back")
    options = parser.parse_args(args)
    if options.list == bool(options.fingerprints):
        parser.error("give fingerprints, or --list")
    fingerprints = [text.strip().lower() for text in options.fingerprints]
    if not all(re.fullmatch(f"[0-9a-f]{{{LENGTH}}}", text) for text in fingerprints):
        raise GateError(f"a fingerprint is the {LENGTH} hex digits that gate prints with a finding.")
    allowances = Allowances(session)
    if options.list:
        for fingerprint, entry in allowances.given().items():
            note = " ".join(filter(None, (entry["rule"], entry["reason"] and f"({entry['reason']})")))
            print(f"{fingerprint}  {entry['date']}  {_reach(entry['public']):<20}  {session.redactor.redact(note)}")
    for fingerprint in fingerprints:
        if not options.remove:
            _give(
                session,
                allowances,
                fingerprint,
                options.public if options.public or options.private else None,
                options.reason,
            )
        elif allowances.withdraw(fingerprint):
            print(f"{fingerprint} is no longer allowed.")
        else:
            raise GateError(f"{fingerprint} is not allowed in this repository. See: gate allow --list")
    return 0


def _give(session: Session, allowances: Allowances, fingerprint: str, public: bool | None, reason: str | None) -> None:
    if not (shown := allowances.recent().get(fingerprint)):
        session.say(f"no recent scan of this repository showed {fingerprint}. Check it for a slip.")
    public = (shown or session.target).public if public is None else public
    allowances.give(fingerprint, public=public, shown=shown, reason=reason and session.redactor.redact(reason))
    print(f"Allowed {fingerprint}{f' ({shown.rule})' if shown else ''} in this repository, for {_reach(public)}.")


def _reach(public: bool) -> str:
    return "every target" if public else "private targets only"
