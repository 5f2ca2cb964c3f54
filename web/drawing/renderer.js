// Draws any world from the looks that it declares, in less detail as its numbers grow.

import { CONSTANTS } from "../core/constants.js";
import { theme } from "../core/theme.js";
import { GLYPHS } from "./glyphs.js";
import { disc, pixelOf, SIZE } from "./pen.js";

/** @import { Inspection, Kind, Mark, Point, Want, WorldInfo } from "../generated/wasm.js" */
/** @import { Pen } from "./pen.js" */
/** @import { Sprite } from "./sprites.js" */

const MOST_IN_DETAIL = 500;
export const MOST_WITH_SHAPES = 3000;

/** How opaque a field is where it is full, out of 255. Creatures must stand out from it. */
const DEEPEST_SHADE = 120;
const sheet = document.createElement("canvas");

const [DISH, BUBBLE, PUFF] = [disc(10), disc(9.5), disc(2, -7, 11.5)];
const SHADOW = disc(10.3, 0.3, 1.1);
const CROSS = new Path2D("M-5-5L5 5M5-5L-5 5");
/** @type {Partial<Record<Mark["what"], Path2D>>} */
const MARKS = {
  birth: disc(7),
  death: CROSS,
  interruption: new Path2D("M0-9v-4M8-5l3-2M8 5l3 2M0 9v4M-8 5l-3 2M-8-5l-3-2"),
};

export class Renderer {
  /**
   * @param {Pen} pen
   * @param {WorldInfo} world
   */
  constructor(pen, world) {
    this.pen = pen;
    this.world = world;
  }

  /** @param {(field: number) => Uint8Array} shadesOf How full each cell is, out of 255. */
  fields(shadesOf) {
    this.world.fields.forEach(({ cells, shading }, field) => {
      if (!shading) return;
      const [image, shades] = [new ImageData(cells, cells), shadesOf(field)];
      const pixels = new Uint32Array(image.data.buffer).fill(pixelOf(shading[0]));
      for (let cell = 0; cell < pixels.length; cell++)
        image.data[4 * cell + 3] = (shades[cell] * DEEPEST_SHADE) >> 8;
      Object.assign(sheet, { width: cells, height: cells }).getContext("2d")?.putImageData(image, 0, 0);
      const { context } = this.pen.board();
      context.globalAlpha = 1;
      context.drawImage(sheet, 0, 0, SIZE, SIZE);
    });
  }

  /**
   * @param {Sprite[]} sprites
   * @param {Mark[]} marks
   */
  draw(sprites, marks) {
    const { pen, world } = this;
    const creatures = sprites.filter(({ kind }) => kind < world.species_count);
    const things = sprites.filter(({ kind }) => kind >= world.species_count);
    const isFew = creatures.length <= CONSTANTS.few;
    if (isFew) for (const creature of creatures) this.#aim(creature);
    // A study's crowds are drawn smaller. A text's sizes are its author's choice.
    const shrunk = (/** @type {number} */ scale) => (world.sketch ? scale : 1);
    for (const thing of things)
      this.body(thing, shrunk(things.length > 100 ? 0.4 : things.length > 12 ? 0.8 : 1));
    if (creatures.length > MOST_IN_DETAIL) {
      for (const creature of creatures) {
        const [{ glyph, tone }, size] = [world.kinds[creature.kind], this.sizeOf(creature)];
        const shape = GLYPHS[glyph].parts.length > 1 ? GLYPHS.arrow : GLYPHS[glyph];
        const scale = (size / 10) * shrunk(Math.min(5 / size, 0.5));
        pen
          .place(creature.x, creature.y, scale, creature.headingX, creature.headingY)
          .shape(shape, theme.tones[tone]);
      }
    } else {
      for (const creature of creatures)
        this.body(creature, shrunk(isFew ? 1 : Math.min(11 / this.sizeOf(creature), 1)));
      for (const creature of creatures.filter(({ pose }) => pose !== "dead")) this.#notes(creature, isFew);
    }
    for (const mark of marks) this.mark(mark, isFew ? 2 : 1);
  }

  /** @param {{ kind: number, size?: number }} sprite */
  sizeOf({ kind, size = Number.NaN }) {
    return Number.isNaN(size) ? this.world.kinds[kind].size : size;
  }

  /** @param {Sprite} sprite */
  body(sprite, scale = 1) {
    const { kind, x, y, headingX, headingY, pose, spent } = sprite;
    const { pen } = this;
    const { glyph, tone } = this.world.kinds[kind];
    const shape = GLYPHS[glyph];
    const colour = theme.tones[tone];
    const size = this.sizeOf(sprite);
    const radius = (size * scale) / 10;
    if (shape.hasDish) {
      const load = new Path2D();
      load.arc(0, 0, 9.5, -Math.PI / 2, (1.5 - 2 * spent) * Math.PI);
      pen.place(x, y, radius).fill(SHADOW, "#000", 0.14).fill(DISH, theme.card).fill(DISH, colour, 0.16);
      pen
        .stroke(load, colour, 1)
        .place(x, y, 0.62 * radius)
        .shape(shape, colour);
    } else if (pose === "dead") {
      pen.place(x, y, radius, headingX, headingY).shape(shape, theme.tones.grey, 0.35);
      pen.place(x, y, 0.7 * radius).stroke(CROSS, theme.tones.ink, 2, 0.7);
    } else {
      pen.place(x, y, radius, shape.turns ? headingX : 1, shape.turns ? headingY : 0);
      pen.shape(shape, colour, 1 - 0.8 * spent);
    }
  }

