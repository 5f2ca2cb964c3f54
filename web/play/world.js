// The world's canvas: drawing, and selecting a creature by pointer or keyboard.

import { byId, fill, fitCanvas, h, isShown, setText } from "../core/dom.js";
import { announce } from "../core/notices.js";
import { reducedMotion, theme } from "../core/theme.js";
import { ARTISTS } from "../worlds/index.js";
import { Pen, Scene, SIZE } from "../worlds/pen.js";

/**
 * @param {import("../core/app.js").App} app
 * @param {import("../core/runner.js").Runner} runner
 */
export function mountWorld(app, runner) {
  const [canvas, pinned] = ["world-canvas", "pinned-canvas"].map((id) => byId(id, "canvas"));
  const artist = () => ARTISTS[app.world.name];

  const paint = (/** @type {HTMLCanvasElement} */ target) => {
    if (!isShown(target)) return;
    fitCanvas(target);
    // Creatures stay legible on a small board.
    const pen = new Pen(target, target.width / SIZE, Math.max(1, 400 / target.clientWidth));
    const creature = app.session.inspection();
    const selected = creature?.is_in_a === (target === pinned) ? creature : undefined;
    if (selected) pen.surroundings(selected, artist().wraps);
    pen.focus = selected?.at && { id: selected.id, ...selected.at };
    const scene = new Scene(app.session.scene(target === pinned));
    artist().draw(pen, scene);
    if (!reducedMotion.matches) pen.marks(scene);
    if (pen.focus) pen.halo(pen.focus);
  };
  const draw = () => {
    // A replay from a checkpoint would make the picture jump back.
    if (app.status.destination !== undefined && app.status.tick < app.status.frontier) return;
    paint(canvas);
    paint(pinned);
  };
  app.on("frame", draw);
  new ResizeObserver(draw).observe(canvas);

  let legendFor = "";
  app.on("slow", () => {
    setText(byId("world-summary"), app.session.describe());
    if (legendFor !== app.world.name + theme.isDark)
      fill(byId("world-legend"), artist().legend.map(legendItem));
    legendFor = app.world.name + theme.isDark;
  });

  for (const target of [canvas, pinned]) {
    const isA = target === pinned;
    target.addEventListener("click", (event) => {
      const scale = SIZE / target.clientWidth;
      runner.command((session) =>
        session.select_at(event.offsetX * scale, event.offsetY * scale, Math.max(34, 22 * scale), isA),
      );
    });
    target.addEventListener("keydown", (event) => {
      if (event.key === " ") runner.toggle();
      else if (event.key === "Escape") runner.command((session) => session.select_nobody());
      else if (event.key.startsWith("Arrow"))
        runner.command((session) => session.select_next(/Right|Down/.test(event.key), isA));
      else return;
      event.preventDefault();
      const selected = app.session.inspection();
      announce(selected ? `${selected.name}. ${selected.why.summary}` : app.session.describe());
    });
  }
}

/** @param {import("../worlds/index.js").Artist["legend"][number]} entry */
function legendItem([label, draw]) {
  const icon = h("canvas", { width: 56, height: 56 });
  draw(new Pen(icon, 2, 1), 14);
  return h("li", {}, icon, label);
}
