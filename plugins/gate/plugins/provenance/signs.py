"""The signs that a sentence tells of one occasion between people, and the signs that it does not."""

from itertools import pairwise

from gate.plugins.provenance import mentions, senses
from gate.plugins.provenance.words import Word, Words

_INVOLVED = senses.FIRST_PERSON | senses.PRIVATE_KINDS | {"their"}
FARTHEST = 18
_CLAUSE_ENDS = frozenset((",", ";", ":", "and", "but"))


def is_particular(words: Words, party: int) -> bool:
    """Whether a party is one in particular: it is named, or has staff, or the writer had dealings with it."""
    source = words[party - 1].text == "the" and "from" in words.texts(party - 6, party - 1)
    return words[party].kind in ("", "staff") or words[party + 1].text == "'s" or source or personal(words)


def is_specific(words: Words, party: int, channel: int, occasion: bool) -> bool:
    """Whether a party's channel is one in particular, even with no verb to say that it took place."""
    if any(word.text in senses.PRESENT and words[index + 1].is_past for index, word in enumerate(words.all)):
        return False
    if party < channel and "'s" not in words.texts(party, channel):
        return occasion and words[party - 1].text == "the" and not words[party].kind
    definite = not words[party].kind or words[party - 1].text in ("the", "our")
    paper = occasion or (words[channel].stem == "feedback" and words[party].kind != "")
    mere_data = party < channel and words[party].kind and words[channel].stem in senses.RECORDS
    return definite and paper and not mere_data


def told(words: Words, party: int) -> tuple[int, bool]:
    """Weigh the best verb of telling, and say whether this party did it.

    It weighs more if so, if only people do such a thing, and if it was done to us.
    """
    best = 0, False
    for index in range(max(party - FARTHEST, 0), min(party + FARTHEST, len(words))):
        verb = words[index]
        if not (verb.is_past and words.reports(index)):
            continue
        between = words.texts(min(party, index) + 1, max(party, index))
        subject = 0 < index - party <= 5 and not between & (_CLAUSE_ENDS | {"is", "was", "were", "to", "we", "i"})
        agent = 0 < party - index <= 6 and bool(between & {"by", "with", "from"}) and not between & _CLAUSE_ENDS
        agent = agent or (verb.text in ("promised", "assured") and between <= {"to", "the", "a", "our"})
        if verb.kind or subject:
            to_us = bool(words.texts(index + 1, index + (5 if subject else 3)) & {"us", "me"})
            human = verb.kind in ("telling", "contacting") and not mentions.may_be_protocol(words, index)
            best = max(best, (human + to_us + (subject or agent) + bool(verb.kind), subject or agent))
    return best


def dated(words: Words) -> int:
    return 2 * any(
        word.text in senses.DAYS
        or (word.text in senses.PERIODS and words[index - 1].text in ("last", "this"))
        or (word.stem in senses.OCCASIONS and words.texts(index - 2, index) == {"'s", "last"})
        for index, word in enumerate(words.all)
    )


def personal(words: Words) -> bool:
    """Whether the writer took part, or speaks of something withheld."""
    return any(word.text.partition(" ")[0] in _INVOLVED for word in words.all)


def joined(words: Words, party: int, channel: int) -> bool:
    """Whether the channel is the party's: a call with the client, the vendor's email, a customer workshop."""
    between = words.texts(min(party, channel) + 1, max(party, channel))
    if party < channel:
        if words[channel - 1].text == "their" and words[channel - 2].text in senses.VENUES | senses.SOURCES:
            return True
        owned = channel - party <= (5 if "'s" in between else 2)
        return owned and not between & (senses.PREPOSITIONS | senses.DETERMINERS - {"last"} | _CLAUSE_ENDS)
    follows = (
        words.texts(channel + 1, min(channel + 3, party)) & {"with", "from", "at"}
        or words[channel].kind == "contacting"
    )
    return party - channel <= 6 and bool(follows) and not between & _CLAUSE_ENDS


