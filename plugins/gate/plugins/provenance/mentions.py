"""Which words of a sentence name a party or a channel, and what part they play in it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from gate.plugins.provenance import cues, senses
from gate.plugins.provenance.words import CHANNELS, PARTIES, VERBS, Word, Words

_PERSON_KINDS = frozenset(cues.PERSON_KINDS.split())
_PRONOUNS = ("they", "their")


class Mention(NamedTuple):
    at: int
    sense: str


def parties(words: Words) -> list[Mention]:
    cued = {index for index, word in enumerate(words.all) if word.kind or word.capital or word.text in _PRONOUNS}
    cued |= {
        index - 1 for index, word in enumerate(words.all) if index and (word.text == "'s" or word.kind == "contacting")
    }
    return [Mention(index, sense) for index in cued if (sense := _party(words, index))]


def channels(words: Words) -> list[Mention]:
    cued = (index for index, word in enumerate(words.all) if word.kind or word.text in senses.WITHHELD)
    return [Mention(index, sense) for index in cued if (sense := _channel(words, index))]


def _channel(words: Words, index: int) -> str:
    word = words[index]
    if word.kind in CHANNELS:
        return "" if _is_technical(words, index) or _is_verb(words, index) else word.kind
    if word.kind == "contacting" and words.reports(index):
        return word.kind
    return "channel" if word.text in senses.WITHHELD and word.text != "private" else ""


def _party(words: Words, index: int) -> str:
    before, word, after = words[index - 1], words[index], words[index + 1]
    if word.kind == "own-party":
        return word.kind
    if word.text in _PRONOUNS:
        return "staff" if word.text == "their" and _has_staff(words, index) else "they"
    if after.text == "'s" and not word.is_in(senses.NOT_NAMES) and _has_staff(words, index + 1):
        return "staff"
    if word.kind == "dealing":
        return "implied" if _channel(words, index) else ""
    if word.kind == "staff":
        return "outsider" if before.text in ("external", "outside") else ""
    if word.kind in ("outsider", "maybe") and not _is_technical(words, index):
        return "outsider" if before.text in _PERSON_KINDS or _has_staff(words, index) else word.kind
    if after.kind == "contacting" and before.text in senses.DETERMINERS and not word.kind:
        return "" if word.is_in(senses.NOT_NAMES) else "maybe"
    return _named_party(words, index) if _is_name(word) and not _is_technical(words, index) else ""


def _named_party(words: Words, index: int) -> str:
    """A bare name may as well be a colleague's or a tool's."""
    after = words[index + 1]
    has_ending = after.capital and after.text in senses.COMPANY_ENDINGS
    if has_ending or _has_staff(words, index) or _is_employer(words, index):
        return "company"
    if words[index].acronym and after.kind not in VERBS:
        return ""
    opens = words[index - 1].text in ("", ":")  # There, any word has a capital.
    follower = words[index + 1 + after.capital]
    return "name" if not opens or follower.is_past or follower.text in ("'s", "has") else ""


def _is_name(word: Word) -> bool:
    unknown = word.capital and not word.kind and len(word.text) > 2
    return unknown and not word.is_in(senses.NOT_NAMES) and not word.text.endswith(("ed", "ing", "ly"))


def _has_staff(words: Words, owner: int) -> bool:
    """Whether people follow: "their lead engineer", "Initech's IT department", "Initech support said"."""
    if words[owner].text not in ("their", "'s"):
        is_source = words[owner - 1].text in ("by", "from", "per", "with") or words[owner + 2].is_past
        is_doubtful = owner == 0 or words[owner + 1].text == "support"
        return words[owner + 1].kind in ("staff", "outsider") and (is_source or not is_doubtful)
    for index in range(owner + 1, owner + 4):
        if words[index].kind in ("staff", "outsider"):
            return not words[index + 1].is_in(senses.ARTEFACTS)
        if words[index].text in senses.GRAMMAR - {"it"}:
            break
    return False


def _is_employer(words: Words, index: int) -> bool:
    """Whether this is the name in such as "someone at Initech", "Dana from Initech" or "Dana (Initech)"."""
    link, person = words[index - 1].text, words[index - 2]
    introduced = link in ("at", "from", "(") and person.capital and (link == "at" or words[index + 1].is_past)
    return (link in ("at", "from") and person.kind in PARTIES) or (introduced and _is_name(person))


def _is_technical(words: Words, index: int) -> bool:
    before, after = words[index - 1], words[index + 1]
    qualifies = after.is_in(senses.ARTEFACTS) or after.kind == "code"
    qualifies = qualifies or (words[index].kind == "maybe" and after.text == "side")
    qualifies = qualifies or (words[index].kind in CHANNELS and after.kind == "maybe")
    return qualifies or before.text in senses.MACHINE_KINDS or before.kind == "code"


def _is_verb(words: Words, index: int) -> bool:
    if words[index].text.partition(" ")[0] in senses.VENUES or words[index].text.endswith(("ly", "ing")):
        return False
    if index == 0 and words[0].text.startswith("support "):
        return True
    has_object = words[index + 1].text in ("the", "a", "an", "it", "them")
    in_venue = words[words.governor(index)].text in senses.VENUES | senses.SOURCES
    return words[index - 1].text in ("to", "we", "i", *senses.MODALS) or (has_object and not in_venue)


def verbs_of(words: Words, party: int) -> Iterator[int]:
    """Yield the verbs of what a party did or was told: "the client's team said", "as agreed with the client"."""
    for index in range(party + 1, party + 8):
        if words.reports(index) and words[index - 1].text not in ("we", "i"):
            if not _is_thing(words, party, index - 1):
                yield index
            break
        if words[index].text in senses.CLAUSE_ENDS - {")"} or words[index].text in ("to", *senses.PRESENT):
            break
    for index in range(party - 1, party - 8, -1):
        verb, between = words[index], words.texts(index + 1, party)
        if verb.text in senses.CLAUSE_ENDS or verb.text == "that":
            break
        if verb.kind in VERBS and words.reports(index):
            by_us = words.texts(index - 2, index) & {"we", "i"} or verb.kind == "contacting"
            is_object = by_us and between <= senses.DETERMINERS | {"of"}
            linked = between & {"by", "with", "w", "from"} or verb.text.endswith((" from", " of"))
            if is_object or linked or words[index + 1].text == "to":
                yield index
            break


def _is_thing(words: Words, party: int, head: int) -> bool:
    """Whether a party only starts the name of something else: "the vendor's SDK", "the bank connector"."""
    word = words[head]
    is_thing = word.is_plain or word.is_in(senses.ARTEFACTS) or word.is_in(senses.MACHINERY)
    is_thing = is_thing or (word.kind in CHANNELS and not words[head + 1].kind)
    in_name = not (words.texts(party + 1, head) - {"'s"}) & senses.GRAMMAR
    return head > party and is_thing and in_name and words[party].text != "head of"


def is_cited(words: Words, index: int) -> bool:
    """Whether this follows such as "per" or "based on", and not as in "one seat per customer"."""
    governor = words.governor(index)
    if words[governor].text in ("at", "from", "with", "w"):
        governor = words.governor(governor - 1)
    opens = words[governor - 1].text in ("", "as", "is", "are", *senses.CLAUSE_ENDS)
    is_rate = words[governor].text == "per" and words[governor + 1].kind in PARTIES and not opens
    is_rate = is_rate and words[governor + 2].text not in ("request", "feedback", "call", "email")
    return words[governor].text in senses.ATTRIBUTIONS and not is_rate


def tie(words: Words, party: int, channel: Mention) -> Literal["", "possessive", "compound", "with", "from"]:
    """Return what makes a channel a party's: the client's call, a client call, a call with or from the client."""
    first, last = sorted((party, channel.at))
    between = words.texts(first + 1, last)
    if first == last or between & senses.CLAUSE_ENDS:
        return ""
    if first == channel.at:
        links = words.texts(first + 1, min(first + 3, last)) if last - first <= 6 else set()
        if links & {"with", "w"} and channel.sense != "contacting":
            return "with"
        return "from" if links & {"from", "at"} else ""
    if channel.sense == "contacting" or between & (senses.PREPOSITIONS | senses.ARTICLES):
        return ""
    if "'s" in between:
        return "possessive" if last - first <= 5 else ""
    return "compound" if last - first <= 3 and not any(word.is_past for word in words.all[first + 1 : last]) else ""
