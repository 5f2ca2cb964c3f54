// What the worlds' drawing modules share: reading sprites, and drawing in world coordinates.

import { CONSTANTS } from "../core/constants.js";
import { theme } from "../core/theme.js";

/** @import { Inspection, Point } from "../generated/wasm.js" */

export const SIZE = CONSTANTS.world_size;
/** Indices into `theme.tones`. */
export const TONE = Object.fromEntries(CONSTANTS.tones.map((tone, index) => [tone, index]));
const MARK = { birth: CONSTANTS.mark_shapes[0], death: CONSTANTS.mark_shapes[1] };

/** A cursor over the rows of `Session.scene`. One object serves them all, as a swarm has thousands. */
export class Scene {
  shape = 0;
  id = 0;
  x = 0;
  y = 0;
  headingX = 0;
  headingY = 0;
  tone = 0;
  /** NaN without a target. */
  targetX = 0;
  targetY = 0;
  amount = 0;

  stride = CONSTANTS.sprite_floats;

  /** @param {Float32Array} rows */
  constructor(rows) {
    this.rows = rows;
    this.count = rows.length / this.stride;
  }

  /**
   * @param {(sprite: Scene) => void} visit
   * @param {boolean} [marks] Visit the marks of recent events, not the world's own sprites.
   */
  each(visit, marks = false) {
    const { rows } = this;
    for (let at = 0; at < rows.length; at += this.stride) {
      if (rows[at] < 0 !== marks) continue;
      this.shape = rows[at];
      this.id = rows[at + 1];
      this.x = rows[at + 2];
      this.y = rows[at + 3];
      this.headingX = rows[at + 4];
      this.headingY = rows[at + 5];
      this.tone = rows[at + 6];
      this.targetX = rows[at + 7];
      this.targetY = rows[at + 8];
      this.amount = rows[at + 9];
      visit(this);
    }
  }
}

export class Pen {
  /** @type {Point & { id: number } | undefined} Where the selected creature is drawn. */
  focus;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} scale Device pixels to one of the world's.
   * @param {number} zoom How much larger than life to draw bodies.
   */
  constructor(canvas, scale, zoom) {
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.scale = scale;
    this.zoom = zoom;
    Object.assign(this.context, {
      lineCap: "round",
      lineJoin: "round",
      textAlign: "center",
      textBaseline: "middle",
    });
  }

  /** Puts the origin at a place, with the x axis along a heading. */
  place(x = 0, y = 0, size = 1, headingX = 1, headingY = 0) {
    const length = Math.hypot(headingX, headingY);
    const factor = this.scale * this.zoom * size;
    const [cos, sin] =
      length > 0 ? [(headingX / length) * factor, (headingY / length) * factor] : [factor, 0];
    this.context.setTransform(cos, sin, -sin, cos, x * this.scale, y * this.scale);
    return this;
  }

  /** Goes back to world coordinates. */
  board() {
    return this.place(0, 0, 1 / this.zoom);
  }

  /**
   * @param {Path2D} path
   * @param {string} colour
   */
  fill(path, colour, opacity = 1) {
    this.context.fillStyle = colour;
    this.context.globalAlpha = opacity;
    this.context.fill(path);
    return this;
  }

  /**
   * @param {Path2D} path
   * @param {string} colour
   * @param {number} width
   */
  stroke(path, colour, width, opacity = 1) {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.globalAlpha = opacity;
    this.context.stroke(path);
    return this;
  }

  /**
   * A dotted line, the shortest way round if the board wraps.
   * @param {Point} from
   * @param {Point} to
   * @param {boolean} wraps
   * @param {string} colour
   */
  aim(from, to, wraps, colour) {
    const [shiftX, shiftY] = [to.x - from.x, to.y - from.y].map((gap) =>
      wraps ? SIZE * Math.round(gap / SIZE) : 0,
    );
    const path = new Path2D(`M${from.x} ${from.y}L${to.x - shiftX} ${to.y - shiftY}`);
    if (shiftX || shiftY) path.addPath(new Path2D(`M${from.x + shiftX} ${from.y + shiftY}L${to.x} ${to.y}`));
    this.board().context.setLineDash([1, 6]);
    this.stroke(path, colour, 2, 0.7).context.setLineDash([]);
  }

  /**
   * The selected creature's ranges, trail and target.
   * @param {Inspection} inspection
   * @param {boolean} wraps
   */
  surroundings({ at, trail, portrait }, wraps) {
    if (!at) return;
    for (const radius of portrait.ranges) {
      const range = disc(radius, at.x, at.y);
      this.board().fill(range, theme.ink, 0.04).stroke(range, theme.ink, 1, 0.25);
    }
    const path = new Path2D();
    trail.forEach(({ x, y }, index) => {
      const last = trail[index - 1];
      if (last && Math.hypot(x - last.x, y - last.y) < SIZE / 2) path.lineTo(x, y);
      else path.moveTo(x, y);
    });
    this.board().stroke(path, theme.ink, 2.5, 0.35);
    if (!portrait.target) return;
    this.aim(at, portrait.target, wraps, theme.ink);
    this.place(portrait.target.x, portrait.target.y).stroke(CROSS, theme.ink, 1.5, 0.7);
  }

  /** @param {Point} at */
  halo({ x, y }) {
    this.place(x, y).stroke(disc(17), theme.ink, 2);
  }

  /**
   * Births ripple, deaths leave a cross and interruptions spark, each fading with age.
   * @param {Scene} scene
   */
  marks(scene) {
    const size = scene.count > 3000 ? 0.3 : 1;
    scene.each(({ shape, x, y, amount }) => {
      const [path, colour] =
        shape === MARK.birth
          ? [RIPPLE, theme.tones[TONE.blue]]
          : [shape === MARK.death ? CROSS : SPARK, theme.ink];
      this.place(x, y, size * (1 + amount)).stroke(path, colour, 1.6, 1 - amount);
    }, true);
  }
}

/** @param {number} radius */
export function disc(radius, x = 0, y = 0) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

export const CROSS = new Path2D("M-5-5L5 5M5-5L-5 5");
export const RIPPLE = disc(7);
export const SPARK = new Path2D("M0-9v-4M8-5l3-2M8 5l3 2M0 9v4M-8 5l-3 2M-8-5l-3-2");
