// The shapes that a world can name. Each fits a radius of 10, and a creature faces right.

/**
 * `own` is the kind's colour. A part with a width is a line, and any other is filled.
 * @typedef {{ paint: "own" | "pale" | "white" | "dark", path: Path2D, width?: number }} Part
 * @typedef {{ parts: Part[], turns?: boolean, hasDish?: boolean }} Shape
 */

/** @type {(x: number, y: number, across: number, down?: number) => string} */
const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0`;

/** @type {(paint: Part["paint"], outline: string, width?: number) => Part} */
const part = (paint, outline, width) => ({ paint, path: new Path2D(outline), width });

/** @type {typeof part} A part and its mirror image. */
const pair = (paint, outline, width) => {
  const both = part(paint, outline, width);
  both.path.addPath(new Path2D(outline), { d: -1 });
  return both;
};

/** @type {(x: number, y: number, radius: number) => Part[]} */
const eyes = (x, y, radius) => [
  pair("white", oval(x, y, radius)),
  pair("dark", oval(x + 0.35 * radius, y, 0.58 * radius)),
];

/** @type {(...parts: Part[]) => Shape} */
const creature = (...parts) => ({ parts, turns: true });
/** @type {(...parts: Part[]) => Shape} */
const sign = (...parts) => ({ parts });
/** @type {(...parts: Part[]) => Shape} */
const served = (...parts) => ({ parts, hasDish: true });

/** @type {Record<import("../generated/wasm.js").Glyph, Shape>} */
export const GLYPHS = {
  dot: sign(part("own", oval(0, 0, 10))),
  ring: sign(part("own", oval(0, 0, 9), 2)),
  square: sign(part("own", "M-9-9H9V9H-9z")),
  arrow: creature(part("own", "M10 0L-8 7L-4 0L-8-7z")),
  sun: served(
    part("own", oval(0, 0, 5)),
    part("own", "M0-7.5V-10M0 7.5V10M7.5 0H10M-7.5 0H-10", 1.8),
    pair("own", "M5.3 5.3L7 7M-5.3 5.3L-7 7", 1.8),
  ),
  leaf: served(
    part("own", "M-6.5 6.5C-11-5-1-9 8.5-8.5C9 1 5 11-6.5 6.5z"),
    part("own", "M-9 9L-5 5", 1.6),
    part("pale", "M-5 5L4-4M-2 2V-3M0 0H4", 1),
  ),
  drop: served(
    part("own", "M0-10C3-5 7-1.5 7 3A7 7 0 0 1-7 3C-7-1.5-3-5 0-10z"),
    part("pale", "M-4 3A4 4 0 0 0-1 6.8", 1.5),
  ),
  nest: sign(part("own", oval(0, 0, 10)), part("pale", oval(0, 0, 7), 1), part("dark", oval(0, 0, 3.5))),
  rock: sign(part("own", "M-10 2L-7-6L1-9L8-5L10 3L4 9L-5 8z"), part("pale", "M-7-5L1-8L3-3L-4-1z")),
  heart: sign(part("own", "M0 9C-15-1-6-13 0-4.5C6-13 15-1 0 9z")),
  note: sign(
    part("own", oval(-4.5, 5.5, 3.6, 3) + oval(5, 3.5, 3.6, 3)),
    part("own", "M-2 5V-6L7.5-8V3", 2.2),
  ),
  bolt: sign(part("own", "M4-11L-7 2H-1L-4 11L7-2H1z")),
  critter: creature(
    part("own", "M-8 0C-12 3.5-12.5-3-16.5 0.5", 1.2),
    pair("own", "M9 1l3 3.4M9 1l0.6 4.4", 0.45),
    part("own", "M11 0C9-3.6 4-7-1.5-7C-6.5-7-9.5-4-9.5 0S-6.5 7-1.5 7C4 7 9 3.6 11 0z"),
    pair("own", oval(1.2, 6.8, 3.7)),
    pair("pale", oval(1.4, 7, 2.3)),
    ...eyes(5.6, 2.3, 1.8),
    part("dark", oval(10.8, 0, 1.15)),
  ),
  ant: creature(
    pair("own", "M1 0l2.5 4.5 2 1M0 0v5l-1 1.5M-1 0l-3.5 5-2 .5M6 1l2.5 2.5 2-.5", 1),
    part("own", oval(-5.6, 0, 4, 3) + oval(0, 0, 2.4, 1.7) + oval(4.6, 0, 2.6, 2.4)),
  ),
  spider: creature(
    pair("own", "M2 0l3.5 5.5 4.5 1M1 0l1 6.5 2.5 3M0 0l-2.5 6.5-1.5 3M0 0l-6.5 5-3.5 1.5", 0.9),
    part("own", oval(-2.6, 0, 4.6, 4.2) + oval(3.4, 0, 2.7)),
    pair("white", oval(4.5, 1, 0.7)),
  ),
  moth: creature(
    pair("own", "M3 0C7 6 4 11-1 10C-3 7-3 6-2 5C-7 8-10 4-5 0z"),
    pair("pale", oval(1.2, 6, 1.6)),
    part("dark", oval(0, 0, 5.5, 1.2)),
    pair("own", "M5 0q2 3 4.5 3", 0.7),
  ),
  bird: creature(pair("own", "M10 0L4 1.6C4 5 0 9-5 10C-2 6-2 4-2.5 1.5L-9 3.5L-7 0z")),
  fish: creature(
    part("own", "M10 0C7-6-1-6-5-1L-10-5L-8.5 0L-10 5L-5 1C-1 6 7 6 10 0z"),
    ...eyes(6, 1.9, 1.2),
  ),
  rabbit: creature(
    part("own", oval(-2, 0, 7, 5.6) + oval(6, 0, 4, 3.6)),
    pair("own", "M6 2C3 8-3 9-3 7.5C-2 5 2 3 6 2z"),
    pair("pale", "M4 3.6L-1 7", 0.9),
    part("white", oval(-8.6, 0, 2)),
    ...eyes(7, 1.7, 1.15),
  ),
  fox: creature(
    part("own", `${oval(-1, 0, 5.5, 3.6)}${oval(-9.5, 0, 4.5, 2.3)}`),
    part("own", "M11 0L5.5 3.4L2 5.6L2.6 0L2-5.6L5.5-3.4z"),
    part("white", oval(-12.4, 0, 1.7, 1.4)),
    ...eyes(6, 1.5, 1),
  ),
  cart: creature(
    pair("own", "M-8 8h6", 3),
    part("own", "M-9-6H5Q8-6 8-3V3Q8 6 5 6H-9z"),
    part("pale", "M-6-3h6v6h-6z"),
    ...eyes(8, 4, 2.2),
  ),
};
