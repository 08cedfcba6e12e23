"""A whole review: every chunk gets a verdict, or the push gets a finding that says why not."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence

from gate.hookspecs import Diff, Finding, Settings, Skipped
from gate.plugins.llm_review import question
from gate.plugins.llm_review.client import Client, NoModelError, ReviewError
from gate.plugins.llm_review.passages import SMALLEST_CHUNK, Passage, chunks, passages
from gate.plugins.llm_review.question import Verdict
from gate.plugins.llm_review.servers import LM_STUDIO, Server, TooLongError

_LONGEST_PROMPT = 16_000
_LEAK_FIX = "Read it as an outsider would, and reword it. If the model is wrong, allow it."
_UNREVIEWED_FIX = "Mend the cause and try again, or send fewer commits at once. Or read it all yourself, and allow it."


class Reviewer:
    """The loaded model. Making one starts the time budget."""

    def __init__(self, settings: Settings) -> None:
        self._server = Server(Client(settings))
        self.model = self._server.loaded_model(settings["model"])
        # LM Studio may drop what does not fit without saying so, and a token can be as short as a byte. The others
        # refuse, and then get smaller chunks.
        bytes_a_token = 1 if self.model.server == LM_STUDIO else 2
        tokens = self.model.prompt_tokens - question.FRAME_BYTES // 3
        self.chunk_bytes = min(tokens * bytes_a_token, _LONGEST_PROMPT - question.FRAME_BYTES)

    def leaks(self, lines: Iterable[Passage], size: int | None = None) -> Iterator[tuple[list[Passage], Verdict]]:
        """Yield each chunk that leaks."""
        size = self.chunk_bytes if size is None else size
        if size < SMALLEST_CHUNK:
            raise ReviewError("the model's context is too small. Load it with 2,048 tokens or more.")
        for chunk in chunks(lines, size):
            try:
                verdict = question.parse(self._server.ask(self.model, question.messages(chunk)))
            except TooLongError:
                yield from self.leaks(chunk, size // 2)
            else:
                if verdict.leak:
                    yield chunk, verdict


def review(diff: Diff, settings: Settings) -> Iterator[Finding | Skipped]:
    reviewer = None
    try:
        reviewer = Reviewer(settings)
        for chunk, verdict in reviewer.leaks(passages(diff)):
            yield from _findings(chunk, verdict)
    except ReviewError as error:
        if isinstance(error, NoModelError) and not reviewer:
            yield Skipped(str(error))
        else:  # Its fingerprint is that of all the text, because where a review stops varies from run to run.
            message = f"The model did not review all of this: {error}"
            yield Finding("unreviewed", message, value=_digest(passages(diff)), fix=_UNREVIEWED_FIX)


def _findings(chunk: Sequence[Passage], verdict: Verdict) -> Iterator[Finding]:
    """The fingerprint comes from the text alone, and not from the model's wording or choice of kind."""
    reason = question.safe_reason(verdict.reason, chunk)
    message = f"The model sees {question.KINDS[verdict.kind]}." + (f" It says: {reason}" if reason else "")
    leak = Finding("confidential-context", message, fix=_LEAK_FIX)
    named = [passage for number, passage in enumerate(chunk, 1) if number in verdict.lines]
    for text, where, path, line, commit, _ in named:
        yield leak._replace(path=path, line=line, where=where, commit=commit, value=text)
    if not named:
        first = chunk[0]
        message = f"{message} (It names no line. What it was reading starts here.)"
        yield leak._replace(
            message=message, path=first.path, where=first.where, commit=first.commit, value=_digest(chunk)
        )


def _digest(lines: Iterable[Passage]) -> str:
    digest = hashlib.sha256()
    for passage in lines:
        digest.update(f"{passage.heading}\0{passage.text}\n".encode(errors="replace"))
    return digest.hexdigest()
