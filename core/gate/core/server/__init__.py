"""The gate on a git server, which no client can skip."""
