// Thousands of canvas calls would cost more than the simulation, so a swarm is written as pixels.

import { pixelOf, SIZE } from "./pen.js";
import { KIND, STRIDE, X, Y } from "./sprites.js";

const sheet = document.createElement("canvas");
/** @type {ImageData | undefined} */
let image;

/**
 * @param {import("./pen.js").Pen} pen
 * @param {import("../generated/wasm.js").Kind[]} kinds
 * @param {Float32Array} rows
 */
export function drawSwarm({ context, scale }, kinds, rows) {
  const { width, height } = context.canvas;
  if (image?.width !== width || image.height !== height) {
    Object.assign(sheet, { width, height });
    image = new ImageData(width, height);
  }
  const pixels = new Uint32Array(image.data.buffer).fill(0);
  const colours = kinds.map(({ tone }) => pixelOf(tone));
  const sides = kinds.map(({ size }) => Math.max(Math.round((Math.min(size, 30) * scale) / 4.5), 1));
  for (let at = 0; at < rows.length; at += STRIDE) {
    const [side, colour] = [sides[rows[at + KIND]], colours[rows[at + KIND]]];
    const corner =
      Math.floor((rows[at + Y] / SIZE) * (height - side)) * width +
      Math.floor((rows[at + X] / SIZE) * (width - side));
    for (let row = 0; row < side; row++) {
      for (let column = 0; column < side; column++) pixels[corner + row * width + column] = colour;
    }
  }
  sheet.getContext("2d")?.putImageData(image, 0, 0);
  context.resetTransform();
  context.globalAlpha = 1;
  context.drawImage(sheet, 0, 0);
}
