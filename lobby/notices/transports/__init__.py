"""The ways that a notice can reach someone."""
