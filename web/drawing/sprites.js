// The rows of `Session.scene` as sprites, and the sprites part of the way from one tick to the next.

import { CONSTANTS } from "../core/constants.js";

/**
 * `want`, the target, the size and each meter are NaN where there is none.
 * @typedef {{ kind: number, number: number, x: number, y: number, headingX: number, headingY: number,
 *   pose: import("../generated/wasm.js").Pose, want: number, targetX: number, targetY: number, spent: number,
 *   size: number, meters: number[] }} Sprite
 */

export const STRIDE = CONSTANTS.sprite_floats;
/** Where a row holds these. */
export const [KIND, X, Y] = [0, 2, 3];
/** Anything that goes further in one tick has jumped, or crossed an edge. */
const LONGEST_GLIDE = 60;

/**
 * @param {Float32Array} rows
 * @returns {Sprite[]}
 */
export function spritesOf(rows) {
  return Array.from({ length: rows.length / STRIDE }, (_, index) => {
    const at = index * STRIDE;
    return {
      kind: rows[at + KIND],
      number: rows[at + 1],
      x: rows[at + X],
      y: rows[at + Y],
      headingX: rows[at + 4],
      headingY: rows[at + 5],
      pose: CONSTANTS.poses[rows[at + 6]],
      want: rows[at + 7],
      targetX: rows[at + 8],
      targetY: rows[at + 9],
      spent: rows[at + 10],
      size: rows[at + 11],
      meters: [rows[at + 12], rows[at + 13], rows[at + 14]],
    };
  });
}

/** @param {import("../generated/wasm.js").Handle} handle */
export const keyOf = ({ kind, number }) => number * 256 + kind;

/**
 * @param {Sprite[]} before
 * @param {Sprite[]} after
 * @param {number} share From 0 to 1.
 */
export function between(before, after, share) {
  const earlier = new Map(before.map((sprite) => [keyOf(sprite), sprite]));
  const mix = (/** @type {number} */ from, /** @type {number} */ to) => from + (to - from) * share;
  return after.map((sprite) => {
    const old = earlier.get(keyOf(sprite));
    if (!old || Math.hypot(sprite.x - old.x, sprite.y - old.y) > LONGEST_GLIDE) return sprite;
    const [from, to] = [old, sprite].map(({ headingX, headingY }) => Math.atan2(headingY, headingX));
    const angle = from + Math.atan2(Math.sin(to - from), Math.cos(to - from)) * Math.min(2 * share, 1);
    const [x, y] = [mix(old.x, sprite.x), mix(old.y, sprite.y)];
    return { ...sprite, x, y, headingX: Math.cos(angle), headingY: Math.sin(angle) };
  });
}
