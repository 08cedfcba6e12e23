"""When a file with a sensitive name is harmless after all."""

import re

from gate.plugins.filenames.names import Harmless

# Ansible Vault, git-crypt, age and PGP
_ENCRYPTED = re.compile(
    r"\s*(?:\$ANSIBLE_VAULT;|\0GITCRYPT\0|age-encryption\.org/v1|-{5}BEGIN (?:AGE ENCRYPTED FILE|PGP MESSAGE)-{5})"
)
_SOPS = re.compile(r"""mac(?<![^\W_]mac)"?[ \t]*[:=][ \t]*"?ENC\[AES256_GCM,""")
_ARMOUR = re.compile(r"---- ?BEGIN ([A-Z0-9 ]+?) ?----")
_PUBLIC_ARMOUR = re.compile(r"CERTIFICATE|PUBLIC KEY|CRL|PARAMETERS|PKCS7|SIGNATURE")
_PUBLIC_START = re.compile(r"\s*(?:ssh-|ecdsa-sha2-|sk-ssh-)\S+ AAAA|PK\x03\x04")  # Keynote's .key is a zip.
_REFERENCE = r"\{\{|\$\{|\$[A-Z_]|<%=|\bENV\[|!secret\b|\bop://"
_CREDENTIAL = re.compile(
    r"""(?im)^(?![ \t]*[#;]).{0,200}?(?:pass(?:word|wd)?|secret|token|auth|key|key-data)["']?[ \t]*[:=][ \t]*["']?"""
    rf"""(?!{_REFERENCE}|true\b|false\b|null\b)[^\s"'{{\[<]"""
)
_INDIRECT = re.compile(rf"{_REFERENCE}|\"\$schema\"")
_MANIFEST_KIND = re.compile(r"""^kind: *["']?([A-Z]\w+)""", re.MULTILINE)
_HOLDS_VALUES = {"Secret", "ConfigMap", "List", "Config"}
_NOT_A_LABEL = re.compile(r"""[^\s"']*\d[^\s"']*["']""")


def is_harmless(text: str, unless: Harmless | None) -> bool:
    if not text.strip() or _ENCRYPTED.match(text) or _SOPS.search(text):
        return True
    if unless == "public":
        labels = _ARMOUR.findall(text)
        return all(map(_PUBLIC_ARMOUR.search, labels)) if labels else bool(_PUBLIC_START.match(text))
    if unless == "labels":  # The words of a login form are kept under the same names as a login.
        return not any(_NOT_A_LABEL.match(text, found.end() - 1) for found in _CREDENTIAL.finditer(text))
    if unless == "references":
        if (kinds := _MANIFEST_KIND.findall(text)) and "apiVersion:" in text and _HOLDS_VALUES.isdisjoint(kinds):
            return True
        if not _INDIRECT.search(text):
            return False
    return unless is not None and not _CREDENTIAL.search(text)
