"""Whether a sentence tells where information came from.

Such a sentence reports one occasion between people. A technical sentence with the same words describes programs, or
what happens as a rule. So the signs for and against are added up: those of the sentence, of a party, and of the best
channel near it. The weights are tuned on the sentences in `benchmarks/data` and on public histories.
"""

from collections.abc import Sequence

from gate.plugins.provenance import mentions, senses
from gate.plugins.provenance.mentions import Mention
from gate.plugins.provenance.words import Word, Words

_ENOUGH = 20
_PARTIES = {"staff": 13, "own-party": 12, "company": 10, "implied": 9, "outsider": 7, "maybe": 4, "name": 3, "they": 2}
_CHANNELS = {"private": 8, "dealing": 8, "channel": 6, "occasion": 4, "contacting": 3}
"""A mere `channel` earns less from what stands around it."""
_MOST_WORDS = 80
_FARTHEST = 18


def rule_for(words: Sequence[Word]) -> str | None:
    """Return the rule that a sentence breaks, if any."""
    if any(word.kind == "phrase" for word in words):
        return "private-source"
    step = _MOST_WORDS // 2  # Text without full stops is read in overlapping parts.
    parts = (Words(words[start : start + _MOST_WORDS]) for start in range(0, max(len(words) - step, 1), step))
    return "outside-source" if any(map(_names_a_source, parts)) else None


def _names_a_source(words: Words) -> bool:
    if not (parties := mentions.parties(words)):
        return False
    channels, needed = mentions.channels(words), _ENOUGH - _weigh_sentence(words)
    for party in parties:
        near = (_weigh_channel(words, party, each) for each in channels if abs(each.at - party.at) <= _FARTHEST)
        if _weigh_party(words, party) + max([0, *near]) >= needed:
            return True
    return False


def _weigh_sentence(words: Words) -> int:
    texts = {word.text for word in words.all}
    past = [word for at, word in enumerate(words.all) if word.is_past and (at or word.kind) and words.reports(at)]
    telling = any(word.kind in ("telling", "contacting") for word in past)
    first_person = bool(past and texts & senses.FIRST_PERSON)
    dated = bool(texts & senses.DAYS) or any(
        word.text in ("last", "this") and words[index + 1].text in senses.PERIODS
        for index, word in enumerate(words.all)
    )
    withheld = bool(texts & senses.WITHHELD)
    public = not withheld and any(word.kind == "public" for word in words.all)
    linked = any(
        word.text.startswith(("#", "http:", "https:")) and not words[index - 1].kind
        for index, word in enumerate(words.all)
    )
    to_the_reader = bool(texts & {"you", "your", "please"})
    instruction = words[0].text in senses.PRODUCT_VERBS and not past
    happened = 3 * bool(past) + 8 * telling + 3 * first_person + 7 * dated + 4 * withheld
    return happened - 8 * public - 6 * linked - 7 * to_the_reader - 11 * instruction


def _weigh_party(words: Words, party: Mention) -> int:
    at, word, governor = party.at, words[party.at], words[words.governor(party.at)].text
    verbs = [*mentions.verbs_of(words, at)]
    sayings = [verb for verb in verbs if words[verb].kind]
    is_sure = party.sense in ("outsider", "staff", "own-party")
    if sayings:
        only_passed = all(words[verb].kind == "passing" for verb in sayings)  # The sentence has counted the others.
        to_us = any({*words[verb].text.split(), *words.texts(verb + 1, verb + 5)} & senses.US for verb in sayings)
        is_people = party.sense in ("name", "maybe") and bool(words.texts(at, at + _FARTHEST) & senses.THEY)
        deed = (9 if only_passed else 3) + 5 * to_us + 4 * is_people
    else:
        before = words[at - 1].text
        anyone = before in ("a", "an") or (before != "the" and bool(word.kind) and word.text.endswith("s"))
        deed = (
            2 * bool(verbs)
            - 2 * anyone
            - 4 * any(each.is_past and words.is_standing(index) for index, each in enumerate(words.all))
        )
    cited = mentions.is_cited(words, at) and (bool(sayings) or not words[at + 1].is_plain)
    cited_first = cited and words[0].text in senses.ATTRIBUTIONS and (is_sure or party.sense == "company")
    their_place = words[at + 1].text == "'s" and bool(word.kind) and governor in senses.VENUES
    source = 5 * cited + 5 * cited_first + 3 * (governor in senses.SOURCES) + 4 * their_place
    conditional = bool(words.texts(at - 3, at) & senses.CONDITIONS)
    as_a_rule = bool(words.texts(at + 1, at + 3) & {"who", *senses.AS_A_RULE})
    machinery = not is_sure and any(each.is_in(senses.MACHINERY) for each in words.all[max(at - 4, 0) : at + 9])
    return _PARTIES[party.sense] + deed + source - 8 * conditional - 3 * as_a_rule - 5 * machinery


def _weigh_channel(words: Words, party: Mention, channel: Mention) -> int:
    at, word, governor = channel.at, words[channel.at], words[words.governor(channel.at)].text
    tie = mentions.tie(words, party.at, channel)
    qualifies = channel.sense != "contacting" and words[at + 1].is_plain
    cited = mentions.is_cited(words, at) and not qualifies
    as_a_rule = bool(words.texts(at + 1, at + 3) & senses.AS_A_RULE)
    traffic = party.sense == "maybe" and word.text in senses.TRAFFIC and governor not in ("on", "per", "from", "via")
    weight = _CHANNELS[channel.sense] + 6 * (tie == "possessive") + 2 * cited - 3 * as_a_rule - 6 * traffic
    if channel.sense == "channel":
        return weight
    is_source = governor in senses.SOURCES
    tied = bool(tie) and (tie != "compound" or is_source or not qualifies)
    named = tied and not qualifies and party.sense in ("name", "company")
    at_venue = governor in senses.VENUES or word.text.partition(" ")[0] in senses.VENUES
    venue = at_venue and not traffic and (not qualifies or words[at - 1].text in ("by", "via", "over"))
    stored = tie in ("possessive", "compound") and bool(words[party.at].kind) and word.text in senses.DETAILS
    detail = stored and not at_venue and governor not in ("per", "according")
    setting = 6 * tied + 6 * (tie == "with") + 2 * named + 7 * venue + 5 * is_source
    return weight + setting - 6 * detail - 4 * word.text.endswith("s")
