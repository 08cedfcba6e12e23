"""What gate would have made of past sessions."""
