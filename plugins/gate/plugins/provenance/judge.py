"""Whether a sentence tells where information came from.

Such a sentence reports one occasion between people. A technical sentence with the same words describes programs, or
what happens as a rule. So the evidence for each party, with each channel near it, is added up: how sure their senses
are, and the signs that something was said there, less the signs of a rule, of machinery or of a public source.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gate.plugins.provenance import mentions, senses, signs
from gate.plugins.provenance.mentions import SURE
from gate.plugins.provenance.words import Word, Words

_ENOUGH = 6
_FARTHEST_OBJECT = 8
_MOST_WORDS = 80


def rule_for(words: Sequence[Word]) -> str | None:
    """Return the rule that a sentence breaks, if any."""
    if any(word.kind == "phrase" for word in words):
        return "private-source"
    step = _MOST_WORDS // 2  # Text without full stops is read in overlapping parts.
    parts = (Words(words[start : start + _MOST_WORDS]) for start in range(0, max(len(words) - step, 1), step))
    return "outside-source" if any(score >= _ENOUGH for part in parts for score in scores(part)) else None


class _Party(NamedTuple):
    at: int
    bare_name: bool
    told: int
    acted: bool
    """Whether it was this party that told."""


def scores(words: Words) -> Iterator[int]:
    """Yield the weight of the evidence for each party, alone and with each channel near it."""
    channels = [(index, weight) for index in words.cues if (weight := mentions.channel(words, index))]
    if not (channels or any(word.is_past for word in words.all)):
        return
    for at in range(len(words)):
        if not (sureness := mentions.party(words, at)):
            continue
        party = _Party(at, sureness < SURE and not words[at].kind, *signs.told(words, at))
        base = (
            sureness
            + party.told
            + signs.dated(words)
            + signs.personal(words)
            - signs.general(words, at)
            - signs.public(words)
        )
        particular = sureness >= SURE and signs.is_particular(words, at)
        if party.acted and party.told + particular > 2:
            yield base + 2 * (not party.bare_name) - (sureness < SURE) * signs.machinery(words, at, at + 6)
        for channel, weight in channels:
            farthest = _FARTHEST_OBJECT if words[channel].kind == "contacting" else signs.FARTHEST
            if 0 < abs(channel - at) <= farthest and (link := _link(words, party, channel, weight)) is not None:
                doubt = signs.machinery(words, *sorted((at, channel))) if sureness + weight < 2 * SURE else 0
                yield base + weight + link - doubt


def _link(words: Words, party: _Party, channel: int, weight: int) -> int | None:
    """Weigh what ties a party to a channel. None means that nothing tells of one occasion with both."""
    occasion = weight == SURE or words[channel].is_in(senses.OCCASIONS | senses.EVIDENCE)
    everyday = words[channel].is_in(senses.EVERYDAY)
    joined = signs.joined(words, party.at, channel)
    if party.bare_name and not ((joined and occasion) or (party.acted and party.told > 2 * everyday)):
        return None
    ours = words[channel - 1].text == "our" and words[channel - 2].text in senses.VENUES and occasion
    specific = ours or (joined and signs.is_specific(words, party.at, channel, occasion))
    cited = max(signs.cited(words, party.at, channel), 2 * specific)
    if not (party.told or cited or signs.dated(words)):
        return None
    unusual = party.bare_name and (party.acted or specific) and not everyday
    return joined + unusual + max(cited, signs.framed(words, channel, party.acted and not party.bare_name))
