"""Secrets of the right shape, made at run time so that this repository passes its own gate."""

import base64
import random
import string
import textwrap

ALPHANUMERIC = string.ascii_letters + string.digits


def noise(length, alphabet=ALPHANUMERIC, seed=0):
    return "".join(random.Random(f"{length}/{seed}").choices(alphabet, k=length))


def github_token(seed=0):
    return "ghp_" + noise(36, seed=seed)


def pem(label, seed=0, size=1200):
    body = "\n".join(textwrap.wrap(base64.b64encode(random.Random(seed).randbytes(size)).decode(), 64))
    return f"-----BEGIN {label}-----\n{body}\n-----END {label}-----\n"
