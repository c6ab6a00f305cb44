"""Timers, kept as rows, and the sweep that acts on those that are due."""
