"""Adapters for released names that have no exact successor. See `lobby.aliases`."""
