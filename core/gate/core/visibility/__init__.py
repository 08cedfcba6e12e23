"""The map of which remotes are public."""
