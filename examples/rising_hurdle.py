"""How tall a hurdle can a ring master, if the track's last one rises as the run goes?

    icone run examples/rising_hurdle.py --out runs/rising
    python examples/rising_hurdle.py runs/rising

The second command judges the champion of each stage on the track with that stage's hurdle.
"""

import sys

import icone
from icone.analysis.score import scoring_task
from icone.analysis.study.judging import judge_network
from icone.evolution.settings import with_values
from icone.evolution.streams import Purpose, trial_seeds
from icone.zoo.chain.goals import MASTERS

start = icone.setting("first_rise", 40, "The generation in which the hurdle first rises.")
stage = icone.setting("stage", 20, "The generations between two rises, of 1 cm each.")
tallest = icone.setting("tallest", 20, "The hurdle's last height, in centimetres.")

base = icone.load_experiment("chain-enforced", {"variant": 1})
*others, (length, height, gap) = base.task.world.track.last_hurdles
rises = [
    icone.Change(
        generation=start + stage * number,
        set={"last_hurdles": [*others, (length, centimetres / 100, gap)]},
        comment=f"the last hurdle is {centimetres} cm tall",
    )
    for number, centimetres in enumerate(range(round(100 * height) + 1, tallest + 1))
]
experiment = base.but(
    schedule=[*base.schedule, *rises], generations=start + stage * len(rises), stagnation=None
)


def judge_stages(run: icone.Run) -> None:
    rows, task = run.generations(), scoring_task(run.experiment())
    hurdles = [run.settings(row["number"])["last_hurdles"] for row in rows]
    stage_ends = {track[-1][1]: (track, row) for track, row in zip(hurdles, rows, strict=True)}
    seeds = trial_seeds(run.seed, Purpose.SCORING, 10)
    for metres, (track, row) in stage_ends.items():
        champion = run.network(row["champion_generation"], row["champion_number"])
        there = with_values(task, {"last_hurdles": track})
        found = judge_network(there, champion, seeds, [MASTERS])[1][MASTERS.name]
        print(f"{metres:.2f} m: mastered {found.met}, in MuJoCo {found.met_in_mujoco}")


if __name__ == "__main__":
    if len(sys.argv) > 1:
        judge_stages(icone.Run(sys.argv[1]))
    else:
        experiment.verify()
        print(*(f"Generation {rise.generation}: {rise.comment}" for rise in rises), sep="\n")
