"""Go's regular expressions, in the syntax of the `regex` package."""

import re

import regex

_AS_TEXT = "(?#\N{SECTION SIGN})"  # An expression that is not ASCII matches text, not bytes.
_PARTS = r"""(?sx)
    \\Q(?P<literal>.*?)(?:\\E|\Z) | \\x\{(?P<code>[0-9A-Fa-f]{1,6})\} | (?P<property>\\[pP]) | \\.
  | (?P<brace>\{(?=,\d*\}|[\d<=+]*[deis][\d<=+,deis]*\})) | \(\?(?P<flags>[imsU-]+)[:)]
"""


def translate(expression: str) -> str:
    """Return an expression with the same meaning, or raise a `ValueError` that does not quote it."""
    needs_text = False

    def replace(part: re.Match[str]) -> str:
        nonlocal needs_text
        needs_text |= bool(part["property"])
        if "U" in (part["flags"] or ""):
            raise ValueError("the flag U is not supported. Write *? and +? instead")
        if part["literal"] is not None:
            return re.escape(part["literal"])
        if part["code"]:
            return re.escape(chr(int(part["code"], 16)))
        return r"\{" if part["brace"] else part[0]

    translated = re.sub(_PARTS, replace, expression) + (_AS_TEXT if needs_text else "")
    try:
        regex.compile(translated)
    except regex.error as error:
        raise ValueError(f"not a valid regular expression: {error}") from None
    except RecursionError:
        raise ValueError("its groups are nested too deeply") from None
    return translated
