"""Files that would take all time or memory are refused within 1 GB. benchmarks/ times that."""

import json
import os
import subprocess
import sys

import pytest
from command_line import ICONE
from formats.bad_files import at_least, masked, write_bad_files

import icone
from icone.constraints import NeuronCount

resource = pytest.importorskip("resource")

REFUSE_EACH = """
import json, sys, warnings, icone
warnings.simplefilter("ignore")
for path in sys.argv[1:]:
    try:
        icone.resolve(icone.load(path))
    except icone.IconeError as error:
        print(json.dumps([path, str(error)]))
"""


def capped(*command):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    # The cap is on addresses, of which OpenBLAS reserves many for each core.
    options = {"env": {**os.environ, "OPENBLAS_NUM_THREADS": "1"}, "timeout": 240}
    return subprocess.run(command, preexec_fn=cap, capture_output=True, text=True, **options)


def test_each_is_refused_in_one_line(tmp_path):
    expected = write_bad_files(tmp_path)
    done = capped(sys.executable, "-c", REFUSE_EACH, *expected)
    checked = capped(*ICONE, "check", tmp_path / "doubling.json")
    for path in expected:
        path.unlink()
    assert done.returncode == 0, done.stderr
    messages = dict(map(json.loads, done.stdout.splitlines()))
    for path, part in expected.items():
        assert part in messages[str(path)]
        assert "\n" not in messages[str(path)]
    assert (checked.returncode, checked.stderr.count("\n")) == (2, 1)
    assert expected[tmp_path / "doubling.json"] in checked.stderr


def test_only_the_mask_in_a_file_is_limited_to_adding_little(tmp_path):
    (tmp_path / "small.json").write_text(masked(at_least(50)))
    icone.resolve(net := icone.load(tmp_path / "small.json"))
    assert len(net.neurons) == 50
    net = icone.load(tmp_path / "small.json")
    net.constrain(net.everything(), NeuronCount(min=11_000))
    assert len(net.neurons) >= 11_000


def test_a_device_is_not_read(tmp_path):
    (tmp_path / "net.json").symlink_to("/dev/null")
    with pytest.raises(icone.IconeError, match="no regular file"):
        icone.load(tmp_path / "net.json")
