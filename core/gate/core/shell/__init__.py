"""Turning a shell line into the simple commands that it would run."""
