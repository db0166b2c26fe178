import tempfile
from pathlib import Path

import pytest
from worlds.external.simulators import Scripted


@pytest.fixture(scope="module")
def scripted():
    # A socket's path is short, which pytest's own folders are not.
    with tempfile.TemporaryDirectory() as folder:
        yield (server := Scripted(Path(folder)))
        server.close()
