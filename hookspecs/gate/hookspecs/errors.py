"""The one exception whose message gate shows."""


class GateError(Exception):
    """A failure that a person can act on. It ends a command with exit status 2.

    The message is printed, so it names the cause and the fix and holds no scanned content. Of any other exception gate
    prints only the type and the place, because its message might quote a secret.
    """
