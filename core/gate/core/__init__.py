"""The core: config, plugin loading, git access, matching, reporting and the command line. Not a public API."""
