"""A step function for each board, and the bus between them."""

import re

import numpy as np
import pytest
from formats.c_code import compiled, needs_compiler, run_program, step_errors

import icone
from icone.constraints import WeightSum

pytestmark = needs_compiler


def leg():
    net = icone.Network()
    for board in "hip", "knee":
        net.add_neuron(f"{board}/angle", role="sensor")
        net.add_neuron(f"{board}/motor", role="motor")
        net.add_module(board, f"{board}/*", board=board.upper())
        net.new_neuron(f"{board}/relay", net.module(board).id, bias=0.2)
    for source, target in [
        ("hip/angle", "hip/relay"),
        ("hip/angle", "knee/motor"),
        ("hip/relay", "knee/motor"),
        ("knee/angle", "knee/relay"),
        ("knee/relay", "hip/motor"),
    ]:
        net.new_synapse(net.neuron(source).id, net.neuron(target).id, 0.8)
    return net


@pytest.mark.parametrize(
    ("levels", "rounds"),
    [
        ({}, 1),
        ({"hip/relay": {"level": 1}, "knee/relay": {"level": 3}}, 1),
        ({"knee/motor": {"level": 1}}, 2),
        ({"*/relay": {"level_span": 3}, "*/motor": {"level_span": 3}}, 3),
    ],
)
def test_boards_that_share_nothing_but_the_table_s_values(levels, rounds, tmp_path):
    net = leg()
    for name, tags in levels.items():
        net.set(name, **tags)
    icone.save(net, tmp_path / "leg.c", numbers="double")
    main = """
        #include <math.h>
        #include <stdio.h>
        #include "leg.h"
        static void broadcast(int board, const double from[], double to[]) {
            for (int k = leg_bus_first[board]; k < leg_bus_first[board + 1]; k++) to[k] = from[k];
        }
        int main(void) {
            leg_hip_state hip;
            leg_knee_state knee;
            double hip_bus[LEG_BUS_VALUES] = {0}, knee_bus[LEG_BUS_VALUES] = {0};
            leg_hip_reset(&hip);
            leg_knee_reset(&knee);
            printf("%d %d ", LEG_BUS_ROUNDS, LEG_BUS_VALUES);
            for (int step = 0; step < 10; step++) {
                double at_hip[LEG_SENSORS] = {0}, at_knee[LEG_SENSORS] = {0};
                double of_hip[LEG_MOTORS] = {0}, of_knee[LEG_MOTORS] = {0};
                at_hip[LEG_SENSOR_HIP_ANGLE] = sin(step);
                at_knee[LEG_SENSOR_KNEE_ANGLE] = cos(step);
                leg_hip_sense(&hip, at_hip);
                leg_knee_sense(&knee, at_knee);
                for (int k = 0; k < LEG_BUS_ROUNDS; k++) {
                    leg_hip_send(&hip, hip_bus);
                    leg_knee_send(&knee, knee_bus);
                    broadcast(LEG_BOARD_HIP, hip_bus, knee_bus);
                    broadcast(LEG_BOARD_KNEE, knee_bus, hip_bus);
                    leg_knee_step(&knee, k, knee_bus, of_knee);
                    leg_hip_step(&hip, k, hip_bus, of_hip);
                }
                printf("%.17g %.17g ", of_hip[LEG_MOTOR_HIP_MOTOR], of_knee[LEG_MOTOR_KNEE_MOTOR]);
            }
        }
    """
    printed = run_program(tmp_path, main, "leg.c")
    wanted = icone.Controller(net).run(np.c_[np.sin(range(10)), np.cos(range(10))])
    assert printed[:2].tolist() == [rounds, 3]
    assert np.allclose(printed[2:], wanted.ravel(), rtol=0, atol=1e-14)


def test_the_header_lists_who_sends_what_to_whom(tmp_path):
    icone.save(leg(), tmp_path / "leg.c")
    rows = re.findall(r"LEG_BUS_N\d+_(\w+), +/\* (.*) \*/", (tmp_path / "leg.h").read_text())
    assert rows == [
        ("HIP_ANGLE", "from HIP to KNEE"),
        ("HIP_RELAY", "from HIP to KNEE"),
        ("KNEE_RELAY", "from KNEE to HIP"),
    ]


def test_a_neuron_on_no_board_is_refused_unless_it_is_hidden():
    net = leg()
    net.add_neuron("stray", role="motor", bias=1.0)
    with pytest.raises(icone.IconeError, match=r"on no board: stray; .* --no-boards"):
        compiled(net)
    assert step_errors(net, boards=False).max() < 1e-6
    net.set("stray", hidden=True)
    assert step_errors(net).max() < 1e-6


def test_a_running_constraint_cannot_span_boards():
    net = leg()
    net.constrain(net.everything(), WeightSum(2.0, per="group", while_running=True))
    with pytest.raises(icone.IconeError, match="spans several boards"):
        compiled(net)
