"""The contract that a game's rules fulfil. Pure Python: no Django, clock or global randomness."""
