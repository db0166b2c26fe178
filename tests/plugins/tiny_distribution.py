"""A small package with entry points, laid out on disk as pip would install it."""

from pathlib import Path

ENTRY_POINTS = """
[icone.constraints]
Excitatory = gaits.rules:Excitatory
Halfway = gaits.crashing:Halfway
Elsewhere = gaits.rules:Elsewhere
Number = gaits.rules:NUMBER
Unsavable = gaits.rules:Unsavable
Quitter = gaits.quitting:Quitter
[icone.operators]
Shrink = gaits.rules:Shrink
[icone.models]
Softsign = gaits.rules:Softsign
[icone.strategies]
Picky = gaits.rules:Picky
[icone.worlds]
Copy = gaits.tasks:Copy
[icone.experiments]
copying = gaits.experiments.copying
double-pole = gaits.experiments.copying
crashing = gaits.crashing
absent = gaits.experiments.absent
"""
FILES = {
    "Icone_Gaits-1.0.dist-info/METADATA": "Name: Icone_Gaits\nVersion: 1.0\n",
    "Icone_Gaits-1.0.dist-info/entry_points.txt": ENTRY_POINTS,
    "gaits/__init__.py": "print('gaits says hello')\n",
    "gaits/rules.py": '''
import icone
from gaits.unlisted import Elsewhere
from icone.network.models import Transfer

NUMBER = 3

class Excitatory(icone.Constraint):
    """No synapse inhibits."""
    strongest: float = 2.0

    def declare(self, scope, rules):
        for neuron in scope.neurons:
            for synapse in scope.net.outgoing(neuron).values():
                rules.limit(synapse, 0.0, self.strongest)

class Unsavable(icone.Constraint):
    what: set[int] = {1}

class Shrink(icone.Operator):
    factor: float = 0.9

    def apply(self, mutation):
        for id in mutation.free.weights:
            mutation.net.set_value(id, self.factor * mutation.net.synapses[id].weight)

class Softsign(Transfer):
    def output(self, activation):
        return activation / (1 + abs(activation))

class Picky(icone.Tournament):
    pickiness: int = 1
''',
    "gaits/unlisted.py": "import icone\nclass Elsewhere(icone.Constraint): pass\n",
    "gaits/crashing.py": "import icone\nclass Halfway(icone.Constraint): pass\nimport not_there\n",
    "gaits/quitting.py": "raise SystemExit('no licence')\n",
    "gaits/tasks.py": """
import icone

class Copy(icone.SignalTask):
    sensors = ["in"]
    motors = ["out"]
    steps: int = 4
    gain: float = 0.5

    def step(self, trials):
        trials.fitness -= abs(trials.motor("out") - self.gain * trials.sensor("in"))
        trials.sensor("in")[:] = trials.uniform(-1, 1)
""",
    "gaits/experiments/copying.py": '''"""Copy a signal."""
import icone
from gaits.rules import Excitatory, Shrink
from gaits.tasks import Copy

class Longer(Copy):
    steps: int = 6

task = Longer() if icone.setting("longer", False) else Copy()
net = icone.Network.for_task(task)
net.connect("in", "out", 1.0)
net.constrain(net.add_module("all", "*"), Excitatory())
variation = icone.Variation(operators=[Shrink()])
experiment = icone.Experiment(task, net, variation=variation, strategy="tournament", population=6)
''',
}


def install(folder: Path, files=FILES) -> Path:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder
