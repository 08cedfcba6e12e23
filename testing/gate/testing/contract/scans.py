"""What `scan_commit` and `review_diff` owe."""

from collections.abc import Callable, Iterator
from typing import Any

from gate.hookspecs import decode
from gate.testing.reports import Files
from gate.testing.tester import PluginTester

_ORDINARY: Files = {
    "README.md": "# Greeter\n\nSays hello. Run `python -m greeter` to try it.\n",
    "greeter/__main__.py": 'import sys\n\nprint(f"Hello, {sys.argv[-1]}!")\n',
    "settings.json": '{\n  "greeting": "Hello",\n  "retries": 3\n}\n',
}
_ODD: Files = {
    "empty": "",
    "no-newline.txt": "one line",
    "binary.bin": bytes(range(256)),
    "latin-1.txt": "Grüße\r\n".encode("latin-1"),
    "utf-16.txt": "Grüße\r\n".encode("utf-16"),
    "a folder/naïve 'name'.md": "\n\n",
    "broken.json": '{"cut": [',
    "README.md": None,
}
_WAYS_TO_SAVE: dict[str, Callable[[str], bytes]] = {
    "CRLF line endings": lambda text: text.replace("\r\n", "\n").replace("\n", "\r\n").encode(),
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
}
_MESSAGE = "Change"
_SHORTEST_QUOTE = 4


def breaches(plugin: PluginTester, leaks: Files, message: str) -> Iterator[str]:
    for found in plugin.scan(_ORDINARY, "Add a greeter"):
        yield f"Its rule {found['rule']} stops an ordinary commit, at {found['path'] or found['where']}."
    _commit_oddities(plugin)
    for error in plugin.gate("scan", "--format=json", "--range=--all", "--public").report()["errors"]:
        yield f"It cannot read binary files, links, deletions, submodules or tags: {error}"
    if leaks or message:
        yield from _reports_well(plugin, leaks, message or _MESSAGE)
    else:
        yield "It scans, so give assert_contract something that it must stop: {PATH: TEXT}, or message=TEXT."


def _commit_oddities(plugin: PluginTester) -> None:
    repo = plugin.repo
    (repo.path / "link").symlink_to("nowhere")
    repo.stage(_ODD)
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{repo.git('rev-parse', 'HEAD')},submodule")
    repo.git("commit", "--quiet", "--no-verify", "--allow-empty-message", "--message=")
    repo.git("tag", "--message=A release", "contract")
    repo.commit()


def _reports_well(plugin: PluginTester, leaks: Files, message: str) -> Iterator[str]:
    start = plugin.repo.git("rev-parse", "HEAD")

    def found_in(files: Files, parent: str = start, message: str = message) -> list[dict[str, Any]]:
        plugin.repo.git("reset", "--quiet", "--hard", parent)
        results: list[dict[str, Any]] = plugin.probe("unredacted", f"{plugin.repo.commit(files, message)}^!")
        return results

    if not (results := found_in(leaks)):
        yield "It finds nothing in what was given to assert_contract."
        return
    texts = {path: text for path, text in leaks.items() if isinstance(text, str)}
    yield from dict.fromkeys(_quotations(results, leaks, message))
    if repeated := found_in({path: f"{text}\n\n" for path, text in texts.items()}, "HEAD", _MESSAGE):
        yield (
            f"Its rule {repeated[0]['rule']} reports what the parent already had, in a commit that only adds blank"
            " lines to those files. Read `change.added_lines()`, or for a whole file check `change.previous_data` too."
        )
    for way, save in _WAYS_TO_SAVE.items():
        saved = found_in({**leaks, **{path: save(text) for path, text in texts.items()}})
        if _places(saved) != _places(results):
            yield f"It finds something else in files saved with {way}. Read `change.text`, not `change.data`."


def _quotations(results: list[dict[str, Any]], leaks: Files, message: str) -> Iterator[str]:
    for result in results:
        content = message if result["where"] == "message" else leaks.get(result["path"]) or ""
        lines = (content if isinstance(content, str) else decode(content)).split("\n")
        line = "".join(lines[result["line"] - 1 : result["line"]]) if result["line"] else ""
        quotes = [text for text in (result["value"] or "", line.strip()) if len(text) >= _SHORTEST_QUOTE]
        for field in ("rule", "message", "fix"):
            if any(quote in (result[field] or "") for quote in quotes):
                yield f"A finding's `{field}` repeats the matched text. Pass that as `value`, which is never shown."


def _places(results: list[dict[str, Any]]) -> set[tuple[object, ...]]:
    return {(result["rule"], result["where"], result["path"], result["line"]) for result in results}
