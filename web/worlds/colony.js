// Draws the colony: species by shape, purpose by colour, and less detail as numbers grow.

import { theme } from "../core/theme.js";
import { CROSS, disc, RIPPLE, SIZE, TONE } from "./pen.js";

/** @import { Pen, Scene } from "./pen.js" */

const ANT = 0;
const SPIDER = 1;
const MOST_WITH_LEGS = 500;
const MOST_WITH_SHAPES = 3000;

/** By species. */
const BODIES = [
  [disc(2.5, -4.4), disc(1.5, -0.6), disc(1.9, 2.8)],
  [disc(4.8, -2), disc(2.6, 4)],
].map((parts) => {
  const body = new Path2D();
  for (const part of parts) body.addPath(part);
  return body;
});
const LEGS = [
  new Path2D("M4 1l3 2M4-1l3-2"),
  new Path2D(
    "M2 0l4 6 4 1M2 0l4-6 4-1M1 0l1 7 2 3M1 0l1-7 2-3M0 0l-3 7-2 3M0 0l-3-7-2-3M0 0l-7 5-3 1M0 0l-7-5-3-1",
  ),
];
const SIMPLE = [new Path2D("M4 0L-4 2.4V-2.4z"), disc(3.6)];
/** Purpose is backed by shape: a fighter bares its jaws. */
const JAWS = new Path2D("M5 2.2l5 .8-1.5-2M5-2.2l5-.8-1.5 2");

/**
 * A spider's abdomen empties as it loses health.
 * @param {Pen} pen
 * @param {Pick<Scene, "shape" | "x" | "y" | "headingX" | "headingY" | "tone" | "amount">} bug
 */
function drawBug(pen, { shape, x, y, headingX, headingY, tone, amount }) {
  const colour = theme.tones[tone];
  pen.place(x, y, 1.1, headingX, headingY).stroke(LEGS[shape], colour, 1).fill(BODIES[shape], colour);
  if (tone === TONE.red) pen.stroke(JAWS, colour, 1.3);
  if (amount === 0) return;
  const wound = new Path2D("M-2 0");
  wound.arc(-2, 0, 3.7, Math.PI * (1 - amount), Math.PI * (1 + amount));
  pen.fill(wound, theme.ground);
}

/**
 * Thousands of canvas calls would cost more than the simulation, so a swarm is written as pixels.
 * @param {Pen} pen
 * @param {Scene} scene
 */
function drawSwarm({ context, scale }, scene) {
  const { width, height } = context.canvas;
  if (swarm.canvas.width !== width || swarm.canvas.height !== height || !swarm.image) {
    Object.assign(swarm.canvas, { width, height });
    swarm.image = new ImageData(width, height);
  }
  const pixels = new Uint32Array(swarm.image.data.buffer).fill(0);
  const colours = theme.tones.map(
    (css) => new Uint32Array(Uint8Array.from([...(css.match(/\d+/g) ?? []), 255], Number).buffer)[0],
  );
  const sides = [1.1, 2.2].map((side) => Math.max(Math.round(side * scale), Math.floor(side)));
  scene.each(({ shape, x, y, tone }) => {
    const side = sides[shape];
    const corner = Math.floor((y / SIZE) * (height - side)) * width + Math.floor((x / SIZE) * (width - side));
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side; column++) pixels[corner + row * width + column] = colours[tone];
    }
  });
  swarm.canvas.getContext("2d")?.putImageData(swarm.image, 0, 0);
  context.resetTransform();
  context.globalAlpha = 1;
  context.drawImage(swarm.canvas, 0, 0);
}

const swarm = {
  canvas: document.createElement("canvas"),
  image: /** @type {ImageData | undefined} */ (undefined),
};

/**
 * @param {number} shape
 * @param {number} tone
 * @returns {(pen: Pen, centre: number) => void}
 */
const specimen =
  (shape, tone, amount = 0) =>
  (pen, centre) =>
    drawBug(pen, { shape, x: centre, y: centre, headingX: 1, headingY: 0, tone, amount });

/** @type {import("./index.js").Artist} */
export const colony = {
  wraps: false,

  draw(pen, scene) {
    if (scene.count > MOST_WITH_SHAPES) drawSwarm(pen, scene);
    else if (scene.count <= MOST_WITH_LEGS) scene.each((bug) => drawBug(pen, bug));
    else
      scene.each(({ shape, x, y, headingX, headingY, tone }) =>
        pen.place(x, y, 1, headingX, headingY).fill(SIMPLE[shape], theme.tones[tone]),
      );
  },

  legend: [
    ["ant", specimen(ANT, TONE.ink)],
    ["spider", specimen(SPIDER, TONE.ink)],
    ["to mate", specimen(ANT, TONE.blue)],
    ["to fight", specimen(ANT, TONE.red)],
    ["wounded", specimen(SPIDER, TONE.grey, 2 / 3)],
    ["birth", (pen, c) => pen.place(c, c).stroke(RIPPLE, theme.tones[TONE.blue], 1.6)],
    ["fight", (pen, c) => pen.place(c, c).stroke(CROSS, theme.ink, 1.6)],
  ],
};
