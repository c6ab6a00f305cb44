"""Trio, a tiny third game. It proves that a game is one folder, and is the docs' example."""
