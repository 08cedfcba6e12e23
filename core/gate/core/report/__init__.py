"""Telling people and programs what a scan found."""
