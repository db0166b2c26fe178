import subprocess
import sys

import numpy as np
import pytest
from command_line import icone_command, icone_json

import icone
from icone.declared import declared_class

SMALL = ["--set", "population=8", "--set", "steps=40", "--set", "score_steps=30", "--workers", 1]


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    return folder, icone_json("run", "chain-enforced", "--generations", 3, "--out", folder, *SMALL)


def test_run_and_show_give_the_same_summary(run):
    folder, summary = run
    assert (summary["generations"], summary["evaluations"]) == (3, 24)
    assert summary["best_fitness"] == max(summary["history"])
    assert summary["steps"] >= 8 * 40 * 3
    assert icone_json("show", folder) == summary
    assert "<svg" in (folder / "report.html").read_text(encoding="utf-8")
    assert (folder / "source" / "chain_enforced.py").is_file()


def test_score_gives_a_value_for_each_trial_and_records_them(run, tmp_path):
    files = ["--record", tmp_path / "trials.npz", "--video", tmp_path / "first.gif"]
    score = icone_json("score", run[0], "--trials", 4, "--steps", 25, *files)
    assert {name: len(v) for name, v in score["metrics"].items()} == {"distance": 4, "zone": 4}
    assert score["fitness"] == pytest.approx(np.mean(score["trial_fitness"]))
    assert np.load(tmp_path / "trials.npz")["motors"].shape == (25, 4, 20)
    assert (tmp_path / "first.gif").read_bytes().startswith(b"GIF")


def test_an_exported_champion_is_the_run_s_and_can_be_checked(run, tmp_path):
    for name in "net.json", "net.svg":
        assert icone_command("export", run[0], tmp_path / name).returncode == 0
    champion = icone.load(tmp_path / "net.json")
    assert champion == icone.Run(run[0]).champion
    assert icone_json("check", tmp_path / "net.json")["synapses"] == len(champion.synapses)


def test_c_takes_the_rate_and_the_ranges_from_the_run(run, tmp_path):
    export = "export", run[0], tmp_path / "roll.c", "--numbers", "fixed", "--fade-in", 500
    assert icone_command(*export).returncode == 0
    assert "/* plate0/angle, -2.0944 to 0.785398 */" in (tmp_path / "roll.h").read_text()
    assert "net->steps, 50);" in (tmp_path / "roll.c").read_text()
    (tmp_path / "roll.c").unlink()
    assert "roll.h exists" in icone_command(*export).stderr


OWN_MODEL = """
import icone
from icone.network.models import Transfer, in_c

class Half(Transfer):
    @in_c("return activation / 2;")
    def output(self, activation):
        return activation / 2

class Push(icone.SignalTask):
    sensors, motors = ["in"], ["out"]

    def step(self, trials):
        trials.fitness += trials.motors[:, 0]

net = icone.Network.for_task(Push())
experiment = icone.Experiment(Push(rate=20), net, population=4)
"""


def test_c_from_a_run_with_code_of_its_own(tmp_path):
    (tmp_path / "own.py").write_text(OWN_MODEL)
    experiment = icone.load_experiment(tmp_path / "own.py")
    icone.evolve(experiment, tmp_path / "run", generations=1, workers=1)
    assert icone_command("export", "run", "a.c", "--fade-in", 1000, cwd=tmp_path).returncode == 0
    assert "net->steps, 20);" in (tmp_path / "a.c").read_text()

    net = experiment.networks[0].copy()
    net.set("out", transfer=declared_class("user:Half")())
    icone.save(net, tmp_path / "net.json")
    export = "export", "net.json", "b.c"
    assert "Half is not defined" in icone_command(*export, cwd=tmp_path).stderr
    assert icone_command(*export, "--experiment", "own.py", cwd=tmp_path).returncode == 0
    assert "return activation / 2;" in (tmp_path / "b.c").read_text()
    checked = icone_command("check", "net.json", "--experiment", "own.py", cwd=tmp_path)
    assert checked.returncode == 0
    (tmp_path / "kept.npz").write_text("mine")
    assert "exists" in icone_command("score", "run", "--record", "kept.npz", cwd=tmp_path).stderr


def test_a_new_experiment_is_like_the_built_in_one(tmp_path):
    listed = icone_json("list")
    assert {"chain-neighbours", "chain-enforced"} <= set(listed["experiments"])
    assert len(listed["modules"]) >= 12
    assert icone_command("new", tmp_path / "mine.py", "--like", "chain-neighbours").returncode == 0
    checked = icone_json("check", tmp_path / "mine.py")
    sizes = [checked[key] for key in ("ok", "neurons", "synapses", "modules", "free_weights")]
    assert sizes == [True, 110, 40, 10, 4]
    # Eleven neurons can feed each of the ten that are no sensor.
    assert (checked["max_free_weights"], checked["max_free_biases"]) == (11 * 10 + 4, 10)
    assert icone_json("check", tmp_path / "mine.py", "--settings")["settings"]["hurdles"] is False


def test_a_conflict_names_its_line_and_its_constraints(tmp_path):
    lines = ["import icone", "from icone.constraints import WeightRange", "net = icone.Network()"]
    lines += ["net.add_neuron('a')", "net.connect('a', 'a')"]
    lines += [f"net.constrain('a', WeightRange({n}, {n + 1}), name='range {n}')" for n in (0, 2)]
    (tmp_path / "bad.py").write_text("\n".join(lines))
    done = icone_command("check", "bad.py", "--json", cwd=tmp_path)
    assert done.returncode == 2
    assert '"ok": false' in done.stdout
    assert "bad.py, line 7: range 0 and range 2: no value of a->a" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run chain-enforce", "unknown experiment 'chain-enforce'; valid: chain-enforced"),
        ("run missing.py", "no experiment file missing.py"),
        ("run chain-enforced --set stepz=3", "unknown setting 'stepz'; valid: steps"),
        ("run chain-enforced --set steps", "KEY=VALUE"),
        ("run chain-enforced --workers 0", "workers cannot be 0"),
        ("run chain-enforced --seed x", "--seed cannot be 'x'"),
        ("run chain-enforced --sead 1", "Valid: --out, --seed"),
        ("evolve", "Valid: list, new, check"),
        ("show nowhere", "nowhere is no run"),
        ("check broken.json", "not valid JSON"),
        ("export chain-enforced net.png", "valid: "),
        ("export chain-enforced broken.json", "broken.json exists"),
        ("new taken.py", "exists"),
    ],
)
def test_a_mistake_is_one_line_with_status_two(tmp_path, arguments, message):
    for name in "broken.json", "taken.py":
        (tmp_path / name).write_text("{")
    done = icone_command(*arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
    assert {path.read_text() for path in tmp_path.iterdir()} == {"{"}


def test_help_imports_nothing_heavy():
    code = "import sys, icone.cli.main; print(*{name.split('.')[0] for name in sys.modules})"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pydantic", "numba", "mujoco", "rich"} & set(imported)
