import gc
import json
import os
import shutil
import sys

import pytest
from command_line import icone_json
from plugins.tiny_distribution import install
from small_experiments import QUIET, stored

import icone
from icone import declared, plugins
from icone.cli import change_words
from icone.declared import from_data, to_data
from icone.errors import IconeError
from icone.network.models import Transfer
from icone.studio.forms import chosen_class, forms
from icone.studio.sources import read_experiment, read_source
from icone.studio.workspace import Workspace
from icone.workflow.judge import refresh_report
from icone.zoo.catalogue import experiments

MISSING = "comes from the package icone-gaits, which is not installed"


def forget_plugins():
    """As a new process would have."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "gaits"]:
        del sys.modules[name]
    for name, cls in list(declared._CLASSES.items()):
        if cls.__module__.startswith("gaits") or name == "user:Longer":
            del declared._CLASSES[name]
    plugins.installed.cache_clear()
    plugins._loaded.cache_clear()


@pytest.fixture(scope="module", autouse=True)
def no_classes_left():
    yield
    gc.collect()


@pytest.fixture
def site(tmp_path, monkeypatch):
    folder = install(tmp_path / "site")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    forget_plugins()
    yield folder
    forget_plugins()


def uninstall(site):
    shutil.rmtree(site)
    forget_plugins()


def test_nothing_is_imported_until_a_class_is_named(site):
    assert experiments()["copying"] == "Copy a signal. (icone-gaits)"
    icone.load_experiment("double-pole")
    assert "gaits" not in sys.modules
    task = from_data({"type": "icone-gaits:Copy", "gain": 2})
    assert (task.gain, to_data(task)["type"]) == (2, "icone-gaits:Copy")
    assert "gaits.rules" not in sys.modules


def test_steer_adds_an_installed_constraint(site):
    owner, rule = change_words.constraint("leg:Excitatory")
    assert (owner, rule.type_name()) == ("leg", "icone-gaits:Excitatory")


def test_a_name_that_is_taken_needs_its_package(site):
    assert type(icone.load_experiment("double-pole").task).__name__ == "DoublePole"
    assert "icone-gaits:double-pole" in experiments()
    for name in "icone-gaits:double-pole", "icone-gaits:copying":
        assert type(icone.load_experiment(name).task).__name__ == "Copy"


def test_list_shows_what_works_and_why_the_rest_does_not(site):
    listed = icone_json("list")
    assert {"copying", "chain-neighbours"} <= set(listed["experiments"])
    assert "there is no file gaits/experiments/absent.py" in listed["descriptions"]["absent"]
    errors = {each["name"]: each["error"] for each in listed["plugins"]}
    working = [name for name, error in errors.items() if not error]
    assert working == ["Excitatory", "Shrink", "Softsign", "Picky", "Copy"]
    assert listed["plugins"][0]["description"] == "No synapse inhibits."
    for name, reason in {
        "Halfway": "ModuleNotFoundError: No module named 'not_there'",
        "Elsewhere": "its entry point should be gaits.unlisted:Elsewhere",
        "Number": "it is not a subclass",
        "Unsavable": "cannot save a field that holds a set",
        "Quitter": "SystemExit: no licence",
    }.items():
        assert errors[name].startswith(f"the plug-in {name} of the package icone-gaits is broken")
        assert reason in errors[name]


def test_workers_find_the_classes_and_a_run_resumes(site, tmp_path):
    settings = {
        "strategy": "picky",
        "pickiness": 2,
        "shrink.factor": 0.5,
        "gain": 1,
        "longer": True,
    }
    two, one = tmp_path / "two", tmp_path / "one"
    icone.evolve("copying", two, generations=3, settings=settings, **QUIET | {"workers": 2})
    icone.evolve("copying", one, generations=2, settings=settings, **QUIET)
    assert [file.name for file in (one / "source").iterdir()] == ["copying.py"]
    assert icone.Run(one).fact("versions")["icone-gaits"] == "1.0"
    forget_plugins()
    run = icone.resume(one, generations=3, **QUIET)
    assert stored(one) == stored(two)
    assert (run.settings()["pickiness"], run.settings()["shrink.factor"]) == (2, 0.5)
    assert all(0 <= synapse.weight <= 2 for synapse in run.champion.synapses.values())


def test_the_studio_offers_the_classes_that_work(site):
    with pytest.warns(UserWarning, match="is broken") as warned:
        offered = {form["type"]: form for form in forms(icone.Constraint)}
    assert len(warned) == 5
    assert [name for name in offered if name.startswith("icone-gaits")] == [
        "icone-gaits:Excitatory"
    ]
    assert offered["icone-gaits:Excitatory"]["fields"][0]["name"] == "strongest"
    assert "Clone" in offered
    assert chosen_class(Transfer, "icone-gaits:Softsign").__name__ == "Softsign"


def test_what_needs_a_missing_package_names_it_and_still_opens(site, tmp_path):
    run = icone.evolve("copying", tmp_path / "run", generations=1, **QUIET)
    saved = (run.path / "champion.json").read_text()
    assert '"icone-gaits:Excitatory"' in saved
    own = icone.evolve("copying", tmp_path / "own", generations=1, settings={"longer": 1}, **QUIET)
    uninstall(site)
    with pytest.raises(IconeError, match=MISSING):
        icone.resume(own)
    net = icone.load(run.path / "champion.json")
    icone.save(net, tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == json.loads(saved)
    with pytest.raises(IconeError, match=f"the class Excitatory {MISSING}"):
        icone.resolve(net)
    refresh_report(run)
    assert "Excitatory" in run.report.read_text()
    assert read_source(Workspace(tmp_path), "run").net.synapses
    for use in icone.resume, icone.score, lambda _: read_experiment(Workspace(tmp_path), "run"):
        with pytest.raises(IconeError, match=f"the class Copy {MISSING}"):
            use(run)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("icone-gaits:Halfway", "Halfway of the package icone-gaits is broken"),
        ("icone-gaits:Gone", "whose installed version does not offer it"),
        ("icone-gaits:copying", "whose installed version does not offer it"),
        ("gaits.rules:Excitatory", "not installed"),
        ("bystander:Anything", "not installed"),
        ("bystander.Anything", "is not defined"),
    ],
)
def test_a_file_reaches_only_entry_points_that_work(site, name, message):
    (site / "bystander.py").touch()
    for _ in range(2):
        with pytest.raises(IconeError, match=message):
            from_data({"type": name})
    assert not {"bystander", "gaits.rules"} & sys.modules.keys()


def test_a_file_from_before_the_entry_points_still_finds_its_class(site):
    from gaits.tasks import Copy

    assert from_data({"type": "user:Copy"}) == Copy()


def test_a_broken_experiment_blames_its_package(site):
    with pytest.raises(IconeError, match="crashing of the package icone-gaits is broken: Module"):
        icone.load_experiment("crashing")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[icone.worlds]\nnonsense\n", "cannot be read"),
        ("[icone.world]\na = b:C\n", "icone.worlds"),
    ],
)
def test_faulty_metadata_spoils_only_its_own_package(site, text, message):
    install(
        site, {"bad-1.dist-info/METADATA": "Name: bad\n", "bad-1.dist-info/entry_points.txt": text}
    )
    with pytest.warns(UserWarning, match=f"the package bad.*{message}"):
        assert "copying" in experiments()