def framed(words: Words, channel: int, party_acted: bool) -> bool:
    """Whether the channel is where, when or how something happened."""
    governor = words.governor(channel)
    if governor.text in senses.VENUES or words[channel].text.partition(" ")[0] in senses.PREPOSITIONS:
        return True
    if governor.text == "to" and words[channel].kind == "private":
        return "our" in words.texts(channel - 2, channel)
    sent = governor.text in senses.SENDING and words[channel].stem != "call"
    return party_acted and (sent or governor.text in senses.SOURCES)


def cited(words: Words, party: int, channel: int) -> int:
    """Weigh the wording that gives the party's channel as a source."""
    first = min(party, channel)
    governor = words.governor(first).text
    if governor in senses.ATTRIBUTIONS and not _is_rate(words, first) and not _is_criterion(words, party, channel):
        return 3
    if not joined(words, party, channel):
        return 2 * (words.governor(channel).text in ("according", "based", "per") and bool(dated(words)))
    if governor in senses.SOURCES or (governor == "per" and words[channel].kind == "private"):
        return 3 if words[channel].stem in senses.OCCASIONS else 2
    if governor in senses.VENUES and words[channel].kind == "private" and "from" in words.texts(0, first):
        return 2
    one = words[channel].text == words[channel].stem and bool(words.texts(channel - 3, channel) & senses.DETERMINERS)
    return 2 * (channel < party and one)


def _is_rate(words: Words, index: int) -> bool:
    """Whether this is such as "one email per customer"."""
    return words[index - 1].text == "per" and words[index - 2].text not in ("", ",", ":", "as")


def _is_criterion(words: Words, party: int, channel: int) -> bool:
    """Whether this is such as "route them based on the customer's email", where the channel is mere data."""
    mid_clause = any(
        words[index].text in ("based", "according") and words[index - 1].text not in ("", *_CLAUSE_ENDS)
        for index in range(min(party, channel))
    )
    return mid_clause and party < channel and words[channel].stem in senses.RECORDS


def general(words: Words, party: int) -> int:
    """Weigh the signs that a sentence tells what happens as a rule."""
    conditional = bool(words.texts(party - 3, party) & senses.CONDITIONS)
    possible = bool(words.texts(party + 1, party + 3) & senses.MODALS)
    first_clause = not words.texts(0, party) & _CLAUSE_ENDS
    instruction = words[0].is_in(senses.PRODUCT_VERBS) or bool(words.texts(0, party) & {"you", "your"})
    anyone = words[party - 1].text in ("a", "an") and not any(words[index].is_past for index in words.cues)
    routine = anyone and any(word.text in ("is", "are") for word in words.all) and words[0].text in senses.SEQUELS
    instructs = instruction and first_clause and not _is_attributed(words, party)
    return 3 * (conditional or possible or routine) + 2 * instructs


def _is_attributed(words: Words, party: int) -> bool:
    """Whether an instruction goes on to give its reason: "as the client asked", "per the vendor"."""
    past = any(word.kind and word.is_past for word in words.all[party : party + 5])
    return past or bool(words.texts(1, party) & (senses.ATTRIBUTIONS | {"as", "following"})) or bool(dated(words))


def machinery(words: Words, start: int, stop: int) -> int:
    near = words.all[max(start - 3, 0) : stop + 3]
    unowned = (word for before, word in pairwise([Word(""), *near]) if (before.text, word.stem) != ("'s", "request"))
    return min(sum(word.is_in(senses.MACHINERY) for word in unowned), 2)


def public(words: Words) -> int:
    texts = {word.stem for word in words.all}
    if texts & senses.PRIVATE_KINDS:
        return 0
    return 4 if texts & senses.PUBLIC_KINDS else 2 * any(word.is_in(senses.PUBLIC_PLACES) for word in words.all)
