"""A study's arms and runs, and sorting its champions into variants."""

import subprocess
import sys
import tempfile
from pathlib import Path
from typing import IO, Any

from icone.analysis.study import Study
from icone.analysis.study.results import ARM
from icone.analysis.study.tables import overview
from icone.runs.database import FILE_NAME
from icone.studio.runs.shelf import listed_run, naturally
from icone.studio.workspace import Workspace

GALLERY = "variants.html"
_sorting: dict[Path, tuple[subprocess.Popen[bytes], IO[bytes]]] = {}


def study_page(workspace: Workspace, key: str) -> dict[str, Any]:
    study = Study(folder := workspace.sealed(key))
    judged = {arm.folder: arm for arm in study.arms}
    arms = []
    for home in dict.fromkeys([*judged, *sorted(f.parent for f in folder.glob(f"*/{ARM}"))]):
        arm = judged.get(home)
        results = {f"seed-{run.seed}": run for run in arm.runs} if arm else {}
        runs = []
        for name in sorted((f.parent.name for f in home.glob(f"*/{FILE_NAME}")), key=naturally):
            run: dict[str, Any] = {"key": workspace.name(home / name), "fitness": None, "met": []}
            if result := results.get(name):
                met = [goal for goal, each in result.goals.items() if each.met]
                runs.append(run | {"state": "finished", "fitness": result.fitness, "met": met})
            else:
                runs.append(run | listed_run(workspace, run["key"]))
        arms.append({"label": arm.label if arm else home.name, "runs": runs})
    gallery = workspace.name(folder / GALLERY) if (folder / GALLERY).is_file() else None
    return {"overview": list(overview(study)), "arms": arms, "gallery": gallery, **_news(folder)}


def sort_into_variants(folder: Path) -> None:
    """In a process of its own, since that takes a while and runs the study's code."""
    if not _news(folder)["sorting"]:
        output = tempfile.TemporaryFile()  # noqa: SIM115 (it is read when the process has ended)
        arguments = "analyze", "variants", folder, "--out", folder / GALLERY, "--force"
        command = [sys.executable, "-P", "-m", "icone", *map(str, arguments)]
        _sorting[folder] = subprocess.Popen(command, stdout=output, stderr=output), output


def _news(folder: Path) -> dict[str, Any]:
    process, output = _sorting.get(folder, (None, None))
    failure = None
    if process and output and process.poll():
        output.seek(0)
        failure = output.read().decode(errors="replace").strip().rpartition("\n")[2]
    return {"sorting": bool(process and process.returncode is None), "failure": failure}
