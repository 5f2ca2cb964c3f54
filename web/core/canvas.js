// Canvases that fill their boxes. A box's size is noted when it changes, since asking for it would force a layout.

/** @type {WeakMap<HTMLCanvasElement, number[]>} */
const sizes = new WeakMap();

/**
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} redraw
 */
export function followSize(canvas, redraw) {
  new ResizeObserver(() => {
    sizes.set(canvas, [canvas.clientWidth, canvas.clientHeight]);
    redraw();
  }).observe(canvas);
}

/** In CSS pixels. It is 0 while the canvas is not on show. */
export const widthOf = (/** @type {HTMLCanvasElement} */ canvas) => sizes.get(canvas)?.[0] ?? 0;

/**
 * Sizes a canvas's backing store to its box, clears it, and returns device pixels per CSS pixel.
 * @param {HTMLCanvasElement} canvas
 */
export function fitCanvas(canvas, scale = Math.min(devicePixelRatio, 3)) {
  const [width, height] = (sizes.get(canvas) ?? [0, 0]).map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context?.resetTransform();
  context?.clearRect(0, 0, width, height);
  return scale;
}
