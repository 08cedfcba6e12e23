import json

import pytest


@pytest.fixture
def check(live):
    """Run `gate check`, and return its report with `said`: the verdict and the rule."""

    def run(line, *options, **run_options):
        result = live.gate("check", "--format", "json", *options, "-", stdin=line, **run_options)
        report = json.loads(result.stdout)
        said = f"{report['verdict']} {report['rule']}"
        return report | {"said": said, "status": result.returncode, "output": result.output}

    return run


@pytest.fixture
def decide(live, monkeypatch):
    """Decide in this process, which is quick enough for thousands of lines."""
    from gate.core.commands.decider import Decider
    from gate.core.commands.judging import Caller
    from gate.core.session import Session

    for name, value in live.sandbox.env.items():
        monkeypatch.setenv(name, value)

    def run(line, **caller):
        decision = Decider(Session(str(live.path))).decide(line, Caller(**caller))
        assert not decision.problems, (line, decision.problems)
        return decision

    return run
