"""A table's WebSocket, and the channel layers that bring boards to it."""
