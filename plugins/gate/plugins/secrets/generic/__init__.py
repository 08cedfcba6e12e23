"""Credentials that no vendor's prefix gives away: passwords, random values under telling names, private keys."""
