"""Helpers that any app's views may use."""
