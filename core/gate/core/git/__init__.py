"""Reading repositories. Everything goes through the git program, in bytes."""
