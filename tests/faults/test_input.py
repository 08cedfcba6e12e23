"""Odd text in shell lines, agents' payloads, git's objects and the files that people write."""

import io
import json
import random
import sys
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gate.core.agents import hook
from gate.core.commands.decider import Decider
from gate.core.commands.judging import Caller
from gate.core.git.formats import parse_raw_diff, parse_texts
from gate.core.matching.spans import to_bytes
from gate.core.session import Session
from gate.core.shell.line import commands_of
from gate.hookspecs import GateError
from support import fakes, transcripts

HALF = "\ud800"
ODD = [HALF, f"~{HALF}", "\udc80", "\0", r"$'\ud800'", r"$'\xff'", r"$(printf 'a\0b')", "a" * 5000, "²", "[z-a]", "\r"]


@pytest.fixture
def here(live, monkeypatch):
    """The repository, for gate in this process."""
    for name, value in live.sandbox.env.items():
        monkeypatch.setenv(name, value)
    return str(live.path)


def test_no_odd_word_breaks_a_judgement(here):
    rng, decider = random.Random(0), Decider(Session(here))
    lines = [f"cd {HALF} && rm -rf .", r"printf 'a\0b' | xargs rm -rf", f"f() {{ echo ${{{'9' * 5000}}}; }}; f"]
    for case in json.loads((Path(__file__).parents[1] / "commands/corpus.json").read_text())["cases"]:
        at = rng.randint(0, len(line := case["command"]))
        lines += [f"{line} {rng.choice(ODD)}", line[:at] + rng.choice(ODD) + line[at:]]
    for line in lines:
        assert not decider.decide(line, Caller()).problems, ascii(line)


@pytest.mark.parametrize("word", [r"$'caf\xc3\xa9'", r"$'caf\303\251'", r"$'caf\u00e9'", r"$(printf 'caf\303\251')"])
def test_escaped_bytes_make_up_characters(word):
    assert commands_of(f"cat {word}", "/")[-1].args == ("café",)


CALLS = {
    "Bash": {"command": "git reset --hard; echo a", "workdir": "~"},
    "Write": {"file_path": "a.py", "content": f"{fakes.github_token()}\n"},
    "Edit": {"file_path": "src/app.py", "old_string": "pass", "new_string": f"{fakes.github_token()}\n"},
    "apply_patch": {"command": f"*** Begin Patch\n*** Add File: a.py\n+{fakes.github_token()}\n+"},
}


@pytest.mark.parametrize("odd", [HALF, "\udfff", "\udc80", "\0"], ids=ascii)
@pytest.mark.parametrize("tool", CALLS)
def test_an_odd_character_in_any_field_lets_nothing_through(here, monkeypatch, capsys, tool, odd):
    for field in ("cwd", "session_id", *CALLS[tool]):
        payload = {"cwd": here, "session_id": "s", "tool_name": tool, "tool_input": dict(CALLS[tool])}
        (payload if field in payload else payload["tool_input"])[field] += odd
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(json.dumps(payload).encode())))
        try:
            hook.run(Session(), "claude")
        except GateError as error:
            assert "the call was blocked" in str(error)
            continue
        output, errors = capsys.readouterr()
        assert '"deny"' in output and "Error" not in errors, field


def test_a_transcript_with_half_a_character_is_replayed(live):
    path = transcripts.save(live.sandbox.root / "a.jsonl", transcripts.claude(str(live.path), [f"cd {HALF}; rm -r a"]))
    assert "Error" not in live.gate("replay", path, check=True).output


@example(b"\xff \\ud800", b"raw_unicode_escape")
@given(st.binary(), st.sampled_from([b"latin-1", b"utf-16", b"utf-7", b"sjis", b"hex", b"idna", b"\0", b"\xff", b""]))
def test_a_message_is_read_whatever_its_encoding_claims(noise, encoding):
    head = b"tree 0\nauthor A <a> 1 +0000\ncommitter B <b> 1 +0000\nencoding " + encoding
    message = parse_texts(head + b"\n\nplain words\n" + noise, "message")[0]
    assert b"plain words" in to_bytes(message.text)


@given(st.lists(st.binary(min_size=1).map(lambda name: name.replace(b"\0", b":"))))
def test_any_path_comes_back_from_a_raw_diff(paths):
    output = b"c1\0" + b"".join(b":100644 100644 old new M\0" + path + b"\0" for path in paths)
    assert [(to_bytes(it.path), it.blobs) for it in parse_raw_diff(output)["c1"]] == [
        (p, ["old", "new"]) for p in paths
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        pytest.param("[" * 500_000, "too deeply nested", id="deep"),
        ('{"cases": [{"command": "ls", "expect": "allow", "branch": "a\\u0000"}]}', "printable"),
        ('{"cases": [{"command": "ls", "expect": "allow", "worker": "true"}]}', "without quotes"),
    ],
)
def test_a_faulty_corpus_gets_its_cause(repo, text, cause):
    repo.write({"cases.json": text})
    result = repo.gate("check", "--corpus", "cases.json")
    assert result.returncode == 2 and cause in result.stderr


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        pytest.param("[[rules]]\nid = 'a'\nregex = 'café-[0-9]+'".encode("cp1252"), "Save the file as", id="cp1252"),
        pytest.param(b"a = " + b"[" * 5000, "too deeply nested", id="deep"),
        pytest.param(b"[[rules]]\nid = 'a'\nregex = '" + b"(" * 900 + b"'", "nested too deeply", id="groups"),
    ],
)
def test_a_faulty_rule_file_gets_its_cause(repo, data, cause):
    repo.commit({".gitleaks.toml": data})
    assert cause in repo.scan()["errors"][0]


def test_term_lists_can_be_joined(sandbox):
    joined = "Blue Heron\r\n".encode("utf-8-sig") + "# clients\r\nRed Kite\r\n".encode("utf-8-sig")
    sandbox.gate("terms", "add", stdin=joined, check=True)
    assert sandbox.gate("terms", "list").stdout.splitlines() == ["Blue Heron", "Red Kite"]
