import json
from compression import zstd

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gate.plugins.tracking.replay import transcripts
from support.transcripts import claude, codex, codex_item, pi, save

QUICK = settings(max_examples=60, deadline=None, derandomize=True, database=None)
FORMATS = st.sampled_from([claude, codex, pi])
COMMANDS = st.lists(st.text(min_size=1), max_size=4)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner, max_size=2),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("transcripts")


def commands_in(path):
    return [call.command for call in transcripts.read(str(path)).calls]


def slots(value):
    """Yield each container, at any depth, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from slots(value[key])


@QUICK
@given(FORMATS, COMMANDS, st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]), st.sampled_from(["\n", "\r\n", "\n\n"]))
def test_commands_come_back_however_the_file_is_saved(folder, write, commands, encoding, ending):
    text = ending.join(json.dumps(record, ensure_ascii=False) for record in write("/app", commands))
    (folder / "a.jsonl").write_bytes(text.encode(encoding))
    (folder / "a.jsonl.zst").write_bytes(zstd.compress(text.encode(encoding)))
    assert commands_in(folder / "a.jsonl") == commands_in(folder / "a.jsonl.zst") == commands


@QUICK
@given(FORMATS, COMMANDS, st.data())
def test_a_damaged_line_hurts_no_other(folder, write, commands, data):
    lines = save(folder / "a.jsonl", write("/app", commands)).read_bytes().splitlines()
    torn = st.sampled_from(lines).map(lambda line: line[:-2])
    junk = data.draw(st.binary() | torn | JSON.map(lambda value: json.dumps(value).encode()))
    lines.insert(data.draw(st.integers(0, len(lines))), junk)
    (folder / "a.jsonl").write_bytes(b"\n".join(lines))
    assert commands_in(folder / "a.jsonl") == commands


@settings(QUICK, max_examples=300)
@given(FORMATS, JSON, st.data())
def test_any_value_in_any_field_costs_at_most_its_own_call(folder, write, value, data):
    records = json.loads(json.dumps(list(write("/app", ["ls", "pwd"]))))
    container, key = data.draw(st.sampled_from(list(slots(records))))
    container[key] = value
    calls = transcripts.read(str(save(folder / "a.jsonl", records))).calls
    assert {"ls", "pwd"} & {call.command for call in calls}
    assert all(call.scene.directory.startswith("/") and isinstance(call.session, str) for call in calls)


@QUICK
@given(COMMANDS, st.sampled_from(["cmd", '"cmd"']))
def test_commands_in_a_codex_script(folder, commands, key):
    calls = [f"text(await tools.exec_command({{{key}: {json.dumps(it)}, yield_time_ms: 9}}));" for it in commands]
    item = codex_item(type="custom_tool_call", name="exec", input="\n".join(calls))
    assert commands_in(save(folder / "a.jsonl", [item])) == commands


def test_the_other_forms_of_a_codex_call(folder):
    def function(name, **arguments):
        return codex_item(type="function_call", name=name, arguments=json.dumps(arguments))

    script = r"""tools.exec_command({workdir: `/b`, cmd: 'echo \'a\''}); tools.exec_command({cmd: `rm ${it}`});
        tools.exec_command({cmd: "rm " + it}); tools.exec_command(options)"""
    records = [
        *codex("/app", [], source={"subagent": "review"}),
        function("shell", command=["/bin/bash", "-lc", "git status | head"], workdir="src"),
        function("shell", command=["git", "commit", "-m", "a b"]),
        function("shell_command", command="make"),
        function("update_plan", command="not a shell's"),
        codex_item(type="local_shell_call", action={"command": ["ls"], "working_directory": "/a"}),
        codex_item(type="custom_tool_call", name="exec", input=script),
    ]
    found = transcripts.read(str(save(folder / "a.jsonl", records)))
    assert [(call.command, call.scene.directory) for call in found.calls] == [
        ("git status | head", "/app/src"),
        ("git commit -m 'a b'", "/app"),
        ("make", "/app"),
        ("ls", "/a"),
        ("echo 'a'", "/b"),
    ]
    assert found.unread == 3 and all(call.scene.worker for call in found.calls)
