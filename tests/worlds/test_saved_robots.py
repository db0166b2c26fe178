"""Robot files as editors save them."""

from pathlib import Path

import pytest
from worlds.small_worlds import HOPPER

from icone import IconeError, Robot

DOG = (Path(__file__).parents[2] / "examples" / "dog.urdf").read_text(encoding="utf-8")


def test_a_urdf_may_have_blank_lines_before_its_declaration(tmp_path):
    assert DOG.startswith("<?xml")
    (tmp_path / "dog.urdf").write_text(f"\n\n{DOG}", encoding="utf-8")
    clean = Robot(DOG, pose={}).fitted()
    for source in tmp_path / "dog.urdf", f"\n  {DOG}":
        assert Robot(source, pose={}).fitted().repairs == clean.repairs


@pytest.mark.parametrize("encoding", ["latin-1", "utf-16"])
@pytest.mark.parametrize("name", ["leg", "imu"])
def test_mjcf_in_another_encoding_is_refused(tmp_path, encoding, name):
    (tmp_path / "hopper.xml").write_text(HOPPER.replace(f'"{name}"', '"Füße"'), encoding=encoding)
    with pytest.raises(IconeError, match="reads only UTF-8"):
        Robot(tmp_path / "hopper.xml").sensor_neurons()
