"""What the gallery shows of one class."""

from typing import NamedTuple

from PIL import Image

from icone.analysis.animation.player import player_html
from icone.analysis.animation.series import series_picture
from icone.analysis.probing import FreshTrials
from icone.analysis.pruning import prune_network
from icone.analysis.variants.profile import Profile
from icone.evolution.trials import line_up
from icone.formats.svg import write_svg
from icone.network import Network
from icone.network.paths import search
from icone.worlds import AnyTask, record

MOST_NUMBERS = 40_000
"""Of one animation."""
PRUNING_TRIALS = 3
SERIES_SIZE = 560, 132


class Exhibit(NamedTuple):
    player: str
    series: Image.Image
    drawing: str
    """The pruned network as SVG."""
    pruning: str
    """What pruning did, in words."""


def exhibit(task: AnyTask, net: Network, profile: Profile, trials: int, seed: int) -> Exhibit:
    """`trials` and `seed` are those of the profile."""
    seeds = [FreshTrials(seed, trials)()[profile.typical_trial]]
    _, recording = record(*line_up(task, [net], seeds))
    series = series_picture(recording, 0, SERIES_SIZE, 1 / profile.traits.get("rhythm", 1))
    pruned = prune_network(task, net, trials=PRUNING_TRIALS, seed=seed)
    drawing = write_svg(_working_part(pruned.network))
    return Exhibit(player_html(recording, 0, MOST_NUMBERS), series, drawing, pruned.describe())


def _working_part(net: Network) -> Network:
    """For drawing: without the neurons from which no path leads to a motor."""
    motors = [id for id, neuron in net.neurons.items() if neuron.role == "motor"]
    heard, net = search(net, motors, backwards=True), net.copy()
    for id in [id for id in net.neurons if id not in heard]:
        net.delete(id)
    return net
