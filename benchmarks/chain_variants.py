"""How many variants the closed chain's masks give, and what onion-skin evolution adds.

`python -m benchmarks.chain_variants FOLDER` reads the study that `benchmarks.chain_study` left in
FOLDER, which needs four times as many seeds of M1 and M2 as of the others. The same command
continues where it was stopped.
"""

import argparse
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

import icone
from icone.analysis import variants as classifier
from icone.analysis.study import Study
from icone.analysis.variants import Profile, classify, differences
from icone.formats.files import write_whole
from icone.workflow.examining import Examiner
from icone.workflow.sorting import Variants
from icone.worlds import Goal

SPECIAL = ["enforced", "second-neighbour", "symmetric", "mixed", "gyro", "oscillator", "token"]
SPECIAL += ["column"]
"""V1 to V8."""
LEAST = ["m1", "m2"]
# Gaits are compared on flat ground. A champion counts if it keeps the pace of one that rolls.
FLAT = {"hurdles": False, "steps": 2000}
ROLLING = Goal("distance", ">=", 1.0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seeds", type=int, default=10, help="of each of V1 to V8")
    parser.add_argument("--steps", type=int, default=15_000_000, help="of each run")
    parser.add_argument("--preset", default="default")
    parser.add_argument("--skins", type=int, default=4, help="0 leaves out the onion")
    parser.add_argument("--skin-seeds", type=int, default=5)
    parser.add_argument("--out", type=Path, help="by default, FOLDER-variants")
    parser.add_argument("--workers", type=int)
    given = parser.parse_args()
    out = given.out or Path(f"{given.folder}-variants")
    examiner = Examiner(FLAT, require=[ROLLING], workers=given.workers)

    study, wanted = Study(given.folder), {"max_steps": given.steps, "preset": given.preset}
    arms = {arm.experiment: arm for arm in study.arms if wanted.items() <= arm.settings.items()}
    counts = dict.fromkeys(SPECIAL, given.seeds) | dict.fromkeys(LEAST, 4 * given.seeds)
    for mask, count in counts.items():
        done = [run.seed for run in arms[name].runs] if (name := f"chain-{mask}") in arms else []
        if missing := set(range(1, count + 1)) - set(done):
            parser.error(f"the study lacks {len(missing)} of {count} seeds of {name} with {wanted}")

    profiles = {}
    for mask, count in counts.items():
        runs = [arms[f"chain-{mask}"].folder / f"seed-{seed}" for seed in range(1, count + 1)]
        profiles[mask] = _profiles(examiner, runs, out)
        print(_counted(f"chain-{mask}", profiles[mask]), flush=True)
    special, least = ([p for mask in masks for p in profiles[mask]] for masks in (SPECIAL, LEAST))
    print(_counted("V1–V8", special), _counted("M1 and M2", least), sep="\n")
    print(f"Ratio: {len(classify(special)) / max(1, len(classify(least))):.2f}", flush=True)

    if given.skins:
        peeled = icone.onion(
            "chain-m1",
            out / "onion",
            skins=given.skins,
            seeds=given.skin_seeds,
            start=profiles["m1"],
            # Judging in MuJoCo would cost much, and plays no part here.
            settings=arms["chain-m1"].settings | {"score_trials": 2},
            examine=FLAT,
            require=ROLLING,
            workers=given.workers,
        )
        print(f"\n{peeled.describe()}")
        print(*(f"  {len(v.members)} × {v.describe()}" for v in peeled.novel), sep="\n")
        print(_chance_of_novelty(profiles["m1"]), flush=True)

    gallery = Variants(special, examiner)
    for file in out / "variants.html", out / "variants.png":
        gallery.save(file)
        print(f"Wrote {file}")


def _profiles(examiner: Examiner, runs: Sequence[Path], out: Path) -> list[Profile]:
    """Kept for as long as the runs, the terms and the classifier's code stay the same."""
    code = [file.read_bytes() for file in sorted(Path(classifier.__file__).parent.glob("*.py"))]
    terms = [(str(run), icone.Run(run).history) for run in runs], FLAT, ROLLING.rule, code
    file = out / "profiles" / f"{hashlib.sha256(repr(terms).encode()).hexdigest()[:16]}.json"
    if not file.exists():
        write_whole(file, json.dumps(examiner.profiles(runs)))
    return [Profile(*fields) for fields in json.loads(file.read_bytes())]


def _chance_of_novelty(plain: Sequence[Profile]) -> str:
    """What more runs without any exclusion would add."""
    working = [profile for profile in plain if not profile.failure]
    alone = sum(all(differences(a, b) for b in working if b is not a) for a in working)
    return (
        f"For comparison, {alone} of the {len(working)} plain M1 champions differ from all others"
    )


def _counted(title: str, profiles: Sequence[Profile]) -> str:
    working, classes = sum(not profile.failure for profile in profiles), classify(profiles)
    return f"{title}: {len(classes)} classes among the {working} of {len(profiles)} runs that roll"


if __name__ == "__main__":
    main()
