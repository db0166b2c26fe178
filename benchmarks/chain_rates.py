"""How often the chain experiments succeed, and whether planar champions hold up in MuJoCo.

Run `python -m benchmarks.chain_rates FOLDER`. It resumes the runs that the folder has already.
"""

import sys
from pathlib import Path
from statistics import median

import icone

QUIET = {"progress": False, "report": False}


def main(folder: Path) -> None:
    for engine in "planar", "mujoco":
        runs = [_run(folder, "chain-neighbours", engine, seed, 15) for seed in range(1, 11)]
        scores = [icone.score(run) for run in runs]
        distances = [[median(s.metrics["distance"]) for s in (x, x.mujoco or x)] for x in scores]
        rolling = [
            sum(_rolls(s) for s in side) for side in (scores, [s.mujoco or s for s in scores])
        ]
        print(f"chain-neighbours on {engine}: {rolling[0]} of 10 roll, {rolling[1]} in MuJoCo")
        print("  median distances, own engine/MuJoCo:", *(f"{a:.1f}/{b:.1f}" for a, b in distances))

    agreeing, zones = 0, []
    for seed in range(1, 21):
        run = _run(folder, "chain-enforced", "planar", seed, 60)
        track, flat = icone.score(run), icone.score(run, settings={"hurdles": False})
        planar, solid = _zone(track), _zone(track.mujoco)
        agreeing += _rolls(flat.mujoco) and abs(planar - solid) <= 1
        zones.append(f"{planar}/{solid}{'' if _rolls(flat.mujoco) else '!'}")
    print(f"chain-enforced: {agreeing} of 20 planar champions roll in MuJoCo, within one zone")
    print("  zones, planar/MuJoCo (! does not roll there):", *zones)


def _run(folder: Path, name: str, engine: str, seed: int, generations: int) -> icone.Run:
    out = folder / f"{name}-{engine}-{seed}"
    if out.exists():
        return icone.resume(out, **QUIET)
    settings = {"engine": engine, "generations": generations}
    return icone.evolve(name, out, seed=seed, settings=settings, **QUIET)


def _rolls(score) -> bool:
    return sorted(score.metrics["distance"])[5] >= 3


def _zone(score) -> int:
    """The last zone passed in half of the ten trials."""
    return int(sorted(score.metrics["zone"])[5])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
