"""neat-python, set up with the network of a given icone network."""

import re
import tempfile
from pathlib import Path

import neat

from icone import Network

# The rates are those of neat-python's own examples.
_ATTRIBUTE = """
{0}_init_mean = {1}
{0}_init_stdev = {2}
{0}_max_value = 30
{0}_min_value = -30
{0}_mutate_power = 0.5
{0}_mutate_rate = {3}
{0}_replace_rate = {4}
"""
_CONFIG = """
[NEAT]
fitness_criterion = max
fitness_threshold = 1e9
pop_size = 50
reset_on_extinction = False
no_fitness_termination = True
[DefaultSpeciesSet]
compatibility_threshold = 3.0
[DefaultStagnation]
species_fitness_func = max
max_stagnation = 20
species_elitism = 2
[DefaultReproduction]
elitism = 2
survival_threshold = 0.2
min_species_size = 2
[DefaultGenome]
activation_default = tanh
activation_mutate_rate = 0
activation_options = tanh
aggregation_default = sum
aggregation_mutate_rate = 0
aggregation_options = sum
compatibility_disjoint_coefficient = 1.0
compatibility_weight_coefficient = 0.5
conn_add_prob = 0.5
conn_delete_prob = 0.5
enabled_default = True
enabled_mutate_rate = 0.01
feed_forward = False
initial_connection = unconnected
node_add_prob = 0.2
node_delete_prob = 0.2
num_hidden = 0
num_inputs = {sensors}
num_outputs = {motors}
"""
TANH_RESPONSE = 1 / 2.5
"""Undoes the factor inside neat-python's tanh."""


def neat_twin(net: Network) -> tuple[neat.DefaultGenome, neat.Config]:
    """A genome with the same neurons, synapses and function, and its configuration."""
    by_role = {"sensor": [], "motor": [], "hidden": []}
    for neuron in net.neurons.values():
        by_role[neuron.role].append(neuron.id)
    config = neat_config(len(by_role["sensor"]), len(by_role["motor"]))
    rules, genome = config.genome_config, neat.DefaultGenome(0)
    rules.innovation_tracker = neat.InnovationTracker()
    keys = {id: -1 - place for place, id in enumerate(by_role["sensor"])}
    for key, id in enumerate(by_role["motor"] + by_role["hidden"]):
        keys[id], genome.nodes[key] = key, genome.create_node(rules, key)
        genome.nodes[key].bias = TANH_RESPONSE * (net.neurons[id].bias or 0.0)
    for synapse in net.synapses.values():
        ends = keys[synapse.source], keys[synapse.target]
        innovation = rules.innovation_tracker.get_innovation_number(*ends, "add_connection")
        genome.add_connection(rules, *ends, synapse.weight, True, innovation)
    genome.fitness = 0.0
    return genome, config


def neat_config(sensors: int, motors: int, **changes: object) -> neat.Config:
    text = _CONFIG.format(sensors=sensors, motors=motors)
    text += _ATTRIBUTE.format("bias", 0, 1, 0.7, 0.1) + _ATTRIBUTE.format("weight", 0, 1, 0.8, 0.1)
    text += _ATTRIBUTE.format("response", TANH_RESPONSE, 0, 0, 0)
    for key, value in changes.items():
        text = re.sub(rf"^{key} = .*", f"{key} = {value}", text, flags=re.MULTILINE)
    kinds = neat.DefaultGenome, neat.DefaultReproduction, neat.DefaultSpeciesSet
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "config")).write_text(text)
        return neat.Config(*kinds, neat.DefaultStagnation, str(path))
