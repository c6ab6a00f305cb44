"""The one way that a table is written to: lock, act, save, commit."""
