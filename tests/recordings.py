"""Recordings made by formula, so that drawing them needs no simulator."""

import numpy as np

from icone.worlds import Recording

RED, GREY, UNSEEN = (1, 0, 0, 1), (0.3, 0.3, 0.3, 1), (0, 1, 0, 0)
GROUND = "plane", (0, 0, 1), (0, 0, 0), GREY
BALL = "sphere", (0.2, 0, 0), (0, 0, 0.2), RED


def recording(robot=(BALL,), scenery=(GROUND,), frames=101, velocity=(1, 0, 0), spin=0.0):
    """Geoms are (type, size, position, colour). The robot glides, and spins about y."""
    geoms, time = [*scenery, *robot], np.arange(frames) / 100
    types, sizes, starts, colours = ([geom[part] for geom in geoms] for part in range(4))
    static = np.arange(len(geoms)) < len(scenery)
    moving = time[:, None] * ~static
    positions = np.reshape(starts, (-1, 3)) + moving[..., None] * velocity
    cos, sin, zero = np.cos(spin * moving), np.sin(spin * moving), 0 * moving
    rotations = np.stack([cos, zero, sin, zero, zero + 1, zero, -sin, zero, cos], axis=-1)
    signals = np.sin(7 * time)[:, None, None]
    return Recording(
        time=time,
        steps=np.array([frames]),
        sensor_names=("<eye>",),
        sensors=signals,
        motor_names=("$arm$",),
        motors=-signals,
        body_names=(),
        body_positions=np.zeros((frames, 1, 0, 3), np.float32),
        body_rotations=np.zeros((frames, 1, 0, 3, 3), np.float32),
        geom_names=tuple(types),
        geom_types=tuple(types),
        geom_static=static,
        geom_sizes=np.reshape(sizes, (1, -1, 3)).astype(float),
        geom_colours=np.reshape(colours, (1, -1, 4)).astype(float),
        geom_positions=positions[:, None].astype(np.float32),
        geom_rotations=rotations.reshape(frames, 1, len(geoms), 3, 3).astype(np.float32),
    )


def red(picture):
    """Which pixels show a red geom."""
    pixels = np.asarray(picture.convert("RGB")).astype(int)
    return (pixels[..., 0] > 120) & (pixels[..., 1:].max(axis=-1) < 70)
