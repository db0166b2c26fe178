"""From runs to a gallery, and onion-skin evolution, on a task with a first and a second choice."""

import base64
import gzip
import re
import shutil
from xml.etree import ElementTree

import pytest
from built_controllers import Relay, relay
from command_line import icone_command, icone_json
from PIL import Image

import icone
from icone.analysis.variants import Descriptor

QUIET = {"workers": 1, "progress": False}


def experiment():
    """The ear is too faint for the weights that a few generations reach, unless it is alone."""
    net = relay(eye=0.5, ear=0.5)
    return icone.Experiment(
        Relay(), net, population=12, generations=6, strategy="tournament", opening={}
    )


@pytest.fixture(scope="module")
def peeled(tmp_path_factory):
    return icone.onion(experiment(), tmp_path_factory.mktemp("onion"), skins=3, seeds=3, **QUIET)


def test_each_skin_excludes_what_dominated_the_one_before(peeled):
    plain, second, third = peeled.skins[:3]
    assert plain.classes[0].needs("sensor") == ["eye"]
    assert (second.excluded, second.classes[0].needs("sensor")) == (("sensor eye",), ["ear"])
    assert (third.excluded, third.classes) == (("sensor eye", "sensor ear"), [])
    assert peeled.novel
    assert all(variant.needs("sensor") == ["ear"] for variant in peeled.novel)


def test_a_skin_records_its_mask_and_its_runs_obey_it(peeled):
    runs = [icone.Run(profile.name) for profile in peeled.skins[1].profiles]
    assert icone.load(runs[0].path.parent / "mask.json") == peeled.skins[1].experiment.networks[0]
    assert not any(run.champion.find("*/eye->*") for run in runs)
    words = (peeled.path / "skins.txt").read_text(encoding="utf-8")
    assert "No synapse starts at a sensor of the kind eye." in words


def test_a_broken_off_onion_goes_on_to_the_same_end(peeled, tmp_path):
    icone.onion(experiment(), tmp_path, skins=1, seeds=3, **QUIET)
    files = {file: file.stat().st_mtime_ns for file in tmp_path.rglob("run.sqlite")}
    shutil.rmtree(max(files).parent)
    del files[max(files)]
    again = icone.onion(experiment(), tmp_path, skins=3, seeds=3, **QUIET)
    assert again.describe() == peeled.describe()
    assert [p[1:] for p in again.variants.profiles] == [p[1:] for p in peeled.variants.profiles]
    assert files == {file: file.stat().st_mtime_ns for file in files}


def test_finished_runs_can_be_the_outer_skin(peeled, tmp_path):
    runs = [profile.name for profile in peeled.skins[0].profiles]
    done = icone.onion(experiment(), tmp_path, skins=1, seeds=1, start=runs, **QUIET)
    assert [len(skin.profiles) for skin in done.skins] == [3, 1]
    assert len(list(tmp_path.rglob("run.sqlite"))) == 1


def test_the_gallery_holds_each_class_and_keeps_text_as_text(peeled, tmp_path):
    loud = {"<b>loud": Descriptor(lambda seen, trial: abs(seen.motors[:, trial]).max(), 2)}
    found = icone.variants(peeled.path, descriptors=loud, **QUIET)
    found.save(tmp_path / "all.html")
    page = (tmp_path / "all.html").read_text(encoding="utf-8")
    drawings = re.findall(r'data-drawing="([^"]+)"', page)
    assert len(drawings) == len(found.classes) >= 2
    assert ElementTree.fromstring(gzip.decompress(base64.b64decode(drawings[0]))).tag.endswith(
        "svg"
    )
    assert "&lt;b&gt;loud" in page
    assert "<b>loud" not in page
    assert found.failures[0].name in page


def test_the_commands(peeled, tmp_path):
    runs = [skin.profiles[0].name for skin in peeled.skins[:3]]
    found = icone_json("analyze", "variants", *runs, "--workers", 1, cwd=tmp_path)
    assert sorted(each["needs"]["sensors"] for each in found["classes"]) == ["ear", "eye"]
    assert [each["name"] for each in found["failures"]] == runs[2:]
    assert Image.open(tmp_path / found["picture"]).width > 1000
    again = icone_command("analyze", "variants", *runs, cwd=tmp_path)
    assert (again.returncode, "--force" in again.stderr) == (2, True)

    pruned = icone_json("analyze", "prune", runs[0], "--out", "small.json", cwd=tmp_path)
    assert len(icone.load(tmp_path / "small.json").synapses) == pruned["size"]["synapses"]


def test_a_folder_without_runs_is_named(tmp_path):
    with pytest.raises(icone.IconeError, match="holds no finished run"):
        icone.variants(tmp_path)
