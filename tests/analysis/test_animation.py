import dataclasses
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image
from recordings import BALL, GREY, GROUND, RED, UNSEEN, recording, red

from icone import IconeError
from icone.analysis.animation import animation_html
from icone.analysis.animation.painting import HEIGHT, WIDTH, pictures
from icone.analysis.animation.scene import scene
from icone.analysis.animation.solids import solid_of

KINDS = "box", "capsule", "cylinder", "ellipsoid", "sphere", "mesh"
ASSORTMENT = [(kind, (0.1, 0.2, 0.3), (0.5 * i, i % 2, 0.4), RED) for i, kind in enumerate(KINDS)]


def picture(recorded, frame=0):
    return next(pictures(scene(recorded, 0, 25, 1000), [frame]))


@pytest.mark.parametrize("kind", ["box", "cylinder", "ellipsoid"])
def test_faces_look_outwards(kind):
    solid = solid_of(kind, np.array([1.0, 2.0, 3.0]), np.ones(4))
    for a, b, c in solid.vertices[[face[:3] for face in solid.faces]]:
        assert np.cross(b - a, c - a) @ a > 0


def test_a_flat_robot_is_seen_from_the_side_and_another_from_above():
    assert scene(recording(), 0, 25, 1000).view[1] == pytest.approx([0, 0, 1])
    for spatial in (
        recording(ASSORTMENT),
        recording(velocity=(0, 1, 0)),
        recording(velocity=(1, 0.05, 0)),
    ):
        assert scene(spatial, 0, 25, 1000).view[2, 2] > 0.3


@pytest.mark.parametrize("velocity", [(30, 0, 0), (-3, 0, 5), (20, 20, 0)])
def test_the_camera_keeps_the_whole_robot_in_view(velocity):
    areas = [red(picture(recording(velocity=velocity), frame)).sum() for frame in (0, 12, 25)]
    assert min(areas) > 0.98 * max(areas) > 1000


def test_the_ground_covers_what_is_below_it_and_unseen_geoms_are_not_drawn():
    plain = picture(recording([(*BALL[:3], GREY)]))
    buried = "box", (0.1, 1, 0.1), (0.3, 0, -0.11), RED
    unseen = "box", (0.1, 1, 0.1), (0.3, 0, 0.1), UNSEEN
    assert picture(recording([(*BALL[:3], GREY), unseen], [GROUND, buried, unseen])) == plain
    assert red(picture(recording([(*BALL[:3], GREY)], [GROUND, (*unseen[:3], RED)]))).any()


def test_marks_stand_at_their_distances():
    labels = scene(recording(velocity=(10, 0, 0)), 0, 25, 1000).labels
    assert {(label.x, label.text) for label in labels} >= {(0, "0 m"), (10, "10 m")}


def test_a_trial_ends_where_it_stopped_or_blew_up():
    stopped = dataclasses.replace(recording(), steps=np.array([41]))
    assert scene(stopped, 0, 25, 1000).time[-1] == pytest.approx(0.4)
    stopped.geom_positions[21:] = np.nan
    assert scene(stopped, 0, 25, 1000).time[-1] == pytest.approx(0.2)
    assert "NaN" not in animation_html(stopped)
    assert "NaN" not in animation_html(recording(frames=1))
    with pytest.raises(IconeError, match="unknown trial 1; valid: 0 to 0"):
        animation_html(stopped, 1)


def test_a_long_trial_of_a_large_restless_robot_stays_small():
    recorded = recording(ASSORTMENT * 4, frames=6000, spin=9)
    recorded.geom_positions[:, :, 1:] += np.random.default_rng(0).normal(0, 0.05, (6000, 1, 24, 3))
    assert len(animation_html(recorded)) < 500_000


def test_without_a_robot_the_signals_are_plotted():
    markup = animation_html(recording([], [], frames=6000))
    assert ">&lt;eye&gt;<" in markup
    assert ">$arm$<" in markup
    assert len(markup) < 50_000


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_shows_what_the_video_does(tmp_path):
    recorded = recording(ASSORTMENT, spin=2)
    size = f"margin:0}}canvas{{width:{WIDTH}px!important;height:{HEIGHT}px"
    player = animation_html(recorded).replace('value="0"', 'value="0.8"')
    (tmp_path / "page.html").write_text(f"<style>body{{{size}}}</style>{player}", encoding="utf-8")
    options = (
        "--headless --no-sandbox --disable-gpu --disable-background-networking --screenshot "
        "--force-prefers-reduced-motion --virtual-time-budget=5000 --user-data-dir=profile"
    )
    command = ["chromium", *options.split(), (tmp_path / "page.html").as_uri()]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    page = red(Image.open(tmp_path / "screenshot.png"))[:HEIGHT, :WIDTH]
    video = red(picture(recorded, 20))
    assert (page & video).sum() > 0.9 * (page | video).sum()
