"""Small files that would take all time or memory, and large ones that are plainly broken."""

import json
from itertools import count

HEAD = '{\n  "format": "icone network",\n  "version": 1,\n'
NET = '<net version="NERD XML V1.0">'


def network(**tables):
    return json.dumps({"format": "icone network", "version": 1, **tables})


def masked(*rules, holders=1, kind="modules", **tables):
    """Empty modules with the ids 1, 2, … and constraints as (owner, type, fields)."""
    tables.setdefault(kind, [{"id": id, "name": f"m{id}"} for id in range(1, holders + 1)])
    constraints = [
        {"id": id, "owner": owner, "constraint": {"type": type, **fields}}
        for id, (owner, type, fields) in zip(count(1000), rules)
    ]
    return network(constraints=constraints, **tables)


def at_least(neurons, owner=1):
    return owner, "NeuronCount", {"min": neurons}


def equation(text):
    neurons = [{"id": 2, "bias": 1.0, "tags": {"equation": text}}]
    return masked((1, "Equations", {}), modules=[{"id": 1, "neurons": [2]}], neurons=neurons)


def doubling(levels=40):
    """Each module holds two clones of the one before."""
    tops = range(1, 3 * levels, 3)
    modules = [{"id": id, "modules": [id + 1, id + 2]} for id in tops]
    modules += [{"id": id + half} for id in tops for half in (1, 2)]
    clones = [(id + half, "Clone", {"master": id - 3}) for id in tops[1:] for half in (1, 2)]
    return masked(*clones, modules=modules)


def cloning(*pairs):
    modules = [{"id": 1, "modules": [2]}, {"id": 2}, {"id": 3, "modules": [4]}, {"id": 4}]
    return masked(*((copy, "Clone", {"master": master}) for copy, master in pairs), modules=modules)


def laughs():
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    return f'<!DOCTYPE net [<!ENTITY e0 "ha">{entities}]>{NET}&e9;</net>'


def onn_equation(text):
    return f"""{NET}<neuron id="1" bias="1"><properties><prop name="EQ" value="{text}"/>
    </properties></neuron><module id="2" name="m"><members><member id="1"/></members>
    <constraints><constraint id="3" name="WeightAndBiasCalc"/></constraints></module></net>"""


SYNAPSE = '    {"id": 7, "source": 1, "target": 1, "weight": 0.5},\n'
GROWS = "would add more than 10,000 elements"
# Name → a function that gives the text, and a part of the message.
BAD_FILES = {
    "deep.json": (lambda: "[" * 1_000_000, "nested too deeply"),
    "deep_tag.json": (lambda: HEAD + '"tags": ' + '{"a":' * 300 + "1" + "}" * 301, "a cannot be"),
    "cut.json": (
        lambda: HEAD + '"neurons": [], "synapses": [\n' + SYNAPSE * 1_000_000,
        "cut short",
    ),
    "junk.json": (lambda: "[" + "[]," * 20_000_000 + "0]", "no icone network"),
    "neurons.json": (lambda: network(neurons=[{"id": 1}] * 200_001), "at most 200,000 neurons"),
    "synapses.json": (
        lambda: HEAD + '"neurons": [], "synapses": [\n' + SYNAPSE * 2_000_001 + "0]\n}",
        "2,000,000 synapses",
    ),
    "number.json": (lambda: HEAD + '"next_id": ' + "9" * 1_000_000 + "}", "not valid JSON"),
    "in_itself.json": (lambda: network(modules=[{"id": 1, "modules": [1]}]), "contains itself"),
    "task.json": (
        lambda: masked((1, "SyncTags", {"tags": {"x": {"type": "Robot", "description": "x"}}})),
        "cannot hold a Robot",
    ),
    "power.json": (lambda: equation("3999999**3999999"), "no finite number"),
    "tower.json": (lambda: equation("9**" * 100 + "9"), "no finite number"),
    "brackets.json": (lambda: equation("(" * 400 + "1" + ")" * 400), "cannot read the equation"),
    "signs.json": (lambda: equation("-" * 900 + "1"), "nests too deeply"),
    "long.json": (lambda: equation("1+" * 100_000 + "1"), "at most 1000 characters"),
    "count.json": (lambda: masked(at_least(200_000)), GROWS),
    "full.json": (lambda: masked(at_least(9000), (1, "FullyConnected", {})), "2,000,000 synapses"),
    "layers.json": (lambda: masked(at_least(2000), (1, "Layers", {"sizes": [900]})), GROWS),
    "field.json": (lambda: masked(at_least(900), (1, "NeuralField", {"reach": 10**18})), GROWS),
    "groups.json": (
        lambda: masked(
            *(at_least(1400, owner) for owner in (1, 2)),
            (1, "ConnectGroups", {"target": 2}),
            holders=2,
            kind="groups",
        ),
        GROWS,
    ),
    "density.json": (
        lambda: masked(at_least(2), (1, "Density", {"min": 1e300, "unit": "synapses"})),
        "2,000,000 synapses",
    ),
    "fight.json": (
        lambda: masked(at_least(90), (1, "FullyConnected", {}), (1, "PreventConnections", {})),
        GROWS,
    ),
    "doubling.json": (doubling, GROWS),
    "own_clone.json": (lambda: cloning((2, 1)), "cannot overlap its master"),
    "pair.json": (
        lambda: masked(
            (1, "Clone", {"master": 2, "pairs": [[3, 1]]}), holders=2, neurons=[{"id": 3}]
        ),
        "cannot be a pair",
    ),
    "each_other.json": (lambda: cloning((2, 3), (4, 1)), "the repairs never end"),
    "deep.onn": (lambda: NET + "<a>" * 1_000_000, "nests more than 64 deep"),
    "cut.onn": (lambda: NET + '<neuron id="1" bias="0"/>\n' * 190_000, "cut short"),
    "junk.onn": (lambda: NET + "<a/>" * 10_000_000 + "</net>", "elements that NERD does not know"),
    "neurons.onn": (lambda: NET + '<neuron id="1" bias="0"/>' * 200_001, "at most 200,000 neurons"),
    "laughs.onn": (laughs, "declares XML entities"),
    "defaults.onn": (
        lambda: (
            f'<!DOCTYPE net [<!ATTLIST neuron id CDATA "{"1" * 200_000}">]>{NET}'
            + "<neuron/>" * 20_000
            + "</net>"
        ),
        "neuron has no bias",
    ),
    "in_itself.onn": (
        lambda: NET + '<module id="1"><subModules><subModule id="1"/></subModules></module></net>',
        "contains itself",
    ),
    "power.onn": (lambda: onn_equation("Math.pow(3999999, 3999999)"), "no finite number"),
}


def write_bad_files(folder):
    """Path → a part of the message."""
    for name, (text, _) in BAD_FILES.items():
        (folder / name).write_text(text())
    for name in "huge.json", "huge.onn":
        with (folder / name).open("wb") as sparse:
            sparse.truncate(2**31)
    messages = {name: message for name, (_, message) in BAD_FILES.items()}
    messages |= dict.fromkeys(["huge.json", "huge.onn"], "larger than 256 MB")
    return {folder / name: message for name, message in messages.items()}
