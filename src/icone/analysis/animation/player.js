async function iconePlay(player, scene) {
  // A page may hold many players, and those out of sight cost nothing.
  let visible, wake;
  new IntersectionObserver((entries) => (visible = entries.at(-1).isIntersecting) && wake()).observe(player);
  const inSight = () => new Promise((resolve) => (wake = resolve));
  await inSight();

  const canvas = player.querySelector("canvas");
  const pen = canvas.getContext("2d");
  const controls = player.querySelector("form").elements;
  const style = getComputedStyle(player);

  const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
  const plus = (a, b, times) => a.map((part, i) => part + times * b[i]);
  const unit = (a) => a.map((part) => part / (Math.hypot(...a) || 1));
  const cross = (a, b) => [1, 2, 0].map((i) => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);
  const seen = (point) => scene.view.map((axis) => dot(axis, point));

  const bytes = Uint8Array.from(atob(scene.changes), (letter) => letter.charCodeAt(0));
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const columns = new Int32Array(await new Response(inflated).arrayBuffer());
  for (let i = 0; i < columns.length; i++) if (i % scene.frames) columns[i] += columns[i - 1];

  function stateAt(time) {
    const exact = (time / (scene.duration || 1)) * (scene.frames - 1);
    const before = Math.floor(exact), after = Math.min(before + 1, scene.frames - 1);
    const state = scene.units.map((size, column) => {
      const [a, b] = [before, after].map((frame) => columns[column * scene.frames + frame]);
      return size * (a + (b - a) * (exact - before));
    });
    const solids = scene.solids.map((solid, index) => {
      const [at, first, second] = [2, 5, 8].map((i) => state.slice(9 * index + i, 9 * index + i + 3));
      const x = unit(first), z = unit(cross(x, second)), axes = [x, cross(z, x), z];
      const place = (vertex) => axes.reduce((sum, axis, i) => plus(sum, axis, vertex[i]), at);
      return { ...solid, at, vertices: solid.vertices.map(place) };
    });
    return { camera: state, solids };
  }

  function patches({ faces, radius, colour }, vertices) {
    const shaded = (share) => colour.map((part, i) => (i < 3 ? part * share : part));
    if (!faces.length) {
      const lit = vertices.map((vertex) => plus(vertex, scene.light, radius / 4));
      return [[vertices, shaded(scene.ambient), radius], [lit, colour, 0.76 * radius]];
    }
    return faces.flatMap((face) => {
      const [a, b, c] = (face = face.map((index) => vertices[index]));
      const normal = unit(cross(plus(b, a, -1), plus(c, a, -1)));
      const share = scene.ambient + (1 - scene.ambient) * Math.max(dot(normal, scene.light), 0);
      return normal[2] > 1e-3 ? [[face, shaded(share), 0]] : [];
    });
  }

  const centre = (solids) => solids.reduce((sum, s) => plus(sum, s.at, 1 / solids.length), [0, 0, 0]);
  const origin = centre(stateAt(0).solids);

  function draw(time) {
    const width = (canvas.width = Math.round(canvas.clientWidth * devicePixelRatio));
    const height = (canvas.height = Math.round(canvas.clientHeight * devicePixelRatio));
    const { camera, solids } = stateAt(time), zoom = height / scene.span;
    const pixel = ([x, y]) => [width / 2 + (x - camera[0]) * zoom, height / 2 - (y - camera[1]) * zoom];
    const tones = {};
    const css = (colour) =>
      colour.map ? `rgb(${colour.slice(0, 3).join(" ")}/${colour[3] / 255})`
                 : (tones[colour] ??= style.getPropertyValue(`--${colour}`));

    function paint([points, colour, radius]) {
      const pixels = points.map(pixel);
      if (pixels.every(([x]) => x < -radius * zoom) || pixels.every(([x]) => x > width + radius * zoom)) return;
      pen.beginPath();
      // The nudge gives a sphere's line a length, without which it would not be drawn.
      pixels.forEach(([x, y], i) => pen.lineTo(x + i / 1000, y));
      pen.fillStyle = pen.strokeStyle = css(colour);
      pen.lineWidth = Math.max(2 * radius * zoom, 0.6);
      if (!radius) pen.closePath(), pen.fill();
      pen.stroke();
    }

    Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });
    scene.backdrop.forEach(paint);
    pen.font = `${12 * devicePixelRatio}px system-ui, sans-serif`;
    pen.fillStyle = css("mark");
    for (const label of scene.labels) {
      const [x, y] = pixel(label);
      if (Math.abs(x - width / 2) < width) pen.fillText(label[2], x, y);
    }
    solids.sort((a, b) => seen(a.at)[2] + a.radius - seen(b.at)[2] - b.radius);
    for (const solid of scene.floor === null ? [] : solids) {
      const flattened = solid.vertices.map(([x, y, z]) => seen([x, y, scene.floor + z / 1000]));
      for (const [points, , radius] of patches(solid, flattened)) paint([points, "shadow", radius]);
    }
    for (const solid of solids) patches(solid, solid.vertices.map(seen)).forEach(paint);
    const [x, y] = plus(centre(solids), origin, -1);
    controls.clock.value = `${time.toFixed(1)} s · ${Math.hypot(x, y).toFixed(2)} m`;
  }

  let playing, last;
  function setPlaying(on) {
    controls.play.textContent = (playing = on) ? "Pause" : "Play";
  }
  async function tick(now) {
    if (playing) {
      const passed = Math.min((now - (last ?? now)) / 1000, 0.2) * controls.speed.value;
      controls.time.value = (controls.time.valueAsNumber + passed) % (scene.duration || 1);
      redraw();
    }
    last = now;
    if (!visible) await inSight().then(redraw);
    requestAnimationFrame(tick);
  }
  const redraw = () => visible && draw(controls.time.valueAsNumber);

  controls.time.max = scene.duration;
  controls.time.oninput = () => (setPlaying(false), redraw());
  controls.play.onclick = canvas.onclick = () => setPlaying(!playing);
  new ResizeObserver(redraw).observe(canvas);
  matchMedia("(prefers-color-scheme: dark)").onchange = redraw;
  setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  redraw();
  requestAnimationFrame(tick);
}
