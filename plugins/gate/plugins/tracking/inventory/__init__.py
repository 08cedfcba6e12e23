"""The work that is left lying in local repositories."""
