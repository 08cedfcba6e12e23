"""What a name says about the value that it is given."""

import re
from enum import Enum


class Kind(Enum):
    PASSWORD = "password"
    SECRET = "secret"
    TOKEN = "token"
    VAGUE = "vague"
    """Such as `key`, which is far more often the key of a map."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_ENDINGS = {
    Kind.PASSWORD: r"pass(?:w(?:or)?ds?|phrase|code)|pwd|^psk$"
    r"|^(?:db|user|admin|root|smtp|ftp|key|store|mysql|pg)?(?:pass|pw)$",
    Kind.SECRET: r"secrets?(?:key)?$",
    Kind.TOKEN: r"token$|^auth$|^authorization$|credentials?$|^creds$|(?:api|access|app|auth|private|license)key$",
    Kind.VAGUE: r"^key$|^salt$|^signature$|^verifier$",
}
_TELLING_KEYS = _words("""
    access account admin aes api app application auth client consumer crypto deploy encrypt encryption hmac jwt
    licence license master oauth preshared priv private secret secure server service session shared sign signing
    subscription webhook write
""")
_NAMED_SECRETS = _words("existing pull tls")
"""Kubernetes refers to a Secret by its name."""
_NOT_PASSWORDS = _words("dummy encrypted example fake hash hashed mock")
_NOT_KEYS = _words("""
    cache checksum commit continuation csrf cursor dedup digest etag fingerprint foreign gpg host idempotency index lock
    next object page pagination partition pgp pub public publishable row site socket sort sync websocket xsrf
""")
# After the telling word, these make it the name of something about the credential.
_ABOUT = _words("""
    address algorithm arn attribute button chars charset checksum class code column command count date description
    digest dir element enc encrypted endpoint env error expiry field file filename fingerprint format hash header help
    hint id identifier ids input label length message method mode msg name names param path pattern placeholder policy
    prefix prompt provider ref regex regexp reset rule selector sha size text thumbprint time title type uri url var
    version
""")
_QUALIFIERS = _words("""
    admin b backup base bytes confirm confirmation database db default dev for hex key live local mysql new old phrase
    plain postgres primary prod production qa raw redis root secondary smtp staging str string test user v val value
""")


def kind_of(name: str) -> Kind | None:
    """Return what sort of credential a name stands for, if any."""
    words = _split(name)
    own = set(_split(name.rpartition(".")[2]))  # In `cache.token`, the cache is only the owner.
    for kind, ending in _ENDINGS.items():
        places = [place for place, word in enumerate(words) if re.search(ending, word)]
        if not places:
            continue
        before, after = words[: places[-1]], set(words[places[-1] + 1 :])
        excuses = _NOT_PASSWORDS if kind in (Kind.PASSWORD, Kind.SECRET) else _NOT_PASSWORDS | _NOT_KEYS
        if after & _ABOUT or excuses & own & set(before[-2:]):
            return None
        if kind is Kind.VAGUE and _TELLING_KEYS.intersection(before[-2:]):
            kind = Kind.TOKEN
        if kind is Kind.SECRET and _NAMED_SECRETS.intersection(before[-1:]):
            kind = Kind.TOKEN
        if after <= _QUALIFIERS:
            return kind
        return None if kind is Kind.VAGUE else Kind.TOKEN
    return None


def _split(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
