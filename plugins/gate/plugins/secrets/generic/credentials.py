"""Judging a password or token by its name, its look and its surroundings."""

import re
from binascii import a2b_base64
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from gate.hookspecs import Finding, Match, decode
from gate.plugins.secrets.generic.names import Kind, kind_of
from gate.plugins.secrets.generic.values import Look, is_stock, look_of
from gate.plugins.secrets.reporting import secret_finding

_SOURCE_CODE = (
    r"\.(?:[cm]?[jt]sx?|py[ix]?|rb|go|rs|java|kts?|scala|groovy|cs|vb|fs|php|[ch](?:pp|c|h)?|mm?|swift|dart|lua|p[lm]"
    r"|exs?|erl|hs|clj|vue|svelte|tf|hcl|gradle|sql|ps1|r|jl|zig|nix|proto|s?css|map)$"
)
_ILLUSTRATION = (
    r"(?i)(?:\b|_)(?:test|spec|fixture|mock|example|sample|demo|doc)s?(?:\b|_)|testdata|testing|\.(?:md|rst|adoc)$"
)
_TEST = r"(?i)(?:\b|_)(?:test|spec)s?(?:\b|_)"
_TRANSLATION = (
    r"(?i)(?:\b|_)(?:locales?|i18n|l10n|lang|languages?|translations?|messages|strings)(?:\b|_)|\.(?:pot?|xlf|arb)$"
)
_LOCAL_HOST = r"(?:localhost|127\.0\.0\.1|(?:[\w-]+\.)*example(?:\.\w+)?|host(?:name)?)(?![\w.-])"
_CODE = r"^[\w.:>$@!&*-]+[(\[{]|^[(\[{!=]|^[A-Za-z_$@][\w$]*(?:(?:\??\.|->|::)[A-Za-z_]\w*)+[)\]}!?]*$"
_SCHEMES = r"""(?i)[(\[]\s*["'](?:basic|digest|bearer|session|cookie|jwt|ldap|ntlm|saml|oidc|oauth\d?|none)["'],"""
"""The start of a list of ways to log in, which looks like a user and a password."""
_LOGS_IN = r"(?i)\b(?:with|using|and) (?:the )?$"
_SHORTEST_UNLIKE_CODE = 16
_SHORTEST_TOKEN = {Kind.TOKEN: 10, Kind.VAGUE: 20}


class Candidate(NamedTuple):
    rule: str
    message: str
    value: str
    kind: Kind | None
    illustrative: bool = False
    """Whether what stands around it says that it is only an example."""
    loose: bool = False
    """Whether it only stands near the name, as a type or an algorithm might."""


def confirm(shape: str, match: Match) -> Iterator[Finding]:
    candidate = _READERS[shape](match)
    if not candidate.kind or not (look := look_of(candidate.value)) or look < _look_needed(candidate, match):
        return
    if len(candidate.value) < _SHORTEST_TOKEN.get(candidate.kind, 0) or _is_hash(candidate):
        return
    if look < Look.RANDOM and is_stock(candidate.value) and re.search(_TEST, match.path or ""):
        return
    if match.change and _holds(match.change.previous_text, candidate.value):
        return
    chosen = look < Look.RANDOM or candidate.kind is Kind.PASSWORD
    yield secret_finding(match, candidate.rule, candidate.message, candidate.value, chosen=chosen)


def _look_needed(candidate: Candidate, match: Match) -> Look:
    if candidate.kind in _SHORTEST_TOKEN:
        is_plain = re.search(r"[=:/|~+]|^\W|^[^A-Z]*$", candidate.value)  # Queries and selectors have symbols too.
        return Look.RANDOM if candidate.kind is Kind.VAGUE or is_plain else Look.STRONG
    if candidate.loose:
        return Look.RANDOM if re.search(r"[=:/|~+]|^\W", candidate.value) else Look.STRONG
    path = match.path or ""
    if candidate.illustrative or not path or re.search(_ILLUSTRATION, path) or re.search(_TRANSLATION, path):
        return Look.CHOSEN
    return Look.CHOSEN if candidate.kind is Kind.SECRET else Look.WEAK


def _is_hash(candidate: Candidate) -> bool:
    """Under a name as vague as `key`, an id or a commit is likelier than a secret."""
    return candidate.kind is Kind.VAGUE and bool(
        re.search(r"^[0-9a-fA-F]{40}$|[0-9a-f]{8}-[0-9a-f]{4}|[:|.]", candidate.value)
    )


def _holds(text: str, value: str) -> bool:
    """Whether a text has this value whole, and not just as a part of a longer one."""
    return any(not (left[-1:].isalnum() or right[:1].isalnum()) for left, right in pairwise(text.split(value)))


def _assigned(match: Match, value: str) -> Candidate:
    value = value.removesuffix("}") if match.groups.get("fallback") else value
    lead = match.before[-60:] + match.text[: match.text.find(match.groups["name"] or "")]
    kind = kind_of(re.split(r"[^\w.-]|\\[nt]", lead)[-1] + (match.groups["name"] or ""))
    if kind is Kind.PASSWORD:
        return Candidate("generic-password", "A password, written out.", value, kind)
    return Candidate("generic-secret", "A key or token, written out.", value, kind)


