// Small pictures for the legend and the tools, drawn as the world is.

import { h } from "../core/dom.js";
import { Pen } from "./pen.js";
import { Renderer } from "./renderer.js";

/** @import { Cue, Want, WorldInfo } from "../generated/wasm.js" */

const CENTRE = { x: 14, y: 14 };

/**
 * @param {WorldInfo} world
 * @param {(renderer: Renderer) => void} draw
 */
function icon(world, draw) {
  const canvas = h("canvas", { width: 84, height: 84, "aria-hidden": "true" });
  draw(new Renderer(new Pen(canvas, 3, 1), world));
  return canvas;
}

/**
 * @param {WorldInfo} world
 * @param {number} kind
 */
export function kindIcon(world, kind, spent = 0) {
  const place = { ...CENTRE, headingX: 1, headingY: -1, targetX: Number.NaN, targetY: Number.NaN };
  const sprite = { ...place, kind, number: 0, want: Number.NaN, spent, size: 12, meters: [] };
  return icon(world, (renderer) => renderer.body({ ...sprite, pose: "moving" }));
}

/**
 * @param {WorldInfo} world
 * @param {Want} want
 */
export const wantIcon = (world, want) =>
  icon(world, (renderer) => renderer.want(want, { x: 15, y: 12 }, false, 1.1));

/**
 * @param {WorldInfo} world
 * @param {Cue} cue
 */
export function cueIcon(world, cue) {
  if (cue === "spent") return kindIcon(world, world.species_count - 1, 0.6);
  return icon(world, (renderer) =>
    cue === "meters"
      ? renderer.meters(world.kinds[0], [0.9, 0.5, 0.7], { x: 14, y: 10 })
      : renderer.mark({ what: cue, at: CENTRE, age: 0 }, 1.2),
  );
}
