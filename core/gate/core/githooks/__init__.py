"""What gate does inside git's hooks."""
