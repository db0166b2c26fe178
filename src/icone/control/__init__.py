"""Networks compiled to arrays, and the kernels that step them."""

from icone.control.batch import ControllerBatch
from icone.control.compiled import CompiledNetwork, compile_network
from icone.control.controller import Controller

__all__ = ["CompiledNetwork", "Controller", "ControllerBatch", "compile_network"]
