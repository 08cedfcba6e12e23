"""Groups of patterns that apply only in some places, and patterns that are a prefilter alone."""

PLUGIN = """
from gate.hookspecs import Pattern, hookimpl

@hookimpl
def declare_patterns():
    yield Pattern("line", "", ("content",), r"(?i)\\.md$", prefilter="needle", group="narrow")
    yield Pattern("line", "", ("message",), prefilter="needle", group="narrow")

@hookimpl
def scan_commit(matches):
    for match in matches:
        yield match.finding("needle", f"A line of {len(match.text.split())} words.")
"""


def test_a_narrow_group_is_found_in_its_places_and_nowhere_else(repo, sandbox):
    sandbox.install_plugin("narrow", PLUGIN)
    text = "hay\na needle, another needle\nhay\n"
    repo.commit({"a.MD": text, "é/b.md": text, "needle.py": text}, text)
    found = [(each["path"] or each["where"], each["line"], each["message"]) for each in repo.findings()]
    assert sorted(found) == [(place, 2, "A line of 4 words.") for place in ("a.MD", "message", "é/b.md")]
