"""The search that `icone new --gym` proposes, as source."""

import math
from collections.abc import Iterator
from statistics import median

from icone.constraints import Oscillator
from icone.network import Network
from icone.worlds import GymTask
from icone.zoo.anatomy.spelling import call, comment, text

TRAINING_SECONDS = 15
_EXPERIMENT = """
# CMA-ES tunes every synapse and bias that the mask allows, in at most {episodes:,} episodes.
experiment = icone.Experiment(
    task,
    net,
    strategy=icone.CMAES({strategy}),
    population={population},
    trials={trials},
    validation_trials={validation},
    generations={generations},{schedule}
)
"""
_SCHEDULE = """
    # Shorter episodes teach a gait as well. The champion is chosen and scored on whole ones.
    schedule=[icone.Change(set={{"steps": {steps}}})],
    score_steps={whole},"""
_HIDDEN = """# Without a mask, any neuron may connect to any other.
for number in range(2):
    net.add_neuron(f"hidden{number}")
"""


def plain_search() -> str:
    return _HIDDEN + _experiment("", population=20, trials=3, validation=10, generations=100)


def masked_search(task: GymTask, net: Network) -> str:
    """It follows the code of the mask that `net` has."""
    effort, steps = _effort(task), round(TRAINING_SECONDS * task.rate)
    return "".join(f"{line}\n" for line in _rhythm(net, task.rate, effort)) + _experiment(
        f"deviation={min(effort / 4, 1):.2g}",
        population=24,
        trials=1,
        validation=3,
        generations=50,
        schedule=_SCHEDULE.format(steps=steps, whole=task.steps) * (steps < task.steps / 2),
    )


def _experiment(strategy: str, schedule: str = "", **counts: int) -> str:
    each = counts["population"] * counts["trials"] + 2 * counts["validation"]
    episodes = each * counts["generations"]
    return _EXPERIMENT.format(strategy=strategy, schedule=schedule, episodes=episodes, **counts)


def _effort(task: GymTask) -> float:
    """The motor output that swings a typical joint through its range once a second.

    Gymnasium's ant needs a ninth of its strength, and flips if the search starts with more.
    """
    from icone.worlds.robot_neurons import servo_joints

    model, efforts = task.interface.model, []
    for command in task.interface.commands:
        actuator, joint = command.actuator, model.actuator_trnid[command.actuator, 0]
        if model.actuator_trntype[actuator] == 0 and actuator not in servo_joints(model):
            inertia, ends = model.dof_M0[model.jnt_dofadr[joint]], model.jnt_range[joint]
            needed = (ends[1] - ends[0]) * (inertia * math.tau**2 + model.jnt_stiffness[joint])
            gear = model.actuator_gear[model.actuator_outadr[actuator], 0]
            most = abs(gear * model.actuator_gainprm[actuator, 0] * (command.high - command.low))
            efforts.append(needed / most if needed and most else 1.0)
    return float(median(efforts or [1.0]))


def _rhythm(net: Network, rate: float, effort: float) -> Iterator[str]:
    homes = [net.label(id).removesuffix("/oscillator") for id in net.find("*/oscillator", "module")]
    if not homes:
        return
    so2, first = Oscillator(), f"{homes[0]}/oscillator"
    period = min(max(rate, so2.min_period), so2.max_period)
    yield from comment(
        f"The period starts at {period:.0f} steps: a weight of {so2.gain} sin(2π / period)."
    )
    weight = so2.gain * math.sin(math.tau / period)
    yield f"net.set({text(f'{first}/cosine->{first}/sine')}, weight={weight:.4f})"
    yield from comment("The rhythm's synapses to the motors are searched more widely than others.")
    deviation = min(2 * effort, 2)
    for home in homes:
        cosine = net.neuron(f"{home}/oscillator/cosine").id
        members = [id for id in net.module(home).neurons if net.neurons[id].role == "motor"]
        # The limbs that copy an earlier one have these synapses by now.
        if motors := [id for id in members if net.between(cosine, id) is None]:
            for motor in motors:
                net.connect(cosine, motor, 0.0)
            names = [text(net.label(id)) for id in motors]
            yield from call("for motor in ", names if motors[1:] else [f"[{names[0]}]"], ":")
            for phase in "cosine", "sine":
                source = text(f"{home}/oscillator/{phase}")
                yield f"    net.connect({source}, motor, 0, change_deviation={deviation:.2g})"
