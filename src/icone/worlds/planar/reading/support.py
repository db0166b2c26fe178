"""The features of MuJoCo that the planar engine lacks, so that none is silently ignored."""

import mujoco
import numpy as np

from icone.worlds.arrays import Floats, Mask
from icone.worlds.planar.reading.parameters import Parameters, refusal

_ABSENT = {"ntendon": "tendons", "nflex": "flexes", "nplugin": "plugins", "npair": "contact pairs"}
_ZERO_OPTIONS = (
    *("cone", "density", "viscosity", "noslip_iterations"),
    *("fricmix", "solmix", "disableactuator"),
)
_ZERO_FIELDS = {
    "body": ("body_gravcomp",),
    "joint": ("jnt_actfrclimited", "jnt_stiffnesspoly", "jnt_springyield"),
    "geom": ("geom_adhesion", "geom_surfacevel"),
    "actuator": (
        *("actuator_dyntype", "actuator_gaintype", "actuator_trntype", "actuator_delay"),
        *("actuator_armature", "actuator_damping", "actuator_dampingpoly"),
    ),
    "sensor": ("sensor_delay", "sensor_interval"),
}
_ZERO_DOF_FIELDS = ("dof_frictionloss", "dof_dampingpoly")
_HONOURED_FLAGS = {
    *("contact", "filterparent", "gravity", "refsafe"),
    # These change how MuJoCo reaches its answer, but not the answer.
    *("island", "midphase", "warmstart", "autoreset", "nativeccd", "energy", "fwdinv"),
}


def check_support(parameters: Parameters) -> None:
    model, options = parameters.model, parameters.model.opt
    for count, elements in _ABSENT.items():
        if getattr(model, count):
            raise refusal(f"the model's {elements}", "it has no such elements")
    for name in _ZERO_OPTIONS:
        if getattr(options, name):
            raise refusal(f"the option {name}", "only its default is supported")
    if options.integrator == mujoco.mjtIntegrator.mjINT_DISCRETE:
        raise refusal("the integrator discrete", "valid: Euler, implicit, implicitfast, RK4")
    if options.gravity[1]:
        raise refusal("the option gravity", "it points out of the x-z plane")
    for flag in sorted(changed_flags(model) - _HONOURED_FLAGS):
        raise refusal(f"the flag {flag}", "only its default is supported")
    if not model.nv:
        raise refusal("the model", "it has no joint")

    for kind, names in _ZERO_FIELDS.items():
        for name in names:
            parameters.refuse(
                kind, _used(getattr(model, name)), f"its {_word(name)} is not supported"
            )
    for name in _ZERO_DOF_FIELDS:
        used = np.bincount(model.dof_jntid, _used(getattr(model, name))) > 0
        parameters.refuse("joint", used, f"its {_word(name)} is not supported")
    for kind, prefix in (("joint", "jnt"), ("geom", "geom"), ("equality", "eq")):
        powers = getattr(model, f"{prefix}_solimp")[:, 4]
        parameters.refuse(kind, (powers > 1) & (powers != 2), "its solimp's power must be 1 or 2")
    parameters.refuse("joint", model.jnt_type == int(mujoco.mjtJoint.mjJNT_BALL), "it is a ball")
    parameters.refuse("actuator", model.actuator_biastype > 1, "its biastype is not supported")


def changed_flags(model: mujoco.MjModel) -> set[str]:
    """The flags that are not at their default, as MJCF spells them."""
    kinds = (
        (mujoco.mjtDisableBit, model.opt.disableflags),
        (mujoco.mjtEnableBit, model.opt.enableflags),
    )
    return {
        _word(name).lower()
        for bits, flags in kinds
        for name, bit in bits.__members__.items()
        if "_" in name and flags & int(bit)
    }


def _used(values: Floats) -> Mask:
    used: Mask = np.any(values != 0, axis=tuple(range(1, values.ndim)))
    return used


def _word(name: str) -> str:
    return name.partition("_")[2]
