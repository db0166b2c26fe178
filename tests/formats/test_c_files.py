"""The pair of files: names of all kinds, the options, and what a failure leaves behind."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from control.networks import chain
from formats.c_code import as_network, compiled, needs_compiler, run_program, step_errors

import icone
from icone.network import models as m

pytestmark = needs_compiler

NAMES = [
    *("int", "return", "NULL", "errno", "ONE", "number", "steps", "S", "s", "H", "_", "__LINE__"),
    *("*/ oops /*", "/*/", "**//", "a??/", "???=", "??", "back\\", "\\\n", "line\nbreak\r", "\0"),
    *(
        '"quoted"',
        "%s%n",
        "#define x",
        "// rest",
        "größe",
        "grosse",
        "膝",
        "肘",
        "🦵",
        "\u202eevil",
    ),
    *("a b", "a-b", "A/B", "a_b_2", "a.b", "", "", "unnamed_2", "1st", "x" * 5000, "x" * 5001),
]


@pytest.mark.parametrize("numbers", ["float", "fixed"])
@pytest.mark.parametrize("boards", [False, True])
def test_whatever_things_are_called(numbers, boards):
    net, last = icone.Network(), None
    for name in NAMES:
        module = net.put(icone.network.Module(net.new_id(), name, tags={"board": name}))
        sensor = net.new_neuron(name, module, role="sensor")
        motor = net.new_neuron(name, module, role="motor")
        net.new_synapse(sensor, motor, 0.5)
        model = m.Weighted() if numbers == "fixed" else m.Hebbian()
        net.new_synapse(last or motor, last := motor, -0.5, model=model)
    assert step_errors(net, 4, numbers=numbers, boards=boards).max() < 1e-4


@pytest.mark.parametrize("numbers", ["float", "fixed"])
@pytest.mark.parametrize("roles", [[], ["sensor"], ["hidden"], ["motor"]])
def test_networks_with_next_to_nothing(roles, numbers):
    net = icone.Network()
    for role in roles:
        net.add_neuron(role, role=role, bias=0.5)
    assert step_errors(net, 2, numbers=numbers).max() < 1e-4


def test_several_exports_link_into_one_program(tmp_path):
    prefixes = {"int": "int", "2 legs": "net_2_legs", "膝": "net", "Läufer.v2": "laufer_v2"}
    main = "#include <stdio.h>\n" + "".join(f'#include "{name}.h"\n' for name in prefixes)
    main += "int main(void) { float in = 1, out;"
    for k, (name, prefix) in enumerate(prefixes.items()):
        icone.save(as_network(chain(k / 4)), tmp_path / f"{name}.c")
        main += f"{{ {prefix}_state s; {prefix}_reset(&s); {prefix}_step(&s, &in, &out); }}"
        main += 'printf("%g ", (double)out);'
    printed = run_program(tmp_path, main + "}\n", *(f"{name}.c" for name in prefixes))
    assert printed.tolist() == [0, 0.25, 0.5, 0.75]


@pytest.mark.parametrize("numbers", ["float", "fixed"])
def test_motors_fade_in_by_their_own_tag_or_else_the_network_s(numbers):
    net = icone.Network()
    for name, tags in ("slow", {}), ("quick", {"fade_in": 40}), ("at once", {"fade_in": 0}):
        net.add_neuron(name, role="motor", bias=1.0, transfer=m.Ramp(), flip=True, **tags)
    net.set_tags({"fade_in": 80})
    for options, slow in ({}, 4), ({"fade_in": 160}, 8):
        c = compiled(net, numbers=numbers, rate=50, **options)
        commands = np.vstack([c.step(np.zeros((1, 0))) for _ in range(10)])
        assert np.array_equal(
            -commands.T, [np.minimum(np.arange(10) / slow, 1), [0, 0.5, *[1] * 8], [1] * 10]
        )


def test_a_reading_that_is_nan_counts_as_0():
    c = compiled(chain(0.5))
    commands = [c.step(np.array([[x]]))[0, 0] for x in (np.nan, np.inf, -np.inf)]
    assert commands == [0, 0.5, -0.5]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("net.c", {"numbers": "int"}, "'int'; valid: .*fixed"),
        ("net.c", {"fixed": True}, "unknown option 'fixed'; valid: .*numbers"),
        ("net.c", {"fade_in": 100}, "needs the steps per second; give --rate"),
        ("net.c", {"fade_in": -1, "rate": 1}, "the fade-in cannot be -1"),
        ("net.c", {"rate": float("nan")}, "the rate cannot be nan"),
        ("net.json", {"numbers": "fixed"}, "only a .c file has options .numbers."),
        ('a"b.c', {}, "cannot include a header named"),
        ("math.c", {}, "cannot include a header named"),
    ],
)
def test_mistakes_write_nothing(name, options, message, tmp_path):
    with pytest.raises(icone.IconeError, match=message):
        icone.save(as_network(chain(1.0)), tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_a_user_s_own_header_is_never_replaced(tmp_path):
    (tmp_path / "robot.h").write_text("void drive(void);")
    with pytest.raises(icone.IconeError, match="not a header that icone exported"):
        icone.save(as_network(chain(1.0)), tmp_path / "robot.c")
    assert contents(tmp_path) == {"robot.h": b"void drive(void);"}


@pytest.mark.parametrize("exported_before", [False, True])
@pytest.mark.parametrize("method", ["write_text", "replace"])
@pytest.mark.parametrize("file", ["net.h", "net.c"])
def test_a_failure_leaves_both_files_as_they_were(
    file, method, exported_before, tmp_path, monkeypatch
):
    if exported_before:
        icone.save(as_network(chain(1.0)), tmp_path / "net.c")
    before, works = contents(tmp_path), getattr(Path, method)

    def fails(path, *arguments, **named):
        if file in path.name and path.suffix == ".partial":
            raise OSError(28, "No space left on device")
        return works(path, *arguments, **named)

    monkeypatch.setattr(Path, method, fails)
    with pytest.raises(icone.IconeError, match=f"cannot write .*{file}: No space"):
        icone.save(as_network(chain(1.0, 2.0)), tmp_path / "net.c")
    assert contents(tmp_path) == before


def test_a_source_refuses_the_header_of_another_export(tmp_path):
    icone.save(as_network(chain(1.0)), tmp_path / "net.c")
    stale = (tmp_path / "net.h").read_bytes()
    icone.save(as_network(chain(2.0)), tmp_path / "net.c")
    (tmp_path / "net.h").write_bytes(stale)
    done = subprocess.run(["cc", "-E", "net.c"], cwd=tmp_path, capture_output=True, text=True)
    assert "The header is from another export" in done.stderr
