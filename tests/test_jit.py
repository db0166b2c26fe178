import os
import subprocess
import sys
from pathlib import Path

import pytest

MAIN = """
from icone.jit import kernel
import parts

@kernel
def total(pair):
    return parts.scale(pair.first)

print(total(parts.Pair(1.0, 2.0)), sum(total.dispatcher.stats.cache_hits.values()))
"""
PARTS = """
from icone.jit import kernel
from settings import FACTOR, Pair

@kernel(forceinline=True)
def scale(x):
    return FACTOR * x + {offset}
"""
SETTINGS = """
from collections import namedtuple
FACTOR = {factor}
Pair = namedtuple("Pair", "{fields}")
"""


def write(folder: Path, offset: int = 0, factor: int = 10, fields: str = "first second") -> None:
    (folder / "main.py").write_text(MAIN)
    (folder / "parts.py").write_text(PARTS.format(offset=offset))
    (folder / "settings.py").write_text(SETTINGS.format(factor=factor, fields=fields))


def start(folder: Path, cache: str = "cache") -> subprocess.Popen:
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / cache)}
    command = [sys.executable, "-B", "main.py"]
    return subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE)


def result_and_hits(process: subprocess.Popen) -> tuple[float, ...]:
    return tuple(map(float, process.communicate()[0].split()))


@pytest.mark.parametrize(
    ("edit", "result"), [({"offset": 1}, 11), ({"factor": 30}, 30), ({"fields": "a first"}, 20)]
)
def test_an_edit_in_another_file_is_noticed(tmp_path, edit, result):
    write(tmp_path)
    assert result_and_hits(start(tmp_path)) == (10, 0)
    write(tmp_path, **edit)
    assert result_and_hits(start(tmp_path)) == (result, 0)


def test_processes_that_compile_at_once_leave_a_usable_cache(tmp_path):
    write(tmp_path)
    workers = [start(tmp_path), start(tmp_path)]
    assert [result_and_hits(worker)[0] for worker in workers] == [10, 10]
    assert result_and_hits(start(tmp_path)) == (10, 1)


def test_a_damaged_cache_is_replaced(tmp_path):
    write(tmp_path)
    result_and_hits(start(tmp_path))
    for file in (tmp_path / "cache").rglob("*.nbc"):
        file.write_bytes(file.read_bytes()[:100])
    assert result_and_hits(start(tmp_path)) == (10, 0)


def test_kernels_run_where_no_cache_can_be_written(tmp_path):
    write(tmp_path)
    assert result_and_hits(start(tmp_path, cache="main.py/cache")) == (10, 0)


def test_numba_is_not_loaded_until_something_is_stepped():
    script = (
        "import sys, icone.jit, icone.control, icone.network.genome as g; icone.jit.kernel(abs); "
        "icone.control.compile_network(g.Genome()); sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
