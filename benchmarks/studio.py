"""The studio in a headless Chromium without a graphics card: opening, panning and editing.

`ICONE_STUDIO_NETWORK` names a further network file to measure.
"""

import math
import os
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

import icone
from benchmarks.table import Figure
from icone.constraints import Clone
from icone.network.freedom import freedom
from icone.studio.server import Server

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from studio_page import StudioPage, chromium

# The events are made in the page, since Playwright sends fewer than one for each frame.
PAN = """async () => {
    const canvas = document.querySelectorAll("canvas.sheet")[1], start = performance.now();
    let frames = 0;
    for (; performance.now() - start < 2000; frames++) {
        const [clientX, clientY] = [300 + 150 * Math.sin(frames / 9), 380 + frames % 40];
        canvas.dispatchEvent(new PointerEvent("pointermove", {clientX, clientY}));
        await new Promise(requestAnimationFrame);
    }
    return 1000 * frames / (performance.now() - start);
}"""
EDIT = """async ([path, body]) => {
    const start = performance.now();
    if (!await studio.edit(path, body)) throw new Error(studio.state().notice.text);
    await new Promise(drawn => requestAnimationFrame(() => setTimeout(drawn)));
    return performance.now() - start;
}"""


def legs(count: int, neurons: int = 50) -> icone.Network:
    """Modules with three synapses for each neuron. Every second one is a clone."""
    net, random = icone.Network(), np.random.default_rng(1)
    with net.editing():
        for leg in range(0, count, 2):
            module = net.add_module(f"leg{leg}", inputs=2, outputs=2)
            ids = [net.new_neuron(module=module) for _ in range(neurons - 4)]
            for slot in random.choice(len(ids) ** 2, 3 * neurons, replace=False).tolist():
                net.new_synapse(ids[slot // len(ids)], ids[slot % len(ids)], random.normal())
            net.constrain(net.add_module(f"leg{leg + 1}"), Clone(module))
    return net


def measure() -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        icone.save(legs(100), Path(folder, "legs.json"))
        if further := os.environ.get("ICONE_STUDIO_NETWORK"):
            shutil.copy(further, folder)
        files = sorted(Path(folder).iterdir())
        with Server(folder).in_background() as server, chromium() as browser:
            studio = StudioPage(browser, server)
            return [figure for file in files for figure in _figures(studio, file.name)]


def _figures(studio: Any, key: str) -> Iterator[Figure]:
    page, start = studio.page, time.perf_counter()
    studio.open(key)
    net, seconds = studio.net, time.perf_counter() - start

    def figure(work: str, value: float, unit: str) -> Figure:
        size = f"{len(net.neurons):,} neurons, {len(net.synapses):,} synapses"
        return Figure(f"Studio, {size}: {work}", value, math.nan, unit, "")

    yield figure("open", seconds, "s")
    known = freedom(net)
    copied = [net.synapses[id] for id in known.weights if id in known.classes.members]
    spots = [
        (net.parent(s.target), studio.server.desk.documents[key].scene.places[s.target].centre)
        for s in copied
    ]
    edits = {
        "change a cloned weight": [
            ("elements/set", {"ids": [s.id], "values": {"weight": 0.123}}) for s in copied
        ],
        "delete a cloned synapse": [("elements/remove", {"ids": [s.id]}) for s in copied],
        "add a neuron to a master": [
            ("elements/neuron", {"module": module, "at": [at.real + 40, at.imag]})
            for module, at in spots
        ],
    }
    for work, requests in edits.items():
        times = [page.evaluate(EDIT, request) for request in requests[:7]]
        yield figure(work, statistics.median(times), "ms")
    for work, steps in ("pan, all in view", 0), ("pan, zoomed in", 4):
        for _ in range(steps):
            studio.press("+")
        page.mouse.move(*studio.pixel((0.3, 0.5)))
        page.mouse.down(button="middle")
        yield figure(work, page.evaluate(PAN), "frames/s")
        page.mouse.up(button="middle")
