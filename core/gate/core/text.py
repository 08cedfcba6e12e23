"""Text that an escape in JSON or in the shell can spell, but that has no bytes."""

lazy import re


def encodable(text: str) -> str:
    """Turn each half of a surrogate pair into U+FFFD, as Node does on its way to a shell or a file.

    The halves that stand for undecodable bytes stay.
    """
    if text.isascii():
        return text
    return re.sub(r"[\ud800-\udc7f\udd00-\udfff]", "\ufffd", text)
