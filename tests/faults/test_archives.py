"""Archives that are bombs, or damaged."""

import bz2
import gzip
import lzma
import random
import struct
import sys
import tarfile
import zipfile
import zlib
from unittest.mock import patch

import pytest

from gate.core.scan.containers import Containers
from gate.core.scan.shelf import Shelf
from gate.core.scan.units import FileChange
from support import fakes

ZEROS = bytes(1 << 20)
MEMORY_KIB, PROCESSOR_SECONDS = 400_000, 20
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


def zeros_in_a_zip(method):
    return fakes.zip_of({"zeros": ZEROS * 300}, method)


def zips_in_a_zip():
    inner = fakes.zip_of({f"{number}.gz": gzip.compress(ZEROS) * 70 for number in range(10)})
    return fakes.zip_of({f"{number}.zip": inner for number in range(100)})


def endless_directory():
    """Return a zip that lists its one member a million times, and declares one."""
    data = fakes.zip_of({"a": ""})
    start = data.index(b"PK\1\2")
    directory, end = data[start:-22] * 1_300_000, bytearray(data[-22:])
    end[12:16] = struct.pack("<I", len(directory))
    return gzip.compress(data[:start] + directory + end, 1)


def extension(kind, data):
    header = tarfile.TarInfo("extension")
    header.type, header.size = kind, len(data)
    return header.tobuf(tarfile.GNU_FORMAT) + data


def long_name():
    inner = fakes.zip_of({str(number): "x" for number in range(2000)})
    return gzip.compress(extension(b"L", b"a" * (1 << 20)) + fakes.tar_of({"x": inner}))


def long_headers():
    return b"".join(gzip.compress(extension(b"g", bytes([number]) + bytes((15 << 20) - 1))) for number in range(4))


def huge_dictionary():
    data = bytearray(lzma.compress(b"hello"))
    data[16] = 40
    data[20:24] = struct.pack("<I", zlib.crc32(data[12:20]))
    return bytes(data)


BOMBS = {
    "gzip": (lambda: gzip.compress(ZEROS) * 500, "expands"),
    "bzip2": (lambda: bz2.compress(ZEROS) * 3000, "expands"),
    "xz": (lambda: lzma.compress(ZEROS) * 1000, "expands"),
    "zip": (lambda: zeros_in_a_zip(zipfile.ZIP_DEFLATED), "expands"),
    "bzip2 in zip": (lambda: zeros_in_a_zip(zipfile.ZIP_BZIP2), "expands"),
    "lzma in zip": (lambda: zeros_in_a_zip(zipfile.ZIP_LZMA), "expands"),
    "nested": (zips_in_a_zip, "expands"),
    "directory": (endless_directory, "members"),
    "name": (long_name, "expands"),
    "headers": (long_headers, "damaged"),
    "dictionary": (huge_dictionary, "memory"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on address space")
@pytest.mark.parametrize("name", BOMBS)
def test_a_bomb_is_refused_in_little_time_and_memory(repo, name):
    build, cause = BOMBS[name]
    repo.write({"bomb": build(), "plain.txt": "words\n"})
    repo.scan("plain.txt")  # Compiling the patterns is no part of the cost.
    limits = f"ulimit -v {MEMORY_KIB}; ulimit -t {PROCESSOR_SECONDS}"
    result = repo.run("sh", "-c", f"{limits}; exec gate scan --format json bomb")
    assert result.returncode == 1, result.output
    assert all(it["rule"] == "unreadable-archive" and cause in it["message"] for it in result.report()["findings"])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a limit on address space")
def test_the_archives_of_one_commit_share_their_memory(repo):
    words = gzip.compress(b"plain words\n" * 1_250_000)
    repo.stage({f"{number}.gz": words + gzip.compress(fakes.github_token(number).encode()) for number in range(30)})
    repo.scan("0.gz")
    result = repo.run("sh", "-c", f"ulimit -v {MEMORY_KIB}; exec gate scan --format json --staged")
    assert [finding["rule"] for finding in result.report()["findings"]] == ["github-pat"] * 30


def opened(data):
    members, findings = Containers(None).open(FileChange("archive", data), Shelf())
    return [member.new for member in members], findings


@pytest.mark.parametrize("method", METHODS)
def test_every_method_of_a_zip_is_read(method):
    files = {"empty": b"", "short": b"words", "long": random.Random(0).randbytes(20_000)}
    assert opened(fakes.zip_of(files, method)) == (list(files.values()), [])


@pytest.mark.filterwarnings("ignore:Overlapped entries")
def test_no_damage_raises():
    rng, files = random.Random(0), {"é/a.txt": "hello " * 30, "b" * 120: "x"}
    samples = [fakes.zip_of(files, method) for method in METHODS]
    samples += [fakes.tar_of(files, kind)[:4096] for kind in ("", "gz", "bz2", "xz")]
    with patch.object(zipfile, "ZIP64_LIMIT", 1):
        samples += [fakes.zip_of(files)] * 4
    for _ in range(6000):
        data, damage = rng.choice(samples), rng.choice([b"\xff" * 8, b"\0", b"-", b"9" * 11, rng.randbytes(1)])
        at = rng.randrange(len(data))
        opened(data[:at] + damage + data[at + len(damage) :])


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, lzma.compress], ids=["gzip", "bzip2", "xz"])
def test_no_stream_is_passed_over(compress):
    first, second = compress(b"first "), compress(b"second")
    assert opened(first + bytes(4) + second + bytes(20_000)) == ([b"first second"], [])
    _, [finding] = opened(first + b"?" + second[1:] + second)
    assert "damaged" in finding.message


def test_a_warning_from_zipfile_names_no_member(repo):
    """Recent Pythons warn, quoting the name, of a member that the directory lists twice."""
    data = fakes.zip_of({"zephyrine.txt": "words"})
    directory, end = data[data.index(b"PK\1\2") : -22], bytearray(data[-22:])
    end[8:16] = struct.pack("<HHI", 2, 2, 2 * len(directory))
    repo.commit({"notes.zip": data[:-22] + directory + bytes(end)})
    repo.gate("terms", "add", "zephyrine", check=True)
    result = repo.gate("scan", "--range", "HEAD")
    assert (result.returncode, "zephyrine" in result.output) == (1, False), result.output
