// Each world's drawing module, by the world's name.

import { colony } from "./colony.js";
import { foraging } from "./foraging.js";

/**
 * @typedef {object} Artist
 * @property {boolean} wraps Whether the board's edges join.
 * @property {(pen: import("./pen.js").Pen, scene: import("./pen.js").Scene) => void} draw
 * @property {[label: string, draw: (pen: import("./pen.js").Pen, centre: number) => void][]} legend
 */

/** @type {Record<string, Artist>} */
export const ARTISTS = { foraging, colony };
