"""Registering gate with agents, and checking what is registered."""
