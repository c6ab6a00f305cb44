"""Times "My games", the table list and an idle sweep, with 1,000 and 100,000 games stored.

The reader has the same 30 games at both sizes. Of everyone else's, one in ten is under way with
a deadline running, one in a hundred is listed and open, and the rest are finished.
"""

import time
from collections.abc import Callable
from datetime import timedelta
from statistics import median
from typing import Any

from django.db import transaction
from django.test import Client
from django.utils import timezone

from accounts.models import User
from lobby.games.deadlines.sweep import sweep
from lobby.games.models import Game, Seat, Timer

from ._scratch import on_scratch_data
from ._tables import SEATS, new_table

SIZES = (1_000, 100_000)
BATCH, OWN_GAMES, REPEATS = 1_000, 30, 200


def measure() -> dict[str, Any]:
    return on_scratch_data("lists", run)


def run() -> dict[str, Any]:
    new_table(0, 0)
    model = Game.objects.get()
    reader = User.objects.create_user("reader@example.org", name="Reader")
    client = Client(SERVER_NAME="localhost")
    client.force_login(reader)

    def page(path: str) -> Callable[[], None]:
        def load() -> None:
            if client.get(path).status_code != 200:
                raise RuntimeError(f"{path} failed.")

        return load

    work = {"my_games": page("/"), "table_list": page("/tables/"), "idle_sweep": sweep}
    figures: dict[str, dict[str, float]] = {name: {} for name in work}
    for size in SIZES:
        while Game.objects.count() < size:
            store_batch(model, reader if Game.objects.count() < BATCH else None)
        for name, call in work.items():
            figures[name][f"ms_with_{size}"] = median_ms(call)
    for timings in figures.values():
        small, large = timings.values()
        timings["ratio"] = round(large / small, 2)
    return dict(figures)


def median_ms(call: Callable[[], object]) -> float:
    timings = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        call()
        timings.append(time.perf_counter() - began)
    return round(median(timings) * 1000, 3)


def status_of(index: int) -> str:
    return "open" if index % 100 == 1 else "running" if index % 10 == 0 else "finished"


@transaction.atomic
def store_batch(model: Game, reader: User | None) -> None:
    users = User.objects.bulk_create(User(name=f"Player {n}") for n in range(BATCH // 2))
    now = timezone.now()
    games = Game.objects.bulk_create(
        Game(
            kind_slug="factum",
            host=users[n % len(users)],
            # The first batch fills a page of the list, so that both sizes render as many rows.
            status="open" if reader and n >= BATCH - 20 else status_of(n),
            listed=True,
            pace="live",
            max_seats=SEATS,
            state=model.state,
            ended_at=now,
        )
        for n in range(BATCH)
    )
    Seat.objects.bulk_create(
        Seat(
            game=game,
            user=reader if reader and n < OWN_GAMES and not s else users[(n + s) % len(users)],
            number=s,
        )
        for n, game in enumerate(games)
        for s in range(SEATS)
    )
    due = now + timedelta(days=2)
    Timer.objects.bulk_create(
        Timer(game=game, key="1", is_period=True, due_at=due) for game in games if game.is_running
    )