  /**
   * A thought bubble, which fills once the creature has what it wants.
   * @param {Want} want
   * @param {Point} at
   * @param {boolean} isMet
   */
  want({ glyph, tone }, { x, y }, isMet, size = 1) {
    const colour = theme.tones[tone];
    for (const path of [PUFF, BUBBLE])
      this.pen
        .place(x, y, size)
        .fill(path, isMet ? colour : theme.card)
        .stroke(path, colour, 1.3);
    this.pen.place(x, y, 0.6 * size).shape(GLYPHS[glyph], isMet ? theme.card : colour);
  }

  /**
   * @param {Kind} kind
   * @param {number[]} meters
   * @param {Point} at The middle of the first.
   */
  meters({ dials }, meters, { x, y }) {
    meters.forEach((share, row) => {
      if (Number.isNaN(share)) return;
      const bar = (/** @type {number} */ length) => new Path2D(`M-10 ${4 * row}h${length}`);
      this.pen
        .place(x, y)
        .stroke(bar(20), theme.ground, 4.6, 0.9)
        .stroke(bar(20), theme.tones.grey, 2.8, 0.3);
      if (share > 0) this.pen.stroke(bar(20 * share), theme.tones[dials[row].tone], 2.8);
    });
  }

  /**
   * Births ripple, deaths leave a cross and interruptions spark, each fading with age.
   * @param {Mark} mark
   */
  mark({ what, at, age }, size = 1) {
    this.pen.place(at.x, at.y, size * (1 + age)).stroke(MARKS[what] ?? CROSS, theme.tones.ink, 1.2, 1 - age);
  }

  /**
   * Rings what is selected, or more faintly what a pointer could grab.
   * @param {Point & { size?: number }} at
   * @param {number} kind
   * @param {number} opacity
   */
  halo({ x, y, size }, kind, opacity) {
    this.pen.place(x, y).stroke(disc(this.sizeOf({ kind, size }) + 6), theme.tones.ink, 1.8, opacity);
  }

  /**
   * The selected creature's ranges, trail and target.
   * @param {Inspection} inspection
   */
  surroundings({ at, trail, portrait }) {
    const [{ pen }, { ink }] = [this, theme.tones];
    if (!at) return;
    for (const radius of portrait.ranges) {
      const range = disc(radius, at.x, at.y);
      pen.board().fill(range, ink, 0.03).stroke(range, ink, 1, 0.2);
    }
    const path = new Path2D();
    trail.forEach(({ x, y }, index) => {
      const last = trail[index - 1];
      if (last && Math.hypot(x - last.x, y - last.y) < SIZE / 8) path.lineTo(x, y);
      else path.moveTo(x, y);
    });
    pen.board().stroke(path, ink, 2.5, 0.2);
    if (portrait.target) pen.aim(at, portrait.target, this.world.wraps, ink);
  }

  /** @param {Sprite} creature */
  #aim({ x, y, targetX, targetY, pose, want }) {
    if (pose !== "moving" || Number.isNaN(targetX + want)) return;
    this.pen.aim(
      { x, y },
      { x: targetX, y: targetY },
      this.world.wraps,
      theme.tones[this.world.wants[want].tone],
    );
  }

  /**
   * What it wants. Where there is room, also how full it is, and its number.
   * @param {Sprite} creature
   * @param {boolean} hasRoom
   */
  #notes({ kind, number, x, y, headingY, pose, want, size, meters }, hasRoom) {
    const [{ pen }, look, wanted] = [this, this.world.kinds[kind], this.world.wants[want]];
    if (!hasRoom) {
      if (wanted)
        pen
          .place(x + 7 * pen.zoom, y - 9 * pen.zoom, 0.45)
          .shape(GLYPHS[wanted.glyph], theme.tones[wanted.tone]);
      return;
    }
    // They keep clear of what it is busy with.
    const [radius, facing] = [this.sizeOf({ kind, size }) * pen.zoom, pose === "busy" ? headingY : 0];
    const [bubbleSide, meterSide] = [facing < -0.5 ? 0.4 : -1, facing > 0.5 ? -1 : 1];
    const bubble = { x: x + 0.7 * radius + 10 * pen.zoom, y: y + bubbleSide * (0.7 * radius + 9 * pen.zoom) };
    this.meters(look, meters, { x, y: y + meterSide * (radius + 7 * pen.zoom) - 4 * pen.zoom });
    // A text's creatures are many and pass away, so their numbers would only be clutter.
    if (this.world.sketch) pen.write(String(number), -16 - 2 * String(number).length, 4);
    if (wanted) this.want(wanted, bubble, pose === "busy");
  }
}
