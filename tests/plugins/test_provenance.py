"""The provenance plugin."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gate.plugins.provenance import cues, prose
from gate.plugins.provenance.judge import rule_for
from gate.plugins.provenance.words import vocabulary
from support.tools import PROJECT

PUBLIC = ("--public", "--only", "provenance")
LEAK = "The customer mentioned on Tuesday's call that exports time out."
WRAPPED = "Intro.\n\nIt is slow. The client\nasked on the call for a\nhigher limit.\n"


def places(repo, revisions="HEAD"):
    return {(each["path"] or each["where"], each["line"]) for each in repo.findings("--range", revisions, *PUBLIC)}


@pytest.mark.parametrize(
    ("leak", "neighbour"),
    [
        ("The client asked for this on the call.", "The client asked for gzip in the first call."),
        ("A customer told us that it is slow.", "The compiler told us that it is slow."),
        ("Per the vendor's email, wait longer.", "Per the vendor's public documentation, wait longer."),
        ("The customer reported this by email.", "The customer is told by email."),
        ("Our largest account raised it in a review.", "The service account raised an error in a review."),
        ("As agreed on a call with Quellmoor, drop it.", "As discussed with Maria in the issue, drop it."),
        ("The partner booked a meeting with us last week.", "When a partner booked a meeting, send a reminder."),
        ("Notes from the Quellmoor workshop last week", "Notes from the Django workshop last week"),
        ("Quellmoor's lead engineer confirmed the limit.", "The vendor's SDK confirmed the limit."),
        ("Dana at Quellmoor says that it hangs.", "Dana says in the pull request that it hangs."),
        ("Add a role after a call w/ the auditor", "Show each call with the auditor"),
        ("Wait longer, per vendor email", "Add per-vendor email limits"),
        ("A customer DM'd me the file.", "A customer can DM the file."),
        ("This was shared under NDA.", "This was disclosed privately by Maria of Quellmoor."),
    ],
)
def test_senses_are_told_apart(leak, neighbour):
    read = vocabulary((), (), ()).read
    assert rule_for(read(leak))
    assert not rule_for(read(neighbour))


def test_the_labelled_sentences_meet_the_targets(sandbox):
    command = [sys.executable, PROJECT / "benchmarks/context.py", "sentences"]
    command += [PROJECT / f"benchmarks/data/provenance-{name}.json" for name in ("own", "tuning")]
    lines = subprocess.run(command, env=sandbox.env, capture_output=True, text=True, check=True).stdout.splitlines()
    assert len(lines) == 2
    for line in lines:
        caught, blocked = (float(part.partition("%")[0]) for part in line.split("(")[1:])
        assert caught >= 80 and blocked <= 5, line


def test_messages_tags_and_prose_files_count_but_code_does_not(repo):
    files = {"a.md": f"# Title\n\n{LEAK}\n", "NOTES": LEAK, "b.py": f"# {LEAK}", "c.json": f'"{LEAK}"'}
    repo.commit(files, f"Raise the limit\n\n{LEAK}")
    assert places(repo) == {("a.md", 3), ("NOTES", 1), ("message", 3)}
    repo.git("tag", "-a", "v1", "-m", LEAK)
    assert "tag" in {place for place, _ in places(repo, "--all")}
    assert "exports" not in repo.gate("scan", "--range", "--all", *PUBLIC).output
    assert repo.findings("--range", "HEAD", "--private") == []


def test_code_blocks_are_not_prose(repo):
    blocks = {
        "fenced.md": f"```text\n{LEAK}\n```\n",
        "tildes.md": f"~~~\n```\n{LEAK}\n~~~\n",
        "indented.md": f"Example:\n\n    {LEAK}\n",
        "literal.rst": f"Example::\n\n  {LEAK}\n",
        "directive.rst": f".. code-block:: text\n\n   {LEAK}\n",
        "listing.adoc": f"----\n{LEAK}\n----\n",
        "inline.md": f"Try `{LEAK}` as input.\n",
    }
    around = {
        "after.md": f"```\ncode\n```\n{LEAK}\n",
        "unclosed.md": f"```\n\n\n{LEAK}\n",
        "item.md": f"- One\n\n\n    {LEAK}\n",
        "note.rst": f"Title\n~~~~~\n.. note::\n   {LEAK}\n\nNext\n~~~~~\n",
    }
    repo.commit(blocks | around, f"Add a sample\n\n```\n{LEAK}\n```")
    assert places(repo) == {(path, 4) for path in around}


def test_party_and_channel_must_share_a_sentence(repo):
    repo.commit({"a.md": "It was for a customer. We fixed it in a meeting.\n\n- a customer\n- the call we had\n"})
    assert places(repo) == set()


def test_files_as_people_save_them(repo):
    crlf = WRAPPED.replace("\n", "\r\n")
    files = {"lf.md": WRAPPED, "crlf.md": crlf, "bom.md": crlf.encode("utf-8-sig"), "wide.txt": crlf.encode("utf-16")}
    files |= {"UPPER.MD": WRAPPED.upper(), "curly.md": "\n\nPer the client’s email, wait.", "b.md": f"\n\n**{LEAK}**"}
    repo.commit(files)
    assert places(repo) == {(path, 3) for path in files}


def test_a_sentence_may_wrap_anywhere(repo):
    words = "Quellmoor sent the numbers during the audit.".split()
    wraps = {f"{at}.md": f"- {' '.join(words[:at])}\r\n  {' '.join(words[at:])}\r\n" for at in range(1, len(words))}
    repo.commit(wraps)
    assert places(repo) == {(path, 1) for path in wraps}


def test_only_new_sentences_are_reported(repo):
    repo.commit({"a.md": WRAPPED})
    repo.commit({"a.md": "Intro.\n\nIt is very slow. The client asked on the call\nfor a higher limit.\n"})
    assert places(repo, "HEAD~..HEAD") == set()


def test_a_repository_may_extend_the_lists(repo):
    text = "\n\n".join(["The grower hit this at the tasting.", "Ærø Øl said so.", "It is from the Usual  Place."])
    repo.commit({"a.md": text})
    assert places(repo) == set()
    lists = "parties: [grower, ærø øl], channels: [tasting], phrases: [usual place]"
    repo.write({".gate.yaml": f"plugins: {{provenance: {{{lists}}}}}"})
    assert places(repo) == {("a.md", 1), ("a.md", 3), ("a.md", 5)}


@given(st.lists(st.sampled_from([*f"{cues.OUTSIDERS} {cues.CHANNELS} {cues.TELLING}".split(), *"\n.`'-#", "", "İ"])))
def test_sentences_lie_on_the_lines_that_they_name(pieces):
    text = " ".join(pieces)
    lines = text.split("\n")
    for sentence in prose.sentences(text):
        assert sentence.text in "\n".join(lines[sentence.lines.start : sentence.lines.stop])
        assert rule_for(vocabulary((), (), ()).read(sentence.text)) in (None, "outside-source")
