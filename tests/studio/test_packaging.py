"""The command, and what goes into a wheel and an sdist."""

import os
import re
import shutil
import signal
import subprocess
import tarfile
import zipfile
from pathlib import Path

import httpx
import pytest
from command_line import ICONE
from hatchling.builders.sdist import SdistBuilder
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


def test_a_wheel_from_the_sdist_holds_the_package_and_needs_no_npm(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", os.devnull)
    [sdist] = SdistBuilder(str(ROOT)).build(directory=str(tmp_path))
    with tarfile.open(sdist) as archive:
        top = {Path(name).parts[1] for name in archive.getnames()}
    shutil.unpack_archive(sdist, tmp_path)
    files = {".gitignore", "CHANGELOG.md", "PKG-INFO", "README.md", "pyproject.toml"}
    assert top == {"src", "web", *files}

    monkeypatch.setattr(shutil, "which", lambda name: pytest.fail(f"the build asks for {name}"))
    builder = WheelBuilder(sdist.removesuffix(".tar.gz"))
    [wheel] = builder.build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        packed = {name for name in archive.namelist() if ".dist-info/" not in name}
    sources = [path for path in (ROOT / "src").rglob("*.*") if "__pycache__" not in path.parts]
    assert packed == {path.relative_to(ROOT / "src").as_posix() for path in sources}
    assert "icone/studio/page/index.html" in packed


def test_the_lock_file_names_no_registry():
    assert '"resolved"' not in (ROOT / "web/package-lock.json").read_text()
