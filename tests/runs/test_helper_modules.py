"""Each experiment and each run gets its own helper modules, also within one process."""

import importlib
import sys

import pytest
from small_experiments import QUIET

import icone

FILE = """
import icone
import bonus_helper

class Flat(icone.SignalTask):
    sensors = ["in"]
    motors = ["out"]
    steps: int = 1

    def step(self, trials):
        trials.fitness[:] = bonus_helper.BONUS

experiment = icone.Experiment(Flat(), icone.Network.for_task(Flat()), population=2, generations=1)
"""


@pytest.fixture(autouse=True)
def new_process(monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield
    sys.modules.pop("bonus_helper", None)


def project(folder, bonus):
    folder.mkdir(exist_ok=True)
    (folder / "bonus_helper.py").write_text(f"BONUS = {bonus}")
    (folder / "flat.py").write_text(FILE)
    return folder / "flat.py"


def copies(run):
    return sorted(file.name for file in (run.path / "source").iterdir())


@pytest.mark.filterwarnings("ignore:.*goes on with its own copy")
@pytest.mark.parametrize("use", [lambda run: icone.resume(run, **QUIET), icone.Run.experiment])
def test_a_new_run_takes_nothing_from_a_run_beside_it(tmp_path, use):
    old = icone.evolve(project(tmp_path, 1), tmp_path / "old", **QUIET)
    del sys.modules["bonus_helper"]
    use(old)
    new = icone.evolve(project(tmp_path, 2), tmp_path / "new", **QUIET)
    assert (new.history, copies(new)) == ([2], ["bonus_helper.py", "flat.py"])


def test_a_helper_of_the_same_name_or_an_edited_one_is_imported_anew(tmp_path):
    for name, bonus in ("a", 1), ("b", 2), ("b", 3):
        run = icone.evolve(project(tmp_path / name, bonus), tmp_path / f"run{bonus}", **QUIET)
        assert run.history == [bonus]
    files = [tmp_path / "a/flat.py", (tmp_path / "b/flat.py").rename(tmp_path / "b/other.py")]
    with pytest.raises(icone.IconeError, match="each have a module bonus_helper"):
        icone.study(files, tmp_path / "study", seeds=1, workers=1)


def test_a_resume_uses_the_run_s_copy_and_gives_the_user_s_module_back(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    file, own = project(tmp_path, 1), importlib.import_module("bonus_helper")
    run = icone.evolve(file, tmp_path / "run", **QUIET)
    project(tmp_path, 2)
    importlib.reload(own)
    with pytest.warns(UserWarning, match="goes on with its own copy"):
        assert icone.resume(run, generations=2, **QUIET).history == [1, 1]
    assert sys.modules["bonus_helper"] is own


def test_a_helper_from_another_folder_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    (file := tmp_path / "own/flat.py").parent.mkdir()
    shared = str(project(tmp_path / "shared", 1).parent)
    file.write_text(f"import sys; sys.path.insert(0, {shared!r}){FILE}")
    run = icone.evolve(file, tmp_path / "run", **QUIET)
    project(tmp_path / "shared", 2)
    with pytest.warns(UserWarning, match="bonus_helper.py has been edited"):
        assert icone.resume(run, generations=2, **QUIET).history == [1, 1]


def test_a_study_s_scheduled_code_gets_the_settings_of_its_own_run(tmp_path):
    code = FILE.replace("import bonus_helper", "K = icone.setting('k', 0)")
    code = code.replace("bonus_helper.BONUS", "K")
    schedule = f"experiment = experiment.but(schedule=[icone.Change(generation=0, code={code!r})])"
    (file := project(tmp_path, 0)).write_text(code + schedule)
    done = icone.study(file, tmp_path / "study", seeds=1, grid={"k": [1, 2]}, workers=1)
    assert [icone.Run(arm.folder / "seed-1").history for arm in done.arms] == [[1], [2]]
