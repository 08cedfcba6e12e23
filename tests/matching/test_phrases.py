"""A phrase is found as people really write it, and nowhere else."""

import base64
import random
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gate.core.matching.matcher import Matcher
from gate.hookspecs import Phrase


def occurrences(phrase, text):
    data = text.encode() if isinstance(text, str) else text
    found = Matcher([("test", Phrase("test", phrase))]).search(data, "content")
    return {(each.start, each.end) for each in found}


@pytest.mark.parametrize(
    "text",
    [
        *"""blue_heron BLUE_HERON blue-heron BlueHeron blueheron blue.heron blue/heron blue+heron
    blue%20heron""".split(),
        *"""getBlueHeronId XMLBlueHeron blue_heron2 2blueheron _blueheron_ blueheron's
    www.blueheron.example""".split(),
        "Blue  Heron.",
        "blue\theron",
        "the blue\nheron",
        "blue\r\n    heron",
        "# the blue\n# heron",
        " * blue\n * heron",
        "// blue\n// heron",
        "> blue\n> heron",
        '"the blue "\n    "heron"',
        "blue he-\nron",
        "**Blue** Heron",
        "Blue&nbsp;Heron",
        "Blue\u00a0Heron",
        "Blue\u2011Heron",
        "Bl\u200bue He\u00adron",
        "Blue\u2060Her\U000e0041on",
        "Ｂｌｕｅ Ｈｅｒｏｎ",
        "𝐁𝐥𝐮𝐞 𝐇𝐞𝐫𝐨𝐧",
        "Blue Héron",
        "Blue Heron™",
        r"first\nblue heron",
        "これはBlue Heronです",
    ],
)
def test_found(text):
    assert len(occurrences("Blue Heron", text)) == 1


@pytest.mark.parametrize(
    "text",
    [
        *["blueherons", "trueblueheron", "Blueheronry", "BLUEHERONS", "blue", "heron", "blu_eheron"],
        "blue herons",
        "blue\u200bheron\u200bry",
        "The sky is blue. Heron sightings rose.",
        "blue, heron",
        "blue\n\nheron",
        "- blue\n- heron",
        "blue = heron",
        "blue(heron)",
        "blue great heron",
    ],
)
def test_not_found(text):
    assert not occurrences("Blue Heron", text)


@pytest.mark.parametrize(
    ("phrase", "text", "found"),
    [
        ("müller", "MÜLLER", True),
        ("müller", unicodedata.normalize("NFD", "Müller"), True),
        (unicodedata.normalize("NFD", "Müller"), "müller_gmbh", True),
        ("müller", "Herr Müller".encode("latin-1"), True),
        ("müller", r'"M\u00fcller"', True),
        ("müller", "/M%C3%BCller/", True),
        ("müller", "Müllerin", False),
        ("Straße", "STRASSE", True),
        ("Yıldız", "YILDIZ", True),
        ("Office", "oﬃce", True),
        ("Ромашка", "для РОМАШКА", True),
        ("Ромашка", "ромашками", False),
        ("青鷺", "本日青鷺様より", True),
        ("BlueHeron", "blue heron", True),
        ("Heron, Inc.", "at Heron, Inc. today", True),
        ("H&M Group", "H&amp;M group", True),
        ("heron.example", "db.heron.example:5432", True),
        ("therapist", "the rapist", False),
        ("ace", "replace the surface", False),
        ("ace", "ACE_TOKEN", True),
        ("heron", b"\0\1\2\3\4\5\6\7heron\0\1\2\3", True),
    ],
)
def test_other_phrases(phrase, text, found):
    assert bool(occurrences(phrase, text)) == found


def test_a_short_phrase_is_not_found_in_noise():
    noise = random.Random(0).randbytes(3 << 20)
    assert not occurrences("ace", noise)
    assert not occurrences("acme", base64.encodebytes(noise))


@given(
    st.lists(st.text("abcdeéßıжф", min_size=3, max_size=6), min_size=1, max_size=3),
    st.sampled_from(["", " ", "_", "-", "\n", "\r\n  # ", "\u3000"]),
    st.sampled_from([str.lower, str.upper, str.title]),
    st.sampled_from(["NFC", "NFD", "NFKC"]),
    st.sampled_from(["", "\u200b", "\u00ad", "\ufe0f"]),
    st.text("xé\n青 ", max_size=20),
)
def test_any_spelling_is_found_at_its_place(words, separator, case, form, invisible, before):
    written = unicodedata.normalize(form, separator.join(invisible.join(case(word)) for word in words))
    start = len(before.encode()) + 1
    assert start in {place[0] for place in occurrences(" ".join(words), f"{before} {written} x")}
