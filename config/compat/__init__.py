"""Adapters for released names that have no exact successor. Only `lobby.aliases` names them."""
