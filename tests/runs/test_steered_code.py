import itertools
import json
import re
import shutil

import pytest
from small_experiments import QUIET, stored
from steered import FILE, steered

import icone
from icone.declared import UndefinedType
from icone.evolution.workers import Workers
from icone.pools.pool import PoolLost
from icone.runs import database, messages
from icone.runs.fitness_source import file_on_disk, fitness_source
from icone.runs.scoring import trials_of
from icone.workflow.judge import refresh_report

SCORE = "trials.fitness -= np.abs("
SHIFTED = FILE.replace(SCORE, "trials.fitness -= 100 + np.abs(")


@pytest.fixture
def run(tmp_path):
    (tmp_path / "follow.py").write_text(FILE)
    return icone.evolve(tmp_path / "follow.py", tmp_path / "run", settings={"gain": 0.6}, **QUIET)


def test_each_generation_keeps_its_own_code(run, tmp_path):
    file = file_on_disk(run)
    file.write_text(SHIFTED.replace("trials=2", "trials=4"), encoding="utf-8-sig", newline="\r\n")
    with pytest.warns(UserWarning, match="goes on with its own copy"):
        answer = steered(run, 2, code=file)
    assert answer.description == "new code for Follow, trials=4"
    assert (run.settings()["gain"], run.settings()["trials"]) == (0.6, 4)
    assert [row["champion_fitness"] < -400 for row in run.curves()] == [False] * 3 + [True] * 2
    assert (fitness_source(run, 2), "100 +" in fitness_source(run)) == (FILE, True)
    file.unlink()
    run = icone.Run(shutil.move(run.path, tmp_path / "moved"))
    steered(run, code=FILE.replace("gain: float = 0.5", "gain: float = 0.25"))
    assert (run.settings()["gain"], run.history[-1] > -400) == (0.25, True)
    for generation in 2, 3, 5:
        trials = trials_of(icone.Run(run.path), generation)
        assert (
            trials.fitness(run.network(generation, 1)) == run.individuals(generation)[1]["fitness"]
        )
    assert icone.replay(run, workers=1, progress=False).same


def test_bad_code_is_refused_and_changes_nothing(run, tmp_path):
    plain = icone.resume(icone.branch(run), generations=5, **QUIET)
    bad = {
        FILE.replace("def step(self, trials):", "def step(self, trials)"): "line 15: SyntaxError",
        FILE.replace("self.gain", "self.gian"): "line 16: AttributeError",
        FILE.replace("self.gain", "np.nan"): "finite fitness",
        FILE.replace('["in"]', '["in", "more"]'): "networks",
        FILE.split("net =")[0].replace('["in"]', '["in", "more"]'): "sensors or motors",
        FILE.replace('"out", 0.1', '"out", 0.2'): "changes the experiment's networks",
        "import missing_package": "missing_package",
        "raise SystemExit": "SystemExit",
        "x = 1": "subclass of a task",
        FILE: "has this code already",
    }
    sent = {icone.steer(run, code=code).id: reason for code, reason in bad.items()}
    icone.resume(run, generations=5, **QUIET)
    for answer in messages.answers(run.path):
        assert (answer.state, sent.pop(answer.id) in answer.reason) == ("refused", True), answer
    assert (sent, stored(run.path)) == ({}, stored(plain.path))


def test_code_that_fails_only_in_a_whole_generation_is_taken_back(run):
    plain = icone.resume(icone.branch(run), generations=5, **QUIET)
    sent = icone.steer(run, code=FILE.replace(SCORE, f"assert trials.rows < 12\n        {SCORE}"))
    icone.resume(run, generations=5, **QUIET)
    assert "generation 3 failed with it" in messages.answer(run.path, sent.id).reason
    assert stored(run.path) == stored(plain.path)


def test_a_built_in_objective_is_edited_from_its_source_and_viewing_runs_none_of_it(tmp_path):
    settings = {"population": 6, "steps": 40, "trials": 1, "validation_trials": 1}
    run = icone.evolve(
        "chain-enforced", tmp_path / "run", generations=2, settings=settings, **QUIET
    )
    source, mark = fitness_source(run), tmp_path / "executed"
    assert ("class PlateAfterPlate" in source, file_on_disk(run)) == (True, None)
    # Interpreted, to spare the compiling.
    source = source.replace("@kernel", "# @kernel") + f"\nopen({str(mark)!r}, 'w').close()\n"
    edited = source.replace("fitness[row] = ", "fitness[row] = 1000 + ")
    assert edited != source
    wrong = icone.steer(run, code=edited.replace("self.delta", "delta"))
    assert steered(run, code=edited, workers=2).state == "accepted"
    reason = messages.answer(run.path, wrong.id).reason
    assert re.fullmatch(r"new code, line \d+: NameError: .*'delta'.*", reason)
    assert run.history[1] < 900 < run.history[2]
    assert icone.replay(run, workers=1, progress=False).same
    mark.unlink()
    viewed = icone.Run(run.path)
    refresh_report(viewed)
    viewed.curves(), viewed.changes(), viewed.champion, fitness_source(viewed), icone.branch(viewed)
    assert viewed.experiment_at(1, run_code=False).task.steps == 40
    with pytest.raises(UndefinedType):
        viewed.experiment_at(run_code=False)
    assert not mark.exists()


def test_new_code_can_be_scheduled(run, tmp_path):
    bonus = SHIFTED.replace("100 +", "self.cost +").replace("gain: f", "cost: float\n    gain: f")
    steered(run, 2, code=bonus.split("net =")[0], set={"cost": 50})
    options = {"settings": {"gain": 0.6}, "schedule": run, **QUIET}
    again = icone.evolve(tmp_path / "follow.py", tmp_path / "again", **options)
    assert again.history[-1] < -200
    assert stored(again.path) == stored(run.path)
    assert icone.replay(again, workers=1, progress=False).same


def test_viewing_runs_no_scheduled_code_however_it_is_spelt(tmp_path):
    settings, mark = {"population": 6, "steps": 2}, tmp_path / "executed"
    run = icone.evolve("double-pole", tmp_path / "run", generations=1, settings=settings, **QUIET)
    hidden = {"code": f"open({str(mark)!r}, 'w').close()", "generation": 9}
    plain, data = {"schedule": [hidden | {"type": "Change"}]}, run.fact("experiment")
    logged = json.dumps({"type": "Change", "set": {"preset": "other"}})
    for fields in plain, {"schedule": [{"mapping": hidden}]}, {"presets": {"other": plain}}:
        with database.connect(run.folder) as db:
            database.insert(db, "changes", [(0, None, 0, "", logged)])
            database.note(db, "experiment", data | fields)
        with pytest.raises(UndefinedType):
            icone.Run(run.path).experiment_at(run_code=False)
    assert not mark.exists()


@pytest.mark.parametrize("calls", [0, 1], ids=["when it is tried", "in its generation"])
def test_a_change_outlives_the_loss_of_the_cluster(run, monkeypatch, calls):
    def start(*arguments, real=Workers.start):
        if next(counter) >= calls:
            raise PoolLost("lost the scheduler")
        return real(*arguments)

    sent, counter = icone.steer(run, set={"trials": 1}), itertools.count()
    with monkeypatch.context() as patch:
        patch.setattr(Workers, "start", start)
        with pytest.raises(PoolLost):
            icone.resume(run, generations=4, **QUIET)
    icone.resume(run, generations=4, **QUIET)
    assert (messages.answer(run.path, sent.id).state, run.settings()["trials"]) == ("accepted", 1)
