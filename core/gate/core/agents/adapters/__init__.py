"""One module for each agent, which translates its contract and decides nothing. `messages.Adapter` is their shape."""
