import json
from argparse import ArgumentParser
from collections import deque
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from lobby.engine.contract import whole_record
from lobby.engine.simulator import numbered_deck, play
from lobby.engine.values import Pace, Setup
from lobby.games.registry import GAMES


def stand_in_text(text_id: int | None) -> str | None:
    return None if text_id is None else f"Text {text_id}"


class Command(BaseCommand):
    help = "Play whole games with random legal moves and no database, and print one record a line."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=list(GAMES))
        parser.add_argument("--players", type=int, required=True)
        parser.add_argument("--games", type=int, default=1)
        parser.add_argument("--seed", default="0")
        parser.add_argument(
            "--pace", choices=[pace.value for pace in Pace], default=Pace.LIVE.value
        )
        parser.add_argument(
            "--miss",
            type=float,
            default=0,
            help="the chance that a deadline passes in place of a move",
        )
        declared = dict.fromkeys(value for kind in GAMES.values() for value in kind.rules.endings)
        parser.add_argument(
            "--ending", choices=list(declared), help="one of the game's own, by default its first"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        kind = GAMES[options["game"]]
        rules = kind.rules
        if not rules.min_players <= options["players"] <= rules.max_players:
            raise CommandError(
                f"{kind.name} is for {rules.min_players} to {rules.max_players} players."
            )
        chosen = options["ending"] or rules.endings[0]
        if chosen not in rules.endings:
            raise CommandError(f"{kind.name} cannot be played with --ending {chosen}.")
        if not 0 <= options["miss"] <= 1:
            raise CommandError("--miss is a chance, from 0 to 1.")
        if options["games"] < 0:
            raise CommandError("--games cannot be negative.")

        setup = Setup(
            players=options["players"],
            pace=Pace(options["pace"]),
            cards=numbered_deck(rules.full_deck),
            options={"ending": chosen},
        )
        for number in range(options["games"]):
            log = play(rules, setup, f"{options['seed']}/{number}", options["miss"])
            _, state = deque(log, maxlen=1)[0]
            self.stdout.write(json.dumps(whole_record(kind.slug, rules, state, stand_in_text)))
