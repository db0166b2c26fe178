"""Each of NERD's functions, in both directions."""

from typing import Any

import numpy as np
import pytest
from formats.test_onn_files import SUM, TANH, call, exported, neuron, onn, read, refusal, synapse

import icone
from icone.formats.onn import write_onn
from icone.formats.onn.functions import FUNCTIONS
from icone.network import models as m

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
DRAWN = {"random_start": True}
CASES: list[tuple[str, str, Any]] = [
    ("tanh", "", m.Tanh()),
    ("tanh[0,1]", "", m.PositiveTanh()),
    ("sigmoid", "", m.Sigmoid()),
    ("ParamSigmoid", "", m.Sigmoid(shift=5, steepness=10)),
    ("ParamSigmoid", "Shift=0 Steepness=1", m.Sigmoid()),
    ("ramp[-1,1]", "", m.Ramp(-1, 1)),
    ("ramp[0,1]", "", m.Ramp(0, 1)),
    ("ramp[-u,u]", "", m.Ramp(-1e6, 1e5)),
    ("ramp[n,m]", "Min=-2 Max=3", m.Ramp(-2, 3)),
    ("step", "", m.Step()),
    ("threshold", "Threshold=2", m.Threshold(2)),
    ("Gauss", "Deviation=2 Shift=0.1", m.Gauss(deviation=2, shift=0.1)),
    ("ASeriesTanh", "", m.TableTanh(bits=19)),
    ("MSeriesTanh", "", m.TableTanh(bits=15)),
    ("AdditiveTD", "", m.Additive()),
    ("ASeries", "", m.FixedPointSum(bits=24, limit=128)),
    ("MSeries", "", m.FixedPointSum(bits=15, limit=65536)),
    ("Chaotic", "", m.Leaky(0.9, averages=True)),
    ("Chaotic", "Mode=2 Gamma=0.5", m.Leaky(0.5, averages=False)),
    ("DelayLine", "Delay=7", m.DelayLine(7)),
    ("Bias", "", m.ConstantSignal(20)),
    (
        "SignalGenerator",
        "InitActivation=* Type=Ramp RandDuration=true MaxDuration=300",
        m.SignalGenerator(random_phase=True, random_duration=True, max_duration=300),
    ),
    (
        "SignalGenerator",
        "MinActivation=0 MaxActivation=2 InitActivation=1 ChangeDuration=5 MinDuration=9",
        m.SignalGenerator(low=0, high=2, start=1, transition=5, duration=9),
    ),
    ("SignalGenerator", "RandActivation=1", m.SignalGenerator(random_goal=True)),
    (
        "EnergyNeuron",
        "InitCharge=2 MaxCharge=3 AutoDischargeRate=4 RechargeRate=5 Threshold=6",
        m.Energy(start=2, capacity=3, drain=4, recharge=5, threshold=6),
    ),
    (
        "Izhikevitch2003",
        "a=1 b=2 c=3 d=4 x=6 y=7 dt=8 v=-70 u=-14",
        m.Izhikevich(a=1, b=2, c=3, d=4, linear=6, constant=7, time_step=8),
    ),
    ("SRN_V1", "ReceptorMode=1 Alpha=0.5", m.SelfRegulating()),
    (
        "SRN_V1",
        "A*=1 Beta=2 Gamma=3 Delta=4 Options=",
        m.SelfRegulating(
            target=1, receptor_rate=2, transmitter_decay=3, transmitter_rate=4, writes_weights=False
        ),
    ),
    ("SimpleUpdateFunction", "", m.Weighted()),
    ("ASeries", "", m.FixedPoint(bits=9, limit=8)),
    ("ASeriesMulti", "", m.FixedPoint(bits=9, limit=2**22)),
    ("MSeries", "", m.FixedPoint(bits=15, limit=65536)),
    ("Multiplicative", "", m.Multiplicative()),
    ("AbsoluteValueSynapseFunction", "", m.Absolute()),
    ("SimpleLink", "", m.Silent()),
    (
        "Hebb-Variants",
        "Rate=2 Extra=1 Init=-1,1",
        m.Hebbian(2, start_low=-1, start_high=1, **DRAWN),
    ),
    ("Hebb-Variants", "Mode=1 Extra=0.3", m.PredictiveHebbian(margin=0.3, **DRAWN)),
    ("Hebb-Variants", "Mode=2", m.PredictiveHebbian(on_rise=True, **DRAWN)),
    ("Hebb-Variants", "Mode=3", m.DifferentialHebbian(delayed=True, **DRAWN)),
    ("Hebb-Variants", "Mode=4 Init=2", m.DifferentialHebbian(start_low=2, start_high=2, **DRAWN)),
]


