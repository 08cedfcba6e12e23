"""Deciding whether an agent may run a command. Every agent and `gate check` go through `decider.Decider`."""
