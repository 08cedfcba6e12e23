"""One module for each agent, which translates its contract and decides nothing."""
