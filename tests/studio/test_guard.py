"""Who is answered, which files are touched, and what is executed."""

import json
import sqlite3
from contextlib import closing

import httpx
import pytest
from small_experiments import QUIET, echo
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import icone
from icone.studio.server import Server


def test_only_the_own_page_with_the_token_is_answered(server):
    def status(path, **headers):
        return httpx.get(server.origin + path, headers=headers, trust_env=False).status_code

    route = f"/{server.token}/api/documents"
    assert server.origin.startswith("http://127.0.0.1:")
    assert status(route) == status(route, origin=server.origin) == 200
    assert status(route, host="localhost:9000", origin="http://localhost:9000") == 200
    for path in "/", "/api/documents", "/index.html", "/?token=0", "/é/", f"/{server.token}0/":
        assert status(path) == 403
    for host in "example.org", "localhost.example.org", "127.0.0.1@example.org":
        assert status(route, host=host) == 403
    for origin in "http://example.org", "http://127.0.0.1:1", "null":
        assert status(route, origin=origin) == 403
    with pytest.raises(InvalidStatus, match="403"):
        connect(server.origin.replace("http", "ws") + "/api/watch", proxy=None)
    page = httpx.get(server.url, follow_redirects=True, trust_env=False)
    assert page.headers["content-security-policy"].startswith("default-src 'self';")


def test_each_server_has_its_own_token(server, tmp_path):
    with Server(tmp_path).in_background() as other:
        assert other.token != server.token


@pytest.mark.filterwarnings("ignore:unsaved work")
def test_nothing_outside_the_folder_is_read_or_written(api, server, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    icone.save(icone.Network(), outside / "private.json")
    (tmp_path / "linked").symlink_to(outside)
    (tmp_path / ".icone-drafts").symlink_to(outside)
    (tmp_path / "link.json").symlink_to(outside / "private.json")
    (tmp_path / "run").mkdir()
    (tmp_path / "run/run.sqlite").symlink_to(outside / "private.json")
    before = (outside / "private.json").read_bytes()
    names = ["link.json", "linked/private.json", f"../{outside.name}/private.json"]
    names.append(str(outside / "private.json"))

    assert {entry["key"] for entry in api.get("documents").json()["files"]} <= {"run"}
    for name in *names, "run", "linked/x.py", "bare:linked/x.py":
        assert "lies outside" in api.open(name, consent=True)["message"]
    assert "no usable file name" in api.open("a\0b")["message"]
    api.open("new:1")
    api.post("elements/neuron", json={"at": [0, 0]}).raise_for_status()
    for name in *names, "linked/new.json":
        answer = api.post("documents/save", json={"key": name, "consent": True})
        assert "lies outside" in answer.json()["message"]
    server.desk.drafts.flush()
    assert [file.read_bytes() for file in outside.iterdir()] == [before]


def test_code_runs_only_with_consent(api, tmp_path):
    code = f"import icone\nopen({str(tmp_path / 'ran')!r}, 'w').close()\n"
    (tmp_path / "mine.py").write_text(code)
    icone.evolve(echo(), tmp_path / "run", generations=1, **QUIET)
    (tmp_path / "run/source").mkdir(exist_ok=True)
    (tmp_path / "run/source/mine.py").write_text(code)
    for classes in [], ["user:Mine"]:
        source = json.dumps({"files": ["mine.py"], "modules": [], "classes": classes})
        with closing(sqlite3.connect(tmp_path / "run/run.sqlite")) as db, db:
            db.execute("REPLACE INTO run VALUES ('source', ?)", [source])
        assert api.open("run")["document"]["kind"] == "run"
    assert len(api.get("documents").json()["files"]) == 2
    for key in "mine.py", "bare:mine.py", "bare:run":
        assert api.open(key)["consent"]
    assert not (tmp_path / "ran").exists()
    assert "must define experiment" in api.open("mine.py", consent=True)["message"]
    assert (tmp_path / "ran").exists()
