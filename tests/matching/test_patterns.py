"""The prefilter must never miss what `regex` alone would find."""

import base64

import pytest
import regex
from hypothesis import example, given, settings
from hypothesis import strategies as st

from gate.core.matching.confirm import compiled
from gate.core.matching.matcher import Matcher
from gate.core.matching.sieve import Sieve
from gate.hookspecs import GateError, Pattern, Phrase

ATOMS = r"""a b ab A . \w \W \d \s \S \b \B ^ $ \A \Z \n [ab] [^a] [[:alpha:]] [a-c&&b] \h \v \m \M \R \K ü
    \xfc \p{L} (?:a|b1) (?i:b) (?s:.) (?m:^) (?m:$) (?=a) (?!b) (?<=a) (?<!b) (a)\1 (?>a+)
    (?:ab){e<=1} (?:ab){s<=1} \G \< \e""".split()
REPEATS = ("", "", "", "?", "+", "*", "{2}", "{,2}", "{1,100}", "+?", "++", "{1, 2}")
FLAGS = ("", "", "(?i)", "(?s)", "(?m)", "(?x)", "(?V1)", "(?r)", "(?w)")
pieces = st.tuples(st.sampled_from(ATOMS), st.sampled_from(REPEATS)).map("".join)
expressions = st.tuples(st.sampled_from(FLAGS), st.lists(pieces, min_size=1, max_size=3).map("".join)).map("".join)
texts = st.lists(st.text("aabbAB1 \n\r\t\vüÜ<e", max_size=10), min_size=8, max_size=8)


def search(pattern, data):
    """Search between other texts, as a scan does."""
    return (
        Matcher([("test", pattern)])
        .search_all([(text, 0, len(text), "content", "a.txt", b"") for text in (b"a", data, b"b")])
        .get(1, [])
    )


@settings(max_examples=400)
@given(expressions, texts)
@example("(?r)ü", ["üü"])
@example("(?x)a{1, 2}", ["a"])
def test_the_matcher_agrees_with_regex_alone(expression, samples):
    try:
        alone = regex.compile(expression.encode() if expression.isascii() else expression)
    except regex.error, ValueError:
        return
    for text in samples:
        subject = text.encode() if expression.isascii() else text
        expected = [match[0] if isinstance(subject, bytes) else match[0].encode() for match in alone.finditer(subject)]
        found = search(Pattern("test", expression), text.encode())
        assert sorted(text.encode()[each.start : each.end] for each in found) == sorted(filter(None, expected))


@settings(max_examples=400)
@given(expressions, st.sampled_from(["{}", "a(?:{}|B1)", "(?:{})?ab", "[[:alnum:]]{{2}}{}"]), texts)
@example("(?x)a{1, 2}", "{}", ["a"])
def test_the_sieve_never_rules_out_what_regex_finds(expression, frame, samples):
    expression = frame.format(expression)
    try:
        alone = regex.compile(expression.encode() if expression.isascii() else expression)
    except regex.error, ValueError:
        return
    sieve = Sieve([Pattern("test", expression)])
    for text in samples:
        assert sieve.may_match(text.encode()) or not alone.search(text.encode() if expression.isascii() else text)


def test_a_non_ascii_pattern_ignores_case_as_people_expect():
    [found] = search(Pattern("name", r"(?i)\bmüller\b"), "É MÜLLER".encode())
    assert (found.start, found.end) == (3, 10)


def test_an_invalid_pattern_is_an_error_and_hides_no_other():
    matcher = Matcher([("mine", Pattern("broken", "(a")), ("mine", Pattern("whole", "ext"))])
    assert [error.partition(" regular")[0] for error in matcher.errors] == [
        "plugin mine failed in declare_patterns: pattern broken is not a valid"
    ]
    assert [found.pattern.id for found in matcher.search(b"text", "content", "a")] == ["whole"]


def test_a_pattern_that_runs_away_is_an_error(monkeypatch):
    monkeypatch.setattr("gate.core.matching.confirm.TIMEOUT_SECONDS", 0.05)
    with pytest.raises(GateError, match="pattern slow took over"):
        search(Pattern("slow", r"(a|aa)+\1b", prefilter="a"), b"a" * 80 + b"c b")


printable = st.text(st.characters(min_codepoint=32, max_codepoint=126), max_size=150)


@given(
    printable,
    printable,
    st.sampled_from(["", "data: ", "'", "https://example.com/a/", "x=", "prefix_", r"one\n"]),
    st.sampled_from([base64.b64encode, base64.urlsafe_b64encode, base64.encodebytes]),
    st.booleans(),
)
def test_text_is_found_at_any_offset_in_any_base64(before, after, lead, encode, padded):
    encoded = encode(f"{before}needle-1234{after}".encode())
    data = lead.encode() + (encoded if padded else encoded.rstrip(b"=\n"))
    assert "base64" in {found.encoding for found in search(Pattern("needle", "needle-1234"), data)}


@given(st.lists(st.text("ab1 \n", max_size=30), min_size=1, max_size=3).map("".join))
def test_confirming_line_by_line_finds_the_same(text):
    pattern = Pattern("test", r"(?<![a-z])a+1\b", prefilter="a1")
    whole, by_line = ([each[-2:] for each in search(pattern._replace(reach=reach), text.encode())] for reach in (9, 0))
    assert by_line == whole


def test_a_long_expression_is_confirmed_from_its_cached_form():
    pattern = Pattern("long", "|".join(f"word{number}x" for number in range(100)))
    for _ in range(2):
        compiled.cache_clear()
        assert [each.start for each in search(pattern, b"a word42x")] == [2]


@pytest.mark.parametrize("encode", [bytes, base64.b64encode, lambda data: data.decode().encode("utf-16-le")])
def test_the_sieve_passes_plain_text_and_holds_what_is_encoded(encode):
    sieve = Sieve([Pattern("key", r"\bkey_[0-9a-f]{12}"), Phrase("term", "Blue Heron")])
    assert sieve.may_match(encode(b"use key_0123456789ab")) and sieve.may_match(encode(b"the BLUE-heron plan"))
    assert sieve.may_match(b"blue%20heron")
    assert not any(map(sieve.may_match, (b"use key_01", b"blue 0123456789ab", b"git commit -m 'Fix the parser'")))
