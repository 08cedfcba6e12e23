"""The one way out for a scan's outcome, so that nothing is printed unredacted."""

import sys
from typing import Literal
lazy import json

from gate.core.report.text import write_text
from gate.core.scan.results import Outcome
from gate.core.session import Session
lazy from gate.core.report import machine
lazy from gate.core.scan.allowances import Allowances

type Format = Literal["text", "json", "sarif"]


def report(
    session: Session, outcome: Outcome, style: Format = "text", verdict: str | None = None, allow: str = "gate allow"
) -> int:
    """Print an outcome and return the exit status. A hook gives its `verdict`, and reports on standard error."""
    if outcome.findings:
        Allowances(session).remember(outcome.findings, public=session.target.public)
    if outcome.results or outcome.errors:
        outcome.results = list(map(session.redactor.redact_result, outcome.results))
        outcome.errors = list(map(session.redactor.redact, outcome.errors))
    if style == "text":
        write_text(sys.stderr if verdict else sys.stdout, outcome, verdict, _rebase_onto(session, outcome), allow)
    else:
        print(json.dumps((machine.json_report if style == "json" else machine.sarif_report)(outcome), indent=2))
    return outcome.status


def _rebase_onto(session: Session, outcome: Outcome) -> str | None:
    """Return what to give `git rebase` so as to reach every commit that has a finding."""
    commits = [result.commit for result in outcome.findings if result.commit]
    if not (commits and session.repository):
        return None
    oldest = commits[-1][:10]  # Commits are listed newest first.
    return f"{oldest}~" if session.repository.resolve(f"{oldest}~") else "--root"
