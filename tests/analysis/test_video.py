import shutil

import pytest
from PIL import Image
from recordings import recording, red

from icone import IconeError
from icone.analysis.video import check_video_path, save_video

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs ffmpeg")


@pytest.mark.parametrize("name", ["film.gif", "new/film.WEBP"])
def test_a_film_plays_in_real_time(name, tmp_path):
    save_video(recording(), tmp_path / name)
    with Image.open(tmp_path / name) as film:
        film.seek(film.n_frames - 1)
        assert red(film).any()
        assert (film.n_frames, film.info["duration"]) == (26, 40)


@needs_ffmpeg
def test_ffmpeg_writes_mp4_or_says_why_not(tmp_path):
    save_video(recording(), tmp_path / "film.mp4")
    assert (tmp_path / "film.mp4").read_bytes()[4:8] == b"ftyp"
    (tmp_path / "folder.mp4").mkdir()
    with pytest.raises(IconeError, match=r"ffmpeg says [^\n]+$"):
        save_video(recording(), tmp_path / "folder.mp4")


def test_mistakes_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(IconeError, match="needs ffmpeg"):
        check_video_path("film.mp4")
    with pytest.raises(IconeError, match=r"'\.avi'; valid: .*\.webp"):
        save_video(recording(), tmp_path / "film.avi")
    with pytest.raises(IconeError, match="no robot"):
        save_video(recording([], []), tmp_path / "film.gif")
    (tmp_path / "folder.gif").mkdir()
    with pytest.raises(IconeError, match="cannot write"):
        save_video(recording(frames=1), tmp_path / "folder.gif")
