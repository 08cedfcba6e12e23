"""Whether a sentence tells where information came from.

Such a sentence reports one occasion between people. A technical sentence with the same words describes programs, or
what happens as a rule. So the evidence for each party, with each channel near it, is added up: how sure their senses
are, and the signs that something was said there, less the signs of a rule, of machinery or of a public source.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gate.plugins.provenance import mentions, senses
from gate.plugins.provenance.mentions import SURE
from gate.plugins.provenance.words import Word, Words

_ENOUGH = 6
_FARTHEST = 18
_MOST_WORDS = 80
_CLAUSE_ENDS = frozenset((",", ";", ":", "and", "but"))


def rule_for(words: Sequence[Word]) -> str | None:
    """Return the rule that a sentence breaks, if any."""
    if any(word.kind == "phrase" for word in words):
        return "private-source"
    step = _MOST_WORDS // 2  # Text without full stops is read in overlapping parts.
    parts = (Words(words[start : start + _MOST_WORDS]) for start in range(0, max(len(words) - step, 1), step))
    return "outside-source" if any(score >= _ENOUGH for part in parts for score in scores(part)) else None


def scores(words: Words) -> Iterator[int]:
    """Yield the weight of the evidence for each party, alone and with each channel near it."""
    channels = [(index, weight) for index in words.cues if (weight := mentions.channel(words, index))]
    if not (channels or any(words[index].is_past for index in words.cues)):
        return
    for party in range(len(words)):
        if not (sureness := mentions.party(words, party)):
            continue
        (told, by_party), dated = _told(words, party), _dated(words)
        base = sureness + told + dated + _personal(words) - _general(words, party) - _public(words)
        bare_name = sureness < SURE and not words[party].kind
        if told > 2 and by_party and not bare_name:
            yield base + 2 - (sureness < SURE) * _machinery(words, party, party + 6)
        for channel, weight in channels:
            if channel == party or abs(channel - party) > _FARTHEST:
                continue
            joined, cited = _joined(words, party, channel), _cited(words, party, channel)
            occasion = weight == SURE or words[channel].stem in senses.OCCASIONS
            if (by_party or (joined and occasion) or not bare_name) and (told or dated or cited):
                doubt = _machinery(words, *sorted((party, channel))) if sureness + weight < 2 * SURE else 0
                framed = _framed(words, channel, by_party and not bare_name)
                yield base + weight + joined + max(cited, framed) - doubt


def _told(words: Words, party: int) -> tuple[int, bool]:
    """Weigh the best verb of telling, and say whether this party did it.

    It weighs more if so, if only people do such a thing, and if it was done to us.
    """
    best = 0, False
    for index in range(max(party - _FARTHEST, 0), min(party + _FARTHEST, len(words))):
        verb = words[index]
        if not (verb.is_past and words.reports(index)):
            continue
        between = words.texts(min(party, index) + 1, max(party, index))
        subject = 0 < index - party <= 5 and not between & (_CLAUSE_ENDS | {"is", "was", "were", "to", "we", "i"})
        agent = 0 < party - index <= 6 and bool(between & {"by", "with", "from"}) and not between & _CLAUSE_ENDS
        agent = agent or (verb.text in ("promised", "assured") and between <= {"to", "the", "a", "our"})
        if verb.kind or subject:
            to_us = bool(verb.kind and words.texts(index + 1, index + 3) & {"us", "me"})
            human = verb.kind in ("telling", "contacting") and not mentions.may_be_protocol(words, index)
            best = max(best, (human + to_us + (subject or agent) + bool(verb.kind), subject or agent))
    return best


def _dated(words: Words) -> int:
    return 2 * any(
        word.text in senses.DAYS
        or (word.text in senses.PERIODS and words[index - 1].text in ("last", "this"))
        or (word.stem in senses.OCCASIONS and words.texts(index - 2, index) == {"'s", "last"})
        for index, word in enumerate(words.all)
    )


def _personal(words: Words) -> bool:
    return any(word.text in senses.FIRST_PERSON or word.text in senses.PRIVATE_KINDS for word in words.all)


def _joined(words: Words, party: int, channel: int) -> bool:
    """Whether the channel is the party's: a call with the client, the vendor's email, a customer workshop."""
    between = words.texts(min(party, channel) + 1, max(party, channel))
    if party < channel:
        owned = channel - party <= (5 if "'s" in between else 2)
        return owned and not between & (senses.PREPOSITIONS | senses.DETERMINERS - {"last"} | _CLAUSE_ENDS)
    follows = (
        words.texts(channel + 1, min(channel + 3, party)) & {"with", "from"} or words[channel].kind == "contacting"
    )
    return party - channel <= 6 and bool(follows) and not between & _CLAUSE_ENDS


def _framed(words: Words, channel: int, party_acted: bool) -> bool:
    """Whether the channel is where, when or how something happened."""
    governor = words.governor(channel)
    if governor.text in senses.VENUES or words[channel].text.partition(" ")[0] in senses.PREPOSITIONS:
        return True
    if governor.text == "to" and words[channel].kind == "private":
        return "our" in words.texts(channel - 2, channel)
    sent = governor.text in senses.SENDING and words[channel].stem != "call"
    return party_acted and (sent or governor.text in senses.SOURCES)


def _cited(words: Words, party: int, channel: int) -> int:
    """Weigh the wording that gives the party's channel as a source."""
    first = min(party, channel)
    governor = words.governor(first).text
    if governor in senses.ATTRIBUTIONS and not _is_rate(words, first) and not _is_criterion(words, party, channel):
        return 3
    if not _joined(words, party, channel):
        return 2 * (words.governor(channel).text in ("according", "based", "per") and bool(_dated(words)))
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


def _general(words: Words, party: int) -> int:
    """Weigh the signs that a sentence tells what happens as a rule."""
    conditional = bool(words.texts(party - 3, party) & senses.CONDITIONS)
    possible = bool(words.texts(party + 1, party + 3) & senses.MODALS)
    first_clause = not words.texts(0, party) & _CLAUSE_ENDS
    instruction = words[0].is_in(senses.PRODUCT_VERBS) or bool(words.texts(0, party) & {"you", "your"})
    anyone = words[party - 1].text in ("a", "an") and not any(words[index].is_past for index in words.cues)
    routine = anyone and any(word.text in ("is", "are") for word in words.all) and words[0].text in senses.SEQUELS
    return 3 * (conditional or possible or routine) + 2 * (
        instruction and first_clause and not _is_attributed(words, party)
    )


def _is_attributed(words: Words, party: int) -> bool:
    """Whether an instruction goes on to give its reason: "as the client asked", "per the vendor"."""
    past = any(word.kind and word.is_past for word in words.all[party : party + 5])
    return past or bool(words.texts(1, party) & (senses.ATTRIBUTIONS | {"as", "following"})) or bool(_dated(words))


def _machinery(words: Words, start: int, stop: int) -> int:
    near = words.all[max(start - 3, 0) : stop + 3]
    unowned = (word for before, word in pairwise([Word(""), *near]) if (before.text, word.stem) != ("'s", "request"))
    return min(sum(word.is_in(senses.MACHINERY) for word in unowned), 2)


def _public(words: Words) -> int:
    texts = {word.stem for word in words.all}
    if texts & senses.PRIVATE_KINDS:
        return 0
    return 4 if texts & senses.PUBLIC_KINDS else 2 * any(word.is_in(senses.PUBLIC_PLACES) for word in words.all)
