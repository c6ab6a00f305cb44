"""What this process can tell of its own work."""

from prometheus_client import Gauge, Histogram

SOCKETS = Gauge("storytable_sockets", "Sockets open in this process.")
MOVE_SECONDS = Histogram(
    "storytable_move_seconds",
    "Time to lock a game, act on it, commit and push.",
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
