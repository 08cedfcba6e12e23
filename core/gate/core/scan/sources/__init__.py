"""The things that can be scanned, each turned into jobs."""
