"""Fixed point keeps to its stated error, and saturates where it would overflow."""

import numpy as np
import pytest
from control.networks import chain, random_network, readings
from formats.c_code import as_network, compiled, needs_compiler, run_program
from formats.test_c_models import ACTIVATIONS, SYNAPSES, TRANSFERS

import icone
from icone.network import models as m

pytestmark = needs_compiler
HALF = 2.0**-17
TRAPS = "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error"


def test_tanh_of_every_number_up_to_where_it_is_1(tmp_path):
    icone.save(as_network(random_network(0, 8, 1)), tmp_path / "net.c", numbers="fixed")
    main = """
        #include <math.h>
        #include <stdio.h>
        #include "net.c"
        int main(void) {
            double worst = 0;
            long faults = 0;
            for (int32_t x = 0; x < 8 * ONE; x++) {
                worst = fmax(worst, fabs(fixed_tanh(x) / 65536.0 - tanh(x / 65536.0)));
                faults += fixed_tanh(-x) != -fixed_tanh(x) || fixed_tanh(x + 1) < fixed_tanh(x);
            }
            printf("%.9g %ld", worst, faults);
        }
    """
    worst, faults = run_program(tmp_path, main, flags=TRAPS)
    assert HALF < worst < 1.1e-5
    assert faults == 0


def test_a_step_stays_within_the_bound_of_the_manual():
    net = random_network(1, 40, 400)
    for id in icone.Controller(net).sensors:
        net.edit(id, bias=None)
    python, c = icone.Controller(net), compiled(net, numbers="fixed")
    for row in np.round(readings(50) * 65536) / 65536:
        python.set_outputs(c.outputs())
        python.step(row)
        c.step(row[None])
        for id, output in c.outputs().items():
            bound = (len(net.incoming(id)) + 2) * HALF + 1.1e-5
            assert abs(output - python.outputs[id]) <= bound


def test_a_sum_saturates_and_keeps_its_sign():
    net = chain(1.0, 1.0)
    net.edit(2, transfer=m.Threshold(1 / 65536 - 32768))
    net.new_synapse(2, 2, 1000.0)
    for sign in 1, -1:
        c = compiled(net, numbers="fixed")
        commands = [c.step(np.array([[sign]]))[0, 0] for _ in range(6)]
        assert c.outputs()[2] == sign * (2**31 - 1) / 65536
        assert commands[1:] == [sign] * 5


def test_no_model_overflows_whatever_it_is_fed(tmp_path):
    large = [m.Ramp(-32767, 32767), m.Sigmoid(steepness=-3e4, shift=3e4), m.Gauss(deviation=1e-4)]
    wild = [m.Leaky(-32767), m.SignalGenerator(low=-32767, high=32767, transition=3, duration=3)]
    net = as_network(
        random_network(3, 90, 180, TRANSFERS + large * 4, ACTIVATIONS + wild * 2, SYNAPSES)
    )
    for id, synapse in list(net.synapses.items()):
        net.set_value(id, synapse.weight * 6000)
        if id % 3 == 0:
            net.new_synapse(synapse.source, id, -30000.0)
    icone.save(net, tmp_path / "net.c", numbers="fixed", fade_in=50, rate=100)
    main = """
        #include <stdio.h>
        #include "net.h"
        int main(void) {
            const net_number extremes[] = {INT32_MIN, INT32_MAX, 0, 1, -NET_ONE};
            net_number sensors[NET_SENSORS], motors[NET_MOTORS];
            net_state net;
            net_reset(&net);
            for (int step = 0; step < 300; step++) {
                for (int k = 0; k < NET_SENSORS; k++) sensors[k] = extremes[step / (k + 1) % 5];
                net_step(&net, sensors, motors);
                for (int k = 0; k < NET_MOTORS; k++) printf("%ld ", (long)motors[k]);
            }
        }
    """
    commands = run_program(tmp_path, main, "net.c", flags=TRAPS)
    assert np.abs(commands).max() == 65536


@pytest.mark.parametrize(
    ("id", "fields", "numbers", "message"),
    [
        (3, {"weight": 4e4}, "fixed", "neuron 'n2': 40000 does not fit into fixed point"),
        (2, {"bias": -32768.0}, "fixed", "-32768 does not fit"),
        (2, {"tags": {"start_output": 1e5}}, "fixed", "100000 does not fit"),
        (1, {"transfer": m.Threshold()}, "fixed", "neuron 'n1': 1e.06 does not fit"),
        (2, {"transfer": m.Gauss(deviation=1e-6)}, "fixed", "Gauss.deviation is too small"),
        (2, {"activation": m.SignalGenerator(duration=10**8)}, "float", "count 100000000 is too"),
        (3, {"weight": 1e39}, "float", "1e.39 does not fit into a float"),
    ],
)
def test_what_does_not_fit_is_refused(id, fields, numbers, message):
    net = chain(1.0)
    net.edit(id, **fields)
    with pytest.raises(icone.IconeError, match=message):
        compiled(net, numbers=numbers)


def test_a_sum_that_could_overflow_64_bits_is_refused():
    net = chain(32000.0)
    net.new_synapse(2, 2, -32000.0)
    net.edit(2, bias=2000.0)
    with pytest.raises(icone.IconeError, match="its weights add up to 66000"):
        compiled(net, numbers="fixed")
