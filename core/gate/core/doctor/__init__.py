"""`gate doctor`: proving that each layer blocks. Every hook imports this module, so it stays light."""

REHEARSAL = "GATE_REHEARSAL"
"""With this variable set, a git hook says how it ended and then refuses, so that no hook after it runs."""
ENDED = "the rehearsed hook ended with status"
