// Draws the foraging world. Each need has a colour and a sign: a leaf, a drop or a heart.

import { theme } from "../core/theme.js";
import { CROSS, disc, SPARK, TONE } from "./pen.js";

/** @import { Pen, Scene } from "./pen.js" */

/** As in `foraging/view.rs`. */
const SHAPE = { food: 0, water: 1, corpse: 2, walker: 3, consumer: 4, explorer: 5 };
const MOST_IN_DETAIL = 250;

const BODY = new Path2D("M15 0L6.5 7.6A10 10 0 1 1 6.5-7.6z");
const ROUND = disc(10);
/** @type {Record<number, Path2D>} */
const SIGNS = {
  [TONE.amber]: new Path2D("M-5 5Q-6-5 5-5Q6 5-5 5z"),
  [TONE.blue]: new Path2D("M0-6.5Q4.6-1 4.6 1.6A4.6 4.4 0 0 1-4.6 1.6Q-4.6-1 0-6.5z"),
  [TONE.pink]: new Path2D("M0 5.5C-9-1-3.5-7.5 0-2.5C3.5-7.5 9-1 0 5.5z"),
};
const SMILE = new Path2D("M-4.5 2Q0 6.5 4.5 2M-3.3-3.2v1M3.3-3.2v1");

/**
 * The ring shows a source's load.
 * @param {Pen} pen
 * @param {Pick<Scene, "x" | "y" | "tone" | "amount">} source
 */
function drawSource(pen, { x, y, tone, amount }, size = 1) {
  const [colour, load] = [theme.tones[tone], new Path2D()];
  load.arc(0, 0, 17, -Math.PI / 2, (2 * amount - 0.5) * Math.PI);
  pen.place(x, y, size).fill(disc(17), colour, 0.14).stroke(load, colour, 2.5, 0.8);
  pen.place(x, y, 1.5 * size).fill(SIGNS[tone], colour);
}

/**
 * Hollow on the way, and solid while consuming. Exploring is a jitter on the spot that looks like dithering,
 * so an explorer is drawn round and at ease, with no heading.
 * @param {Pen} pen
 * @param {Pick<Scene, "shape" | "x" | "y" | "headingX" | "headingY" | "tone">} forager
 */
function drawForager(pen, { shape, x, y, headingX, headingY, tone }, size = 1) {
  const colour = theme.tones[tone];
  if (shape === SHAPE.corpse) {
    pen
      .place(x, y, size)
      .fill(ROUND, colour, 0.25)
      .place(x, y, 0.8 * size)
      .stroke(CROSS, colour, 2.5);
  } else if (shape === SHAPE.explorer) {
    pen.place(x, y, size).stroke(ROUND, theme.ground, 3).fill(ROUND, colour).stroke(SMILE, theme.ground, 1.8);
  } else {
    const [body, sign] = shape === SHAPE.consumer ? [colour, theme.ground] : [theme.ground, colour];
    pen.place(x, y, size, headingX, headingY).fill(BODY, body).stroke(BODY, colour, 2);
    if (SIGNS[tone]) pen.place(x, y, 0.9 * size).fill(SIGNS[tone], sign);
  }
}

/**
 * Foragers often share one spot. Those who consume are drawn round it, facing in, so that all can be seen.
 * @param {Pen} pen
 * @param {Scene} sprite
 */
function seated(pen, { shape, id, x, y, headingX, headingY, tone }) {
  const [cos, sin] = [
    Math.cos(id * 0.4 * Math.PI + Math.floor(id / 5)),
    Math.sin(id * 0.4 * Math.PI + Math.floor(id / 5)),
  ];
  if (shape !== SHAPE.consumer) return { shape, x, y, headingX, headingY, tone };
  const gap = (tone === TONE.pink ? 17 : 25) * pen.zoom;
  return { shape, x: x + cos * gap, y: y + sin * gap, headingX: -cos, headingY: -sin, tone };
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 */
function drawCrowd(pen, scene) {
  const { context } = pen.board();
  context.globalAlpha = 0.8;
  scene.each(({ shape, x, y, tone }) => {
    const side = shape <= SHAPE.water ? 10 : 4;
    context.fillStyle = theme.tones[tone];
    context.fillRect(x - side / 2, y - side / 2, side, side);
  });
}

/** @type {import("./index.js").Artist} */
export const foraging = {
  wraps: true,

  draw(pen, scene) {
    if (scene.count > MOST_IN_DETAIL) return drawCrowd(pen, scene);
    const isFew = scene.count <= 40;
    scene.each((sprite) => {
      const { shape, x, y, targetX, targetY, tone } = sprite;
      if (shape <= SHAPE.water) drawSource(pen, sprite, scene.count > 15 ? 0.75 : 1.1);
      else if (isFew && shape === SHAPE.walker && !Number.isNaN(targetX)) {
        pen.aim({ x, y }, { x: targetX, y: targetY }, true, theme.tones[tone]);
      }
    });
    pen.context.font = "600 11px Inter, system-ui, sans-serif";
    scene.each((sprite) => {
      if (sprite.shape <= SHAPE.water) return;
      const forager = seated(pen, sprite);
      if (pen.focus?.id === sprite.id) Object.assign(pen.focus, { x: forager.x, y: forager.y });
      drawForager(pen, forager, isFew ? 1.1 : 0.7);
      if (!isFew) return;
      Object.assign(pen.place(forager.x, forager.y).context, { fillStyle: theme.ink, globalAlpha: 0.75 });
      const angle = sprite.id * 0.4 * Math.PI;
      pen.context.fillText(String(sprite.id), 21 * Math.cos(angle), 21 * Math.sin(angle));
    });
  },

  legend: [
    ["food", (pen, c) => drawSource(pen, { x: c, y: c, tone: TONE.amber, amount: 1 }, 0.7)],
    ["water", (pen, c) => drawSource(pen, { x: c, y: c, tone: TONE.blue, amount: 1 }, 0.7)],
    [
      "on the way",
      (pen, c) =>
        drawForager(pen, { shape: SHAPE.walker, x: c - 2, y: c, headingX: 1, headingY: 0, tone: TONE.pink }),
    ],
    [
      "grooming",
      (pen, c) =>
        drawForager(pen, {
          shape: SHAPE.consumer,
          x: c - 2,
          y: c,
          headingX: 1,
          headingY: 0,
          tone: TONE.pink,
        }),
    ],
    [
      "free time",
      (pen, c) =>
        drawForager(pen, { shape: SHAPE.explorer, x: c, y: c, headingX: 1, headingY: 0, tone: TONE.green }),
    ],
    ["interrupted", (pen, c) => pen.place(c, c, 0.9).stroke(SPARK, theme.ink, 1.6)],
  ],
};
