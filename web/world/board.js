// One canvas that shows a world: the only one, or a side of a comparison.

import { fitCanvas, widthOf } from "../core/canvas.js";
import { CONSTANTS } from "../core/constants.js";
import { isShown } from "../core/dom.js";
import { reducedMotion, theme } from "../core/theme.js";
import { disc, Pen, SIZE } from "../drawing/pen.js";
import { MOST_WITH_SHAPES, Renderer } from "../drawing/renderer.js";
import { between, keyOf, STRIDE, spritesOf } from "../drawing/sprites.js";
import { drawSwarm } from "../drawing/swarm.js";

/** @import { Grip, Handle, Point } from "../generated/wasm.js" */
/** @import { Sprite } from "../drawing/sprites.js" */

export class Board {
  /** @type {Handle | undefined} What a pointer could grab. */
  hovered;
  /** @type {Pick<Grip, "handle" | "at"> | undefined} What is in hand. It is drawn there, though the run may lag. */
  held;
  /** @type {Handle | undefined} The selected thing. The session knows the selected creature. */
  thing;
  /** @type {Point | undefined} Where a brush would paint. */
  brushAt;

  #app;
  /** @type {{ tick: number, sprites: Sprite[], before?: Sprite[] } | undefined} */
  #last;

  /**
   * @param {import("../core/app.js").App} app
   * @param {HTMLCanvasElement} canvas
   * @param {boolean} isA
   */
  constructor(app, canvas, isA) {
    this.#app = app;
    this.canvas = canvas;
    this.isA = isA;
  }

  /** Creatures stay legible on a small board. */
  get zoom() {
    return Math.max(1, Math.min(400 / widthOf(this.canvas), 1.25));
  }

  /** @returns {Handle | undefined} */
  get selected() {
    const creature = this.#app.session.inspection();
    if (!creature) return this.thing;
    if (creature.is_in_a !== this.isA || creature.species === undefined) return undefined;
    return { kind: creature.species, number: creature.id };
  }

  /**
   * Where a pointer is in the world. It may lie off the board.
   * @param {MouseEvent} event
   */
  placeOf({ clientX, clientY }) {
    const { left, top, width } = this.canvas.getBoundingClientRect();
    return { x: ((clientX - left) * SIZE) / width, y: ((clientY - top) * SIZE) / width };
  }

  /**
   * What is under a pointer, nearest first.
   * @param {PointerEvent} event
   */
  under(event) {
    const reach = ((event.pointerType === "mouse" ? 14 : 26) * SIZE) / this.canvas.clientWidth;
    return this.#app.session.under(this.isA, this.zoom, this.placeOf(event), reach);
  }

  /** @param {Handle} handle */
  find(handle) {
    return this.#app.session.grip(this.isA, this.zoom, handle);
  }

  /** @param {number} [progress] How far on the way from the last tick to this one. */
  paint(progress) {
    const [{ canvas, held }, { session, world }] = [this, this.#app];
    if (!isShown(canvas) || widthOf(canvas) === 0) return;
    fitCanvas(canvas);
    const renderer = new Renderer(new Pen(canvas, canvas.width / SIZE, this.zoom), world);
    renderer.fields((field) => session.shading(this.isA, field));
    const [creature, selected] = [session.inspection(), this.selected];
    if (creature?.is_in_a === this.isA) renderer.surroundings(creature);
    const rows = session.scene(this.isA, this.zoom);
    /** @type {(handle: Handle) => Point | undefined} */
    let whereIs = (handle) => this.find(handle)?.at;
    if (rows.length / STRIDE > MOST_WITH_SHAPES) drawSwarm(renderer.pen, world.kinds, rows);
    else {
      const sprites = this.#glide(spritesOf(rows), progress).map((sprite) =>
        held && keyOf(held.handle) === keyOf(sprite) ? { ...sprite, ...held.at } : sprite,
      );
      renderer.draw(sprites, reducedMotion.matches ? [] : session.marks(this.isA));
      whereIs = (handle) => sprites.find((sprite) => keyOf(sprite) === keyOf(handle));
    }
    for (const handle of [this.hovered, selected]) {
      const at = handle && whereIs(handle);
      if (at) renderer.halo(at, handle.kind, handle === selected ? 0.85 : 0.35);
    }
    if (this.brushAt)
      renderer.pen
        .board()
        .stroke(disc(CONSTANTS.brush, this.brushAt.x, this.brushAt.y), theme.tones.ink, 1.5, 0.6);
  }

  /**
   * @param {Sprite[]} sprites
   * @param {number} [progress]
   */
  #glide(sprites, progress) {
    const [last, { tick }] = [this.#last, this.#app.status];
    const before = last?.tick === tick - 1 ? last.sprites : last?.tick === tick ? last.before : undefined;
    this.#last = { tick, sprites, before: progress === undefined ? undefined : before };
    return before && progress !== undefined ? between(before, sprites, progress) : sprites;
  }
}
