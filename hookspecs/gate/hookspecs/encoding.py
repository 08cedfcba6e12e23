"""Bytes to text, the same way for every file that people save."""

lazy from json import detect_encoding


def decode(data: bytes) -> str:
    """Return UTF-8, UTF-16 or UTF-32 as text, without a byte order mark. Undecodable bytes become U+FFFD."""
    return data.decode(detect_encoding(data), "replace")
