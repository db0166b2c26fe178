"""NERD's own networks, exported."""

import pytest
from formats.c_code import needs_compiler, step_errors
from formats.test_onn_reference import NAMES, expected, load

pytestmark = [
    needs_compiler,
    pytest.mark.skipif(not NAMES, reason="NERD's files are not in ../shared/reference/onn"),
]
DISTINCT = {expected(name)["sha256"]: name for name in NAMES}.values()
# A float may put the last bit of the robots' 16-bit tanh on the other side of a rounding.
TOLERANCE = {"double": 1e-13, "float": 1e-4, "fixed": 1e-3}


@pytest.mark.parametrize("name", DISTINCT)
def test_single_steps(name):
    for numbers, tolerance in TOLERANCE.items():
        assert step_errors(load(name), 12, numbers=numbers).max() < tolerance, numbers
