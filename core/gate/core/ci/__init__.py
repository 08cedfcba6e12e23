"""Scanning in a CI job: which commits it is about, and whose policy judges them."""
