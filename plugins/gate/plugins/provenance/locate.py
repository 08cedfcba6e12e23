"""From the lines on which a trigger fired, to findings on new sentences of prose."""

from collections.abc import Iterator, Sequence

from gate.hookspecs import Change, Finding, Match, Settings
from gate.plugins.provenance import prose
from gate.plugins.provenance.judge import rule_for
from gate.plugins.provenance.words import Vocabulary, vocabulary

_MESSAGES = {
    "outside-source": "This sentence tells what an outside party said, or where.",
    "private-source": "This sentence says that it comes from a private source.",
}
_FIX = "Say what is true or what changed, and leave out who said it and where."
_LINES_AROUND = 2
_NOT_PROSE = ("cmakelists", "requirements", "constraints", "robots", "license", "licence", "copying")


def findings(matches: Sequence[Match], settings: Settings) -> Iterator[Finding]:
    known = vocabulary(*(tuple(settings[name]) for name in ("parties", "channels", "phrases")))
    documents: dict[object, list[Match]] = {}
    for match in filter(_is_prose, matches):
        documents.setdefault(match.change or match.where, []).append(match)
    for found in documents.values():
        if any(_rule(sentence, known) for match in found for sentence in _sentences_at(match)):
            yield from _in_document(found[0], known)


def _is_prose(match: Match) -> bool:
    return not (match.encoding or (match.path or "").lower().rpartition("/")[2].startswith(_NOT_PROSE))


def _sentences_at(match: Match) -> Iterator[prose.Sentence]:
    above = match.before.split("\n")[-_LINES_AROUND - 1 :]
    below = match.after.split("\n")[:_LINES_AROUND]
    lines = range(len(above) - 1, len(above) + match.text.rstrip("\n").count("\n"))
    for sentence in prose.sentences("\n".join(above) + match.text + "\n".join(below)):
        if sentence.lines.start < lines.stop and lines.start < sentence.lines.stop:
            yield sentence


def _rule(sentence: prose.Sentence, known: Vocabulary) -> str | None:
    return rule_for(known.read(sentence.text))


def _in_document(match: Match, known: Vocabulary) -> Iterator[Finding]:
    """Read the whole text, since only that shows what is in a code block."""
    texts = match.commit.texts if match.commit else ()
    text = match.change.text if match.change else "\n\n".join(each.text for each in texts if each.where == match.where)
    code = prose.code_lines(text, match.path)
    text = "\n".join("" if index in code else line for index, line in enumerate(text.split("\n")))
    added, old = _history(match.change) if match.change else (None, "")
    for sentence in prose.sentences(text):
        lines = [index + 1 for index in sentence.lines if added is None or index + 1 in added]
        if lines and (rule := _rule(sentence, known)) and (value := _unwrapped(sentence.text)) not in old:
            yield Finding(rule, _MESSAGES[rule], match.path, lines[0], match.where, value, fix=_FIX)


def _history(change: Change) -> tuple[set[int], str]:
    return {line.number for line in change.added_lines()}, _unwrapped(change.previous_text)


def _unwrapped(text: str) -> str:
    return " ".join(text.split())