def file_with(name: str, params: str, like: Any) -> str:
    given = dict(param.split("=") for param in params.split())
    if isinstance(like, m.Transfer):
        return onn(neuron(1, models=call("transferFunction", name, given) + SUM))
    if isinstance(like, m.Activation):
        return onn(neuron(1, models=TANH + call("activationFunction", name, given)))
    return onn(neuron(1, synapse(2, 1, model=call("synapseFunction", name, given))))


def models(net: icone.Network) -> list[Any]:
    return [*net.neurons[1][4:6], *(synapse.model for synapse in net.synapses.values())]


def network_with(model: Any) -> icone.Network:
    net = icone.Network()
    net.add_neuron("a", bias=0.3)
    if isinstance(model, m.SynapseModel):
        net.connect("a", "a", 0.5, model=model)
    else:
        net.set("a", **{"transfer" if isinstance(model, m.Transfer) else "activation": model})
    return net


@pytest.mark.parametrize(("name", "params", "model"), CASES)
def test_both_directions(name: str, params: str, model: Any) -> None:
    assert model in models(read(file_with(name, params, model)))
    assert model in models(exported(network_with(model)))


def test_the_cases_cover_the_table() -> None:
    assert {(row.name, row.cls) for row in FUNCTIONS} == {(n, type(model)) for n, _, model in CASES}


@pytest.mark.parametrize(
    ("name", "params", "like", "named"),
    [
        ("Scripted", "", m.Tanh(), "'Scripted'"),
        ("ASeries", "", m.Tanh(), "'ASeries'"),
        ("ramp[n,m]", "Min=2", m.Tanh(), "must be below"),
        *(
            (name, "", m.Additive(), name)
            for name in ("Scripted", "ModulatorCell", "Script_SRN_V1")
        ),
        ("SRN_V1", "ThetaMode=2", m.Additive(), "ThetaMode"),
        ("SRN_V1", "Options=wp", m.Additive(), "'p'"),
        ("DelayLine", "Delay=many", m.Additive(), "Delay: 'many'"),
        *((name, "", m.Weighted(), name) for name in ("SimpleClone", "MSeriesAdjustable", "MRS1")),
        ("Hebb-Variants", "Mode=5", m.Weighted(), "Mode 5"),
    ],
)
def test_the_rest_is_refused_by_name(name: str, params: str, like: Any, named: str) -> None:
    assert named in refusal(file_with(name, params, like))


class Softsign(m.Transfer):
    pass


@pytest.mark.parametrize(
    "model", [Softsign(), m.TableTanh(bits=4), m.ConstantSignal(1), m.Hebbian(limit=2)], ids=repr
)
def test_a_model_that_nerd_lacks_is_an_error(model: Any) -> None:
    with pytest.raises(icone.IconeError, match=f"no function like {type(model).__name__}"):
        write_onn(network_with(model))


def test_a_hebbian_synapse_starts_from_its_own_weight() -> None:
    net = network_with(m.Hebbian(0.2))
    with pytest.warns(UserWarning, match="first weight"):
        ours, theirs = icone.Controller(net), icone.Controller(exported(net))
    for controller in (ours, theirs):
        controller.run(np.zeros((9, 0)))
    assert ours.outputs == theirs.outputs


def test_an_edit_wins_over_the_spelling_in_the_file() -> None:
    net = read(file_with("ParamSigmoid", "Shift=1", m.Tanh()))
    net.set(1, transfer=m.Step())
    assert exported(net).neurons[1].transfer == m.Step()


def test_default_functions() -> None:
    text = onn(neuron(1)).replace(
        'defaultTransferFunction name="tanh"', 'defaultTransferFunction name="step"'
    )
    assert read(text).defaults.transfer == m.Step()
