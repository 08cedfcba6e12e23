"""What a call of a tool would do. Agents borrow each other's tools and mix the field names, so there is one table."""

import os
from collections.abc import Callable, Iterator
from typing import NamedTuple
lazy from urllib.parse import unquote

from gate.core.agents.messages import Json, all_text, as_object, text_at
from gate.hookspecs import GateError
lazy from gate.core.agents.patches import read_patch

_PATH = ("file_path", "path", "filePath", "notebook_path", "absolute_path", "target_file")
_CONTENT = ("content", "contents", "file_text")
_OLD = ("old_string", "old_str", "oldString", "oldText")
_NEW = ("new_string", "new_str", "newString", "newText", "new_source", "insert_text")
_PATCH = ("command", "patchText", "patch", "input")
_EVERYWHERE = ("replace_all", "replaceAll", "allow_multiple")


class UnreadableCallError(GateError):
    """A tool that gate knows was called without the field that says what it would do."""


class Edit(NamedTuple):
    old: str
    """Empty for text that is only added."""
    new: str
    everywhere: bool = False


class Write(NamedTuple):
    """New content for a file, or edits to what it holds."""

    path: str
    content: str | None = None
    edits: tuple[Edit, ...] = ()
    moved_from: str | None = None


class Action(NamedTuple):
    command: str | None = None
    directory: str = ""
    """Where the command runs, if the call says."""
    bash: bool = True
    reads: tuple[str, ...] = ()
    writes: tuple[Write, ...] = ()
    removes: tuple[str, ...] = ()

    @property
    def changed(self) -> tuple[str, ...]:
        return (*(write.path for write in self.writes), *self.removes)


def action_of(tool: str, arguments: Json) -> Action | None:
    """Return None for a tool that gate has no opinion on."""
    reader = _TOOLS.get(tool.lower().replace("_", ""))
    action = reader(arguments) if reader else None
    return action and _usable(action)


def _usable(action: Action) -> Action:
    if any("\0" in path for path in (action.directory, *action.reads, *action.changed)):
        raise UnreadableCallError("valid path")
    return action


def _shell(arguments: Json) -> Action:
    if not isinstance(command := arguments.get("command"), str):
        raise UnreadableCallError("command")
    return Action(command, text_at(arguments, "dir_path", "working_directory", "workdir", "cwd"))


def _monitor(arguments: Json) -> Action | None:
    return None if "ws" in arguments and "command" not in arguments else _shell(arguments)


def _read(arguments: Json) -> Action:
    return Action(reads=tuple(_paths(arguments)))


def _search(arguments: Json) -> Action:
    """Name the places that are searched, and the files that a filter picks out there."""
    places = [*_paths(arguments), *all_text([arguments.get("dir_path"), arguments.get("paths")]).splitlines()]
    filters = all_text([arguments.get(name) for name in ("glob", "include", "include_pattern")]).splitlines()
    picked = (os.path.join(place, name) for place in places or [""] for name in filters if not name.startswith("!"))
    return Action(reads=(*places, *picked))


def _write(arguments: Json) -> Action:
    if not (paths := list(_paths(arguments))):
        if text_at(arguments, *_PATCH).lstrip().startswith("***"):  # Copilot tells Claude's hooks that it is an Edit.
            return _patch(arguments)
        raise UnreadableCallError("path")
    content = next((arguments[name] for name in _CONTENT if isinstance(arguments.get(name), str)), None)
    listed = arguments.get("edits")
    parts = [arguments, *(map(as_object, listed) if isinstance(listed, list) else ())]
    edits = tuple(
        Edit(text_at(part, *_OLD), text_at(part, *_NEW), any(part.get(name) for name in _EVERYWHERE))
        for part in parts
        if any(isinstance(part.get(name), str) for name in _NEW)
    )
    if content is None and not edits:  # The text is in some field that gate does not know.
        edits = (Edit("", all_text([value for name, value in arguments.items() if name not in (*_PATH, *_OLD)])),)
    return Action(writes=tuple(Write(path, content, edits) for path in paths))


def _editor(arguments: Json) -> Action:
    return _read(arguments) if arguments.get("command") == "view" else _write(arguments)


def _patch(arguments: Json) -> Action:
    if not (text := text_at(arguments, *_PATCH)):
        raise UnreadableCallError("patch")
    return read_patch(text)


def _paths(arguments: Json) -> Iterator[str]:
    for name in _PATH:
        if path := text_at(arguments, name):
            if path.startswith("@"):  # pi drops it, and the others do not.
                yield path[1:]
            if path.startswith("file://"):
                path = "/" + unquote(path.removeprefix("file://").partition("/")[2])
            yield path


# By name, in lower case and without underscores.
_TOOLS: dict[str, Callable[[Json], Action | None]] = {
    **dict.fromkeys(("bash", "shell", "runshellcommand"), _shell),
    "powershell": lambda arguments: _shell(arguments)._replace(bash=False),
    "monitor": _monitor,
    **dict.fromkeys(("read", "readfile", "view", "viewimage"), _read),
    **dict.fromkeys(("grep", "rg", "grepsearch", "searchfilecontent", "readmanyfiles"), _search),
    **dict.fromkeys(("write", "writefile", "create", "edit", "multiedit", "notebookedit"), _write),
    **dict.fromkeys(("replace", "strreplace"), _write),
    "strreplaceeditor": _editor,
    **dict.fromkeys(("applypatch", "patch"), _patch),
    "delete": lambda arguments: Action(removes=tuple(_paths(arguments))),
}
