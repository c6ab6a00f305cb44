import re
import subprocess
import sys
from random import Random
from zipfile import ZipFile

import pytest

from tests.support.languages import say
from tests.support.processes import ROOT, wait_until
from tests.support.services import Installation, program
from tests.support.visitor import Friends, Visitor, board_from

PACKAGES = ("accounts", "config", "factum", "lobby", "storiez", "templates")


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.mark.slow
def test_the_wheel_installed_elsewhere_serves_a_game(tmp_path):
    uv = ROOT / ".uv/bin/uv" if (ROOT / ".uv/bin/uv").exists() else program("uv")
    run(uv, "build", "--wheel", "--out-dir", tmp_path, cwd=ROOT)
    (wheel,) = tmp_path.glob("*.whl")
    sources = {
        path.relative_to(ROOT).as_posix()
        for package in PACKAGES
        for path in (ROOT / package).rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert sources - set(ZipFile(wheel).namelist()) == set()

    # The versions that the other tests ran with, and none of their tools.
    locked = run(uv, "export", "--frozen", "--no-dev", "--no-emit-project", "--no-hashes", cwd=ROOT)
    (tmp_path / "locked.txt").write_text(locked)
    run(uv, "venv", "--python", sys.executable, "venv", cwd=tmp_path)
    run(uv, "pip", "install", "--python", "venv", "-c", "locked.txt", wheel, cwd=tmp_path)

    site = Installation(tmp_path / "data", [str(tmp_path / "venv/bin/storytable")], PYTHONPATH="")
    with site.web(cwd=tmp_path) as web:
        wait_until(web.is_healthy)
        rules = Visitor(web.url).get("/rules/factum/", headers={"Accept-Language": "ru"}).text
        assert say("ru", "Moving ahead of time") in rules
        friends = Friends.gather(web.url, target=5)
        host = friends.players[0]
        page = host.get(friends.table).text
        files = set(re.findall(r'(?:src|href)="(/(?:static|cards)/[^"]+)"', page))
        assert {path.split("/")[1] for path in files} == {"static", "cards"}
        assert {host.get(path).status_code for path in files} == {200}
        with host.socket(friends.table) as socket:
            board_from(socket)
            assert friends.play_out(Random(1))["winners"]
            assert "record.json" in board_from(socket, friends.versions()[0])
        assert "Traceback" not in web.output
