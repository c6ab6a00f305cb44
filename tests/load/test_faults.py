import json
import subprocess
import sys

import pytest

from tests.support.processes import ROOT
from tests.support.services import program

EVERYWHERE = {"kill_web", "kill_in_mid_mail", "stop_smtp"}
EVERYWHERE |= {"long_outage", "upload_recordings", "restart_under_a_crowd"}
FAULTS = {
    "small": EVERYWHERE,
    "large": EVERYWHERE | {"restart_redis", "flush_redis", "restart_postgres", "run_two_beats"},
}


@pytest.mark.slow
@pytest.mark.parametrize("site", ["small", pytest.param("large", marks=pytest.mark.service)])
def test_no_fault_loses_a_move_a_deadline_a_mail_or_a_page(site):
    if site == "large":
        program("postgres"), program("redis-server")
        if sys.platform != "linux":
            pytest.skip("Finding the worker that is sending a mail needs Linux's /proc.")
    options = f"--site {site} --faults {len(FAULTS[site])} --moves 150 --tables 3 --seed 1"
    options += " --heartbeat 3 --patience 90 --hurry --crowd 100 --uploads 12"
    command = [sys.executable, "-m", "tests.load", *options.split()]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.stdout, result.stderr

    figures = json.loads(result.stdout)
    assert figures["problems"] == [], result.stderr
    assert set(figures["faults"]) == FAULTS[site]
    assert figures["moves"] >= 150
    assert figures["deadlines"] >= len(FAULTS[site])
    assert figures["mails_still_true"] >= len(FAULTS[site])
    assert {"sockets reopened", "by_socket 200", "by_post 200"} <= set(figures["counts"])
