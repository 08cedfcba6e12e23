"""Configuration: reading it, checking it, and deciding how far to trust it."""
