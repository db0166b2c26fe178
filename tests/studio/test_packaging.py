"""The command, and the page's way into a wheel."""

import os
import re
import signal
import subprocess
import zipfile
from pathlib import Path

import httpx
import pytest
from command_line import ICONE
from hatchling.builders.wheel import WheelBuilder

import icone
from icone.cli.studio import studio
from icone.errors import IconeError

ROOT = Path(__file__).parents[2]


def test_the_command_serves_a_file_and_keeps_a_draft_when_it_is_stopped(tmp_path):
    icone.save(icone.Network(), tmp_path / "net.json")
    command = [*ICONE, "studio", tmp_path / "net.json", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http\S+", server.stdout.readline())[0]
            page = httpx.get(url, follow_redirects=True, trust_env=False, timeout=60)
            with httpx.Client(base_url=f"{page.url}api/", trust_env=False, timeout=60) as api:
                assert api.get("documents").json()["first"] == "net.json"
                api.post("elements/neuron?document=net.json", json={"at": [0, 0]})
        finally:
            server.send_signal(signal.SIGINT)
    assert server.returncode == 0
    assert len(list(tmp_path.glob(".icone-drafts/*.json"))) == 1


def test_without_a_page_the_command_says_what_to_do(monkeypatch, tmp_path):
    monkeypatch.setattr("icone.studio.app.PAGE", tmp_path)
    with pytest.raises(IconeError, match=r"Install Node\.js"):
        studio()


def test_a_wheel_is_built_without_npm_and_holds_the_page(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", os.devnull)
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        assert "icone/studio/page/index.html" in archive.namelist()


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (ROOT / "web/package-lock.json").read_text()
