"""Scanning: from what is being sent, through the plugins, to results."""
