import subprocess
import sys

import cloudpickle
import pytest
from control.networks import chain

from icone.control import Controller
from icone.errors import IconeError
from icone.network import models as m

NOTEBOOK = """
from icone.network.models import Transfer

def soften(x):
    return x / ({offset} + abs(x))

class Softsign(Transfer):
    gain: float = 1

    def output(self, activation):
        return soften(self.gain * activation)
"""


def network_from_notebook(offset):
    cell = {"__name__": "__main__"}
    exec(NOTEBOOK.format(offset=offset), cell)
    net = chain(1.0)
    net.edit(2, transfer=cell["Softsign"](gain=3))
    return net


def test_a_model_that_is_defined_anew_is_compiled_anew():
    assert Controller(network_from_notebook(1)).step([1])[0] == 0.75
    assert Controller(network_from_notebook(3)).step([1])[0] == 0.5


def test_a_changed_helper_is_noticed():
    net = network_from_notebook(1)
    Controller(net)
    exec("def soften(x): return x / 10", type(net.neurons[2].transfer).output.__globals__)
    assert Controller(net).step([1])[0] == 0.3


def test_a_model_from_a_notebook_runs_in_a_worker():
    worker = (
        "import pickle, sys; from icone.control import Controller; "
        "print(Controller(pickle.load(sys.stdin.buffer)).step([1])[0])"
    )
    sent = cloudpickle.dumps(network_from_notebook(1))
    assert float(subprocess.check_output([sys.executable, "-c", worker], input=sent)) == 0.75


def test_own_models_mix_with_built_in_ones():
    class Peak(m.Activation):
        note: str = "a field that compiled code cannot read does no harm"

        def initial_memory(self, transfer, activation):
            return [-1.0]

        def activation(self, neuron):
            neuron.memory[0] = max(neuron.memory[0], neuron.inputs.max())
            return neuron.memory[0]

    class Fading(m.Weighted):
        def learn(self, synapse):
            return synapse.weight / 2

    net = chain(1.0, 1.0)
    net.edit(2, activation=Peak())
    net.edit(5, model=Fading())
    controller = Controller(net)
    assert controller.run([[0.5], [0.0], [0.0]])[:, 0].tolist() == [0, 0.5 / 4, 0.5 / 8]
    assert controller.learned_weights == {5: 1 / 8}


class Empty(m.Activation):
    pass


class Misspelt(m.Activation):
    def activation(self, neuron):
        return neuron.totl


class Forgetful(m.Activation):
    def activation(self, neuron):
        neuron.memory[3] = 1.0
        return 0.0


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (Empty, r"the model Empty cannot run: it has no activation\(\)"),
        (Misspelt, "cannot compile Misspelt: .*'totl'"),
        (Forgetful, "Forgetful raised an error"),
    ],
)
def test_a_faulty_model_is_named_in_one_line(model, message):
    net = chain(1.0)
    net.edit(2, activation=model())
    with pytest.raises(IconeError, match=message) as caught:
        Controller(net).step([0])
    assert "\n" not in str(caught.value)