def _quoted(match: Match) -> Candidate:
    candidate = _assigned(match, match.value)
    if match.groups["stated"] or match.groups["beside"]:  # A sentence quotes names in code as well as values.
        is_given = match.groups["stated"] not in (None, " to ") or re.search(_LOGS_IN, match.before)
        kind = None if _is_code(match.value) else candidate.kind
        return candidate._replace(kind=kind, illustrative=True, loose=not is_given)
    link = match.groups["link"] or ""
    in_list = re.fullmatch(r"\W+,\s*", link) and not re.search(r"""\(\s*@?\\?["'][\w.-]*$""", match.before)
    in_prose = link.isspace() and not re.search("[A-Z]{2}|_", match.groups["name"] or "")
    joins_texts = re.match(r"[+.]\$?[A-Za-z_.]+[+.]?$", match.value)  # The quote before it closed one.
    is_directive = re.search(r"(?:^|\n|--)[ \t]*[\w.-]*$|(?i:with|user \S+|set \$\w*) ?$", match.before)
    return candidate._replace(kind=None) if in_list or joins_texts or (in_prose and not is_directive) else candidate


def _bare(match: Match) -> Candidate:
    line = match.before.rpartition("\n")[2]
    in_query = re.search(r"[?&;][\w.-]*$", line)
    value = re.split(r"[&#)]", match.value)[0] if in_query else re.sub(r"^([^(]*)\)+$|\.$", r"\1", match.value)
    candidate = _assigned(match, value)
    link = match.groups["link"] or ""
    if match.groups["beside"] and candidate.kind:  # In a sentence, a password must stand out as a token does.
        candidate = candidate._replace(kind=Kind.VAGUE if candidate.kind is Kind.VAGUE else Kind.TOKEN)
    if ">" in link and not link.startswith(":"):
        harmless = not (match.text.endswith("<") or match.after.lstrip().startswith("</"))
    elif re.search(_SOURCE_CODE, match.path or "") and not match.encoding:
        in_text = any(line.count(quote) % 2 for quote in "\"'`") or re.match(r"\s*(?:#|//|/?\*|--)", line)
        harmless = not in_text and not (link == "=" and re.match(r"[0-9]\w*[a-z]|.*[!@#]", value))
    else:
        harmless = False
    in_prose = link == ":" or (match.text.endswith((" ", ",")) and re.match(r" ?[a-z*]", match.after))
    if harmless or _is_code(value):
        return candidate._replace(kind=None)
    return candidate._replace(illustrative=bool(in_prose))


def _is_code(value: str) -> bool:
    return bool(re.search(_CODE, value)) and not (len(value) >= _SHORTEST_UNLIKE_CODE and look_of(value) is Look.RANDOM)


def _flag(match: Match) -> Candidate:
    return _assigned(match, match.value)._replace(illustrative=True)


def _directive(match: Match) -> Candidate:
    candidate = _assigned(match, match.value)._replace(loose=True)
    declares_a_type = re.search(_SOURCE_CODE, match.path or "") or _is_code(match.value)
    return candidate._replace(kind=None) if declares_a_type else candidate


def _default(match: Match) -> Candidate:
    return _assigned(match, match.value)


def _key(match: Match) -> Candidate:
    return Candidate("generic-secret", "A key or token, written out.", match.value, Kind.TOKEN)


def _web_key(match: Match) -> Candidate:
    kind = Kind.TOKEN if '"kty"' in match.before + match.after else None
    return Candidate("private-key", "A private key.", match.value, kind)


def _command(match: Match) -> Candidate:
    is_user_id = re.match(r"\s-", match.text) and "curl" not in match.before[-400:]  # as in docker run -u
    kind = None if is_user_id or re.search(_SCHEMES, match.text) else Kind.PASSWORD
    return Candidate("generic-password", "A password, written out.", match.value, kind)


def _url(match: Match) -> Candidate:
    illustrative = bool(re.match(_LOCAL_HOST, match.text[-1] + match.after))
    kind = None if match.value == match.groups["user"] or re.match(r"\d+[?#\\]", match.value) else Kind.PASSWORD
    return Candidate("url-password", "A password in a URL.", match.value, kind, illustrative)


def _url_token(match: Match) -> Candidate:
    is_public = "sentry" in (match.text[-1] + match.after).partition("/")[0]  # A DSN is meant for browsers.
    return Candidate("url-password", "A token in a URL.", match.value, None if is_public else Kind.TOKEN)


def _header(match: Match) -> Candidate:
    candidate = Candidate("auth-header", "A credential in an authorization header.", match.value, Kind.TOKEN)
    if "basic" not in (match.groups["scheme"] or "").lower():
        return candidate
    try:
        login = decode(a2b_base64(match.value + "=="))
    except ValueError:
        return candidate._replace(kind=None)
    user, colon, password = login.strip().partition(":")
    is_real = colon and login.strip().isprintable() and look_of(password) >= Look.CHOSEN
    return candidate._replace(kind=Kind.PASSWORD if is_real or (colon and look_of(user) is Look.RANDOM) else None)


_READERS = {
    "quoted": _quoted,
    "bare": _bare,
    "flag": _flag,
    "directive": _directive,
    "default": _default,
    "key": _key,
    "web-key": _web_key,
    "command": _command,
    "url": _url,
    "url-token": _url_token,
    "header": _header,
}
