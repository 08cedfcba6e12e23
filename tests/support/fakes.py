"""Secrets of the right shape, made at run time so that this repository passes its own gate."""

import base64
import io
import random
import string
import tarfile
import textwrap
import zipfile

ALPHANUMERIC = string.ascii_letters + string.digits


def noise(length, alphabet=ALPHANUMERIC, seed=0):
    return "".join(random.Random(f"{length}/{seed}").choices(alphabet, k=length))


def github_token(seed=0):
    return "ghp_" + noise(36, seed=seed)


def pem(label, seed=0, size=1200):
    body = "\n".join(textwrap.wrap(base64.b64encode(random.Random(seed).randbytes(size)).decode(), 64))
    return f"-----BEGIN {label}-----\n{body}\n-----END {label}-----\n"


def zip_of(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tar_of(files, compression="", layout=tarfile.PAX_FORMAT):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode=f"w:{compression}", format=layout) as archive:
        for name, content in files.items():
            data = content.encode() if isinstance(content, str) else content
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()
