"""What the server tells of runs, and what it refuses."""

import json
import shutil
from pathlib import Path

import pytest
from small_experiments import QUIET, echo, ring
from websockets import ConnectionClosed
from websockets.sync.client import connect

import icone
from icone.analysis.variants.gallery import render_gallery
from icone.constraints import BiasRange, Clone, WeightRange
from icone.runs import messages
from icone.runs.contents import MAILBOX
from icone.studio.runs.mask import mask_edits

OWN = """
from pathlib import Path
import icone

Path({witness!r}).touch()

class Half(icone.SignalTask):
    sensors, motors = ["x"], ["y"]
    goal: float = 0.5

    def step(self, trials):
        trials.fitness[:] = -abs(trials.motor("y") - self.goal)

experiment = icone.Experiment(Half(steps=2), icone.Network.for_task(Half()), population=4)
"""


@pytest.fixture
def ask(api):
    def ask(path, body=None, run="run", **query):
        method = "GET" if body is None else "POST"
        return api.request(method, path, json=body, params={"run": run, **query}).json()

    return ask


@pytest.fixture
def run(tmp_path):
    return icone.evolve(echo(), tmp_path / "run", generations=6, **QUIET)


def test_the_socket_answers_as_the_route_does_and_ends_at_a_fault(server, ask, run):
    address = f"ws{server.origin.removeprefix('http')}/{server.token}/api/runs/progress"
    with connect(address, proxy=None) as socket:
        socket.send('{"run": "run"}')
        assert json.loads(socket.recv()) == ask("runs/progress")
        socket.send('{"run": ".."}')
        with pytest.raises(ConnectionClosed):
            socket.recv()


def test_a_refusal_shows_though_the_next_change_was_accepted(ask, run):
    icone.steer(run, set={"population": -3})
    icone.steer(run, set={"generations": 7})
    icone.resume(run, **QUIET)
    assert [each["description"] for each in ask("runs/progress")["messages"]] == ["population=-3"]


def test_progress_sends_only_what_is_new(ask, run):
    news = ask("runs/progress")
    assert (news["state"], news["story"]["figures"]["best"]) == ("finished", run.history)
    known = {"stamp": news["stamp"], "since": 6, "identity": news["story"]["identity"]}
    assert ask("runs/progress", **known)["story"] is None
    icone.resume(run, generations=8, settings={"scale": 2}, **QUIET)
    story = ask("runs/progress", **known)["story"]
    assert (story["first"], story["figures"]["best"]) == (5, run.history[5:])
    assert story["breaks"] == [6]
    assert ask("runs/progress", **known | {"identity": "another"})["story"]["first"] == 0


def test_a_generation_is_sorted_and_paged(ask, run):
    rows = ask("runs/generation", generation=3, sort="synapses", offset=4)["rows"]
    sizes = sorted((row["synapses"] for row in run.individuals(3)), reverse=True)
    assert [row["synapses"] for row in rows] == sizes[4:]
    rows = ask("runs/generation", generation=3, sort="offspring")["rows"]
    assert sum(row["offspring"] for row in rows) >= 16
    assert "no generation 6" in ask("runs/generation", generation=6)["message"]


def test_an_individual_s_difference_leaves_out_the_mask_s_copies(ask, run):
    found = [ask("runs/individual", generation=5, number=n) for n in range(16)]
    assert {tuple(row["generation"] for row in each["ancestors"]) for each in found} == {
        (4, 3, 2, 1, 0)
    }
    assert [origin["module"] for origin in found[0]["origins"]] == ["cell0"]
    differences = [each["differences"][0] for each in found]
    assert any(each["count"] for each in differences)
    assert all(each["copies"] == 2 * each["count"] for each in differences)


@pytest.mark.parametrize("generation", [0, 2])
def test_a_replay_gives_the_fitness_that_was_stored(api, ask, tmp_path, generation):
    settings = {"stall_steps": 3, "trials": 2, "opening": {"steps": 9}}
    run = icone.evolve(echo(**settings), tmp_path / "run", generations=3, **QUIET)
    ask("runs/trials", {"generation": generation, "number": 7, "consent": True})
    api.open(f"individual:{generation}:7:run")
    frames = [
        api.post("watch/frame", json={"restart": which, "steps": 99}).json()
        for which in ("first", "next", "next")
    ]
    assert [frame["trial"] for frame in frames] == [1, 2, 1]
    assert frames[0]["number"] < 9  # It has stalled.
    stored = run.individuals(generation)[7]["fitness"]
    assert frames[0]["fitness"] / 2 + frames[1]["fitness"] / 2 == stored
    assert frames[0]["scoring"] == {"trials": 2, "fitness": stored, "untouched": True}


def test_viewing_a_run_executes_none_of_its_code(api, ask, tmp_path):
    witness = tmp_path / "witness"
    (tmp_path / "own.py").write_text(OWN.format(witness=str(witness)))
    icone.evolve(tmp_path / "own.py", tmp_path / "run", generations=2, **QUIET)
    witness.unlink()
    who = {"generation": 1, "number": 0}
    for path in "progress", "generation", "individual", "mask", "schedule":
        assert "message" not in ask(f"runs/{path}", **who)
    assert {row["name"]: row["value"] for row in ask("runs/settings")}["goal"] == 0.5
    assert ask("runs/code") == {"text": (tmp_path / "own.py").read_text(), "file": "own.py"}
    assert api.open("individual:1:0:run")["document"]["task"] is None
    assert "resume" in ask("runs/steer", {"edits": [{"kind": "file", "name": "own.py"}]})["news"]
    assert ask("runs/branch", {"after": 0}) == {"key": "run.1"}
    assert ask("runs/trials", who)["consent"]
    assert ask("runs/command", {"action": "resume", "further": 1})["consent"]
    assert ask("runs/start", {"experiment": "own.py"})["consent"]
    assert not witness.exists()
    ask("runs/trials", who | {"consent": True})
    assert witness.exists()
    assert api.open("individual:1:0:run")["document"]["task"] == "Half"


