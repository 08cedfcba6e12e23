"""Which words of a sentence name a party or a channel, going by the sense that their neighbours give them."""

from gate.plugins.provenance import cues, senses
from gate.plugins.provenance.words import Word, Words

SURE, POSSIBLE = 2, 1
_PARTIES = ("outsider", "maybe")


def party(words: Words, index: int) -> int:
    """Return how surely a word names an outside party."""
    before, word, after = words[index - 1], words[index], words[index + 1]
    if word.kind == "own-party":
        return SURE + 1
    if word.text == "they":
        return POSSIBLE * (after.kind in ("telling", "contacting") or after.text in senses.SENDING)
    if word.text == "their":  # With nobody before it to stand for.
        return POSSIBLE * (index == 0)
    if word.kind == "staff":
        return SURE * ("their" in words.texts(index - 2, index) and not after.is_in(senses.ARTEFACTS))
    if word.kind not in _PARTIES and not _is_name(word):
        owner = after.text == "'s" and "the" in words.texts(index - 2, index) and not word.is_in(senses.MACHINERY)
        return SURE * (owner and _has_staff(words, index))
    qualifies = after.is_in(senses.ARTEFACTS) or after.kind == "code" or (after.text == "side" and word.kind == "maybe")
    if (
        qualifies and not (before.text == "with" and words[index - 2].kind and _is_name(word))
    ) or before.text in senses.MACHINE_KINDS:
        return 0
    if word.kind == "outsider" or _has_staff(words, index):
        return SURE
    if word.kind == "maybe":
        return SURE if before.text in cues.PERSON_KINDS.split() else POSSIBLE
    if _is_employer(words, index) or after.is_in(senses.COMPANY_ENDINGS):
        return SURE
    # A bare name may as well be a colleague's or a tool's, and any word is a capital one at the start.
    return POSSIBLE if before.text not in ("", ":") or after.is_past or after.text in ("'s", "has", "had") else 0


def _is_name(word: Word) -> bool:
    plain = word.capital and not word.kind and len(word.text) > 2
    return plain and not word.is_in(senses.NOT_NAMES) and not word.text.endswith(("ed", "ing"))


def _has_staff(words: Words, index: int) -> bool:
    if words[index + 1].text == "'s":
        return any(words[index + step].kind in ("staff", "outsider") for step in (2, 3, 4))
    return words[index + 1].kind == "staff" and (index > 0 or words[index + 2].is_past)


def _is_employer(words: Words, index: int) -> bool:
    """Whether this is the name in such as "someone at Initech" or "Dana from Initech"."""
    person = words[index - 2]
    is_person = person.kind in ("staff", *_PARTIES) or person.text in senses.SOMEONE
    introduced = _is_name(person) and (words[index + 1].is_past or words[index - 3].text == "with")
    introduced = introduced or (words[index - 1].text == "at" and words[index - 3].text in ("a", "an", "our"))
    return words[index - 1].text in ("at", "from") and (is_person or introduced)


def may_be_protocol(words: Words, verb: int) -> bool:
    """Whether this is such as "the client negotiated"."""
    return words[verb].text in senses.PROTOCOL_VERBS and words[verb - 1].kind == "maybe"


def channel(words: Words, index: int) -> int:
    """Return how surely a word names an occasion on which people talked."""
    before, word, after = words[index - 1], words[index], words[index + 1]
    if word.kind == "contacting":
        return SURE * (words.reports(index) and not may_be_protocol(words, index))
    if word.kind not in ("private", "channel"):
        return 0
    withheld = word.text in ("unreleased", "confidential") or (
        word.text == "internal" and words[index - 2].kind in _PARTIES
    )
    if (after.is_in(senses.ARTEFACTS) or after.kind == "code") and not withheld:
        return 0
    if word.kind == "private":
        return SURE
    governor = words.governor(index).text
    is_verb = before.text in ("to", *senses.MODALS) or (after.text in senses.OBJECTS and governor not in senses.VENUES)
    if is_verb or before.text in senses.MACHINE_KINDS or before.kind == "code":
        return 0
    medium = (word.stem, governor) in senses.MEDIA and after.text not in ("to", "of")
    named = before.text in senses.OCCASION_KINDS or before.kind == "private" or word.stem in senses.PAPERS
    return SURE if medium or named else POSSIBLE
