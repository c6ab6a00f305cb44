"""The fault round: python -m tests.load. It prints its figures as one JSON object."""

import argparse
import json
import os
import signal
import sys
import tempfile
from contextlib import ExitStack, redirect_stdout
from random import Random

import django

from .cluster import LargeSite, SmallSite

SITES = {"large": LargeSite, "small": SmallSite}


def read_options():
    parser = argparse.ArgumentParser(prog="python -m tests.load", description=__doc__)
    parser.add_argument("--site", choices=SITES, default="large")
    parser.add_argument("--moves", type=int, default=10_000)
    parser.add_argument("--faults", type=int, default=50)
    parser.add_argument("--tables", type=int, default=8)
    parser.add_argument("--crowd", type=int, default=300, help="idle pages open at a restart")
    parser.add_argument("--uploads", type=int, default=20, help="recordings sent at once")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--heartbeat", type=float, default=20, help="seconds, as in a browser")
    parser.add_argument("--patience", type=float, default=400, help="seconds to wait for mail")
    parser.add_argument(
        "--hurry", action="store_true", help="at the end, cut short the outbox's minutes of waiting"
    )
    return parser.parse_args()


def main():
    options = read_options()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))  # so that children are stopped
    # Each process prints its log as it stops.
    with redirect_stdout(sys.stderr), ExitStack() as running:
        folder = running.enter_context(tempfile.TemporaryDirectory())
        cluster = SITES[options.site](folder, running, Random(options.seed))
        os.environ.clear()
        os.environ.update(cluster.site.env, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()

        from .round import Round

        figures = Round(cluster, options).run()
    print(json.dumps(figures))
    sys.exit(bool(figures["problems"]))


main()
