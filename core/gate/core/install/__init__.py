"""Putting gate where git will call it, and taking it out again."""
