"""The studio in a headless Chromium without a graphics card: opening, panning and editing.

`ICONE_STUDIO_NETWORK` names a further network file to measure.
"""

import gc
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
import psutil

import icone
from benchmarks.table import Figure
from icone.constraints import Clone
from icone.network.freedom import freedom
from icone.studio.document import Document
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
    return frames;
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
            gc.freeze()  # as `icone studio` does
            studio = StudioPage(browser, server)
            return [figure for file in files for figure in _figures(studio, file.name)]


def _cpu_seconds() -> float:
    """Of the server and the browser together. Unlike the clock, it holds on a busy machine."""
    browser = [p for p in psutil.Process().children(recursive=True) if "chrom" in p.name()]
    return time.process_time() + sum(sum(process.cpu_times()[:2]) for process in browser)


def _figures(studio: Any, key: str) -> Iterator[Figure]:
    page = studio.page
    page.goto(studio.server.url)
    page.get_by_role("dialog").wait_for()
    start, used = time.perf_counter(), _cpu_seconds()
    studio.open(key)
    net = studio.net

    def figures(work: str, milliseconds: float, count: float = 1) -> list[Figure]:
        nonlocal used
        cpu, used = 1000 * (_cpu_seconds() - used) / count, _cpu_seconds()
        work = f"Studio, {len(net.neurons):,} neurons: {work}"
        return [
            Figure(work, ms, math.nan, unit, "")
            for ms, unit in ((milliseconds, "ms"), (cpu, "CPU ms"))
        ]

    yield from figures("open", 1000 * (time.perf_counter() - start))
    for work, steps in ("a frame of panning, all in view", 0), ("the same, zoomed in", 4):
        for _ in range(steps):
            studio.press("+")
        page.mouse.move(*studio.pixel((0.3, 0.5)))
        page.mouse.down(button="middle")
        used, frames = _cpu_seconds(), page.evaluate(PAN)
        yield from figures(work, 2000 / frames, frames)
        page.mouse.up(button="middle")
    for work, requests in _edits(studio.server.desk.documents[key]).items():
        times = [page.evaluate(EDIT, request) for request in requests]
        yield from figures(work, statistics.median(times), len(times))


def _edits(document: Document) -> dict[str, list[tuple[str, object]]]:
    """Each is made at a master, so that copies follow."""
    net, known = document.net, freedom(document.net)
    cloned = [net.synapses[id] for id in known.weights if id in known.classes.members][:7]
    spots = [(net.parent(s.target), document.scene.places[s.target].centre + 40) for s in cloned]
    return {
        "change a weight": [
            ("elements/set", {"ids": [s.id], "values": {"weight": 0.123}}) for s in cloned
        ],
        "delete a synapse": [("elements/remove", {"ids": [s.id]}) for s in cloned],
        "add a neuron": [
            ("elements/neuron", {"module": m, "at": [at.real, at.imag]}) for m, at in spots
        ],
    }
