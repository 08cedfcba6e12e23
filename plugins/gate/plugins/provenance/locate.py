"""From the lines on which a trigger fired, to findings on new sentences of prose."""

from collections.abc import Iterable, Iterator, Sequence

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
    suspects: dict[object, Match] = {}
    for match in matches:
        document = match.change or match.where
        if document not in suspects and _is_prose(match) and any(_offences(_sentences_at(match), known)):
            suspects[document] = match
    for match in suspects.values():
        yield from _in_document(match, known)


def _is_prose(match: Match) -> bool:
    return not (match.encoding or (match.path or "").lower().rpartition("/")[2].startswith(_NOT_PROSE))


def _sentences_at(match: Match) -> Iterator[prose.Sentence]:
    above = match.before.split("\n")[-_LINES_AROUND - 1 :]
    below = match.after.split("\n")[:_LINES_AROUND]
    lines = range(len(above) - 1, len(above) + match.text.rstrip("\n").count("\n"))
    for sentence in prose.sentences("\n".join(above) + match.text + "\n".join(below)):
        if sentence.lines.start < lines.stop and lines.start < sentence.lines.stop:
            yield sentence


def _offences(sentences: Iterable[prose.Sentence], known: Vocabulary) -> Iterator[tuple[prose.Sentence, str]]:
    for sentence in sentences:
        if rule := rule_for(known.read(sentence.text)):
            yield sentence, rule


def _in_document(match: Match, known: Vocabulary) -> Iterator[Finding]:
    """Read the whole text, since only that shows what is in a code block."""
    texts = match.commit.texts if match.commit else ()
    text = match.change.text if match.change else "\n\n".join(each.text for each in texts if each.where == match.where)
    code = prose.code_lines(text, match.path)
    text = "\n".join("" if index in code else line for index, line in enumerate(text.split("\n")))
    added, old = _history(match.change) if match.change else (None, "")
    for sentence, rule in _offences(prose.sentences(text), known):
        value = _unwrapped(sentence.text)
        lines = [index + 1 for index in sentence.lines if added is None or index + 1 in added]
        if lines and value not in old:
            yield Finding(rule, _MESSAGES[rule], match.path, lines[0], match.where, value, fix=_FIX)


def _history(change: Change) -> tuple[set[int], str]:
    return {line.number for line in change.added_lines()}, _unwrapped(change.previous_text)


def _unwrapped(text: str) -> str:
    return " ".join(text.split())