def test_code_that_waits_in_a_built_in_run_needs_consent(ask, tmp_path):
    settings = {"steps": 5, "population": 6, "target": None}
    icone.evolve("double-pole", tmp_path / "run", generations=1, settings=settings, **QUIET)
    messages.send(tmp_path / "run", icone.Change(code="print()"))
    assert ask("runs/command", {"action": "resume", "further": 1})["consent"]


def test_an_edit_of_the_mask_is_sent_once(server, ask, run):
    document = server.desk.open(key := "individual:5:0:run")
    for name in "cell0/act", "cell0/sense":
        with document.editing("Protect") as net:
            net.protect(name)
        ask("runs/steer", {"edits": [{"kind": "mask", "document": key}]})
    sent = [each["description"] for each in ask("runs/progress")["messages"]]
    assert (
        ["sense" in each for each in sent] == ["act" not in each for each in sent] == [False, True]
    )
    assert "cell0/act" in [each["name"] for each in ask("runs/mask")["protections"]]


def test_nothing_outside_the_folder_is_touched(ask, run, tmp_path, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "report.html").write_text("private")
    refusals = [
        ask("runs/progress", run=str(outside)),
        ask("runs/branch", {"after": 1, "name": str(outside / "twig")}),
        ask("runs/start", {"experiment": "built-in:double-pole", "folder": str(outside / "new")}),
        ask("runs/steer", {"edits": [{"kind": "file", "name": str(outside / "report.html")}]}),
        ask("shelf/page", file=str(outside / "report.html")),
        ask("shelf/study", study=str(outside)),
    ]
    (run.path / MAILBOX).symlink_to(outside)
    refusals.append(ask("runs/steer", {"edits": [{"kind": "set", "key": "trials", "value": 1}]}))
    assert all("lies outside" in each["message"] for each in refusals)
    assert [path.name for path in outside.iterdir()] == ["report.html"]


def test_the_shelf_has_trees_studies_and_unreadable_runs(ask, run, tmp_path):
    icone.branch(run, 2, tmp_path / "twig")
    icone.study(
        {"echo": echo(generations=1)}, tmp_path / "study", seeds=2, workers=1, progress=False
    )
    (tmp_path / "torn").mkdir()
    (tmp_path / "torn/run.sqlite").write_text("no database")
    shelf = ask("shelf")
    assert [(each["key"], each["state"], each["parent"]) for each in shelf["runs"]] == [
        ("run", "finished", None),
        ("torn", "unreadable", None),
        ("twig", "stopped", "run"),
    ]
    (arm,) = ask("shelf/study", study=shelf["studies"][0])["arms"]
    assert [each["key"] for each in arm["runs"]] == ["study/echo/seed-1", "study/echo/seed-2"]
    assert ask("runs/branch", {"after": 0}, run="study/echo/seed-2") == {"key": "runs/seed-2.1"}
    (tmp_path / "all.html").write_text(render_gallery([], [], [], {}))
    shelf = ask("shelf", visited=["study/echo/seed-2"])
    assert shelf["galleries"] == ["all.html"]
    assert "study/echo/seed-2" in [each["parent"] for each in shelf["runs"]]


def test_curves_say_whether_their_scores_compare(ask, run, tmp_path):
    for name, settings in ("same", {"population": 8}), ("other", {"scale": 2}):
        twig = icone.branch(run, 2, tmp_path / name)
        icone.resume(twig, generations=4, settings=settings, **QUIET)
    first, same, other = ask("runs/curves", runs=["run", "same", "other"], figure="best")
    assert first["values"] == run.history
    assert first["terms"] == same["terms"] != other["terms"]


def test_a_run_of_format_1_is_shown_and_left_as_it_is(ask, tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "fixtures/version1/front", tmp_path / "run")
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    assert ask("runs/progress")["story"]["figures"]["high"][0] is not None
    for path in "generation", "individual", "mask", "settings", "code", "schedule":
        assert "message" not in ask(f"runs/{path}", generation=1, number=1)
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before


def test_a_mask_that_is_edited_in_one_network_reaches_another(run):
    old, other = ring(), run.champion
    for net in old, other:
        net.constrain("cell0", WeightRange(min=-20, max=20))
    new = old.copy()
    new.remove(["Clone on cell2", "RingSymmetry*"])
    new.constrain("cell2", Clone("cell1"))
    new.constrain("*/act", BiasRange(min=0, max=1))
    new.edit(*new.find("WeightRange*", "constraint"), constraint=WeightRange(min=-1, max=1))
    new.protect("cell0/sense")
    new.forbid("cell0", "cell2")
    changed = icone.Change(**mask_edits(old, new)).edited(other)
    kinds = [type(each.constraint) for each in changed.constraints.values()]
    assert kinds == [Clone, WeightRange, Clone, BiasRange]
    assert changed.tags["pathways"] == new.tags["pathways"]
    assert changed.neuron("cell0/sense").tags["protected"]
    (limit,) = changed.find("WeightRange*", "constraint")
    assert changed.constraints[limit].constraint.max == 1
    with pytest.raises(icone.IconeError, match="no constraint, tag or pathway"):
        mask_edits(old, old)
