// A canvas in the world's coordinates.

import { CONSTANTS } from "../core/constants.js";
import { theme } from "../core/theme.js";

/** @import { Point } from "../generated/wasm.js" */

export const SIZE = CONSTANTS.world_size;

/** @param {number} radius */
export function disc(radius, x = 0, y = 0) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/**
 * A tone as four opaque bytes of an image.
 * @param {import("../generated/wasm.js").Tone} tone
 */
export const pixelOf = (tone) =>
  new Uint32Array(Uint8Array.from([...(theme.tones[tone].match(/\d+/g) ?? []), 255], Number).buffer)[0];

const PAINTS = { pale: "rgb(255 255 255 / 0.55)", white: "#fff", dark: "#1d2027" };

export class Pen {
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
   * @param {import("./glyphs.js").Shape} shape
   * @param {string} colour
   */
  shape({ parts }, colour, opacity = 1) {
    for (const { paint, path, width } of parts) {
      const own = paint === "own" ? colour : PAINTS[paint];
      if (width) this.stroke(path, own, width, opacity);
      else this.fill(path, own, opacity);
    }
    return this;
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y
   */
  write(text, x, y) {
    const font = "600 11px Inter, system-ui, sans-serif";
    Object.assign(this.context, { font, fillStyle: theme.tones.ink, globalAlpha: 0.8 });
    this.context.fillText(text, x, y);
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
    const path = new Path2D(`M${to.x - shiftX} ${to.y - shiftY}L${from.x} ${from.y}`);
    if (shiftX || shiftY) path.addPath(new Path2D(`M${to.x} ${to.y}L${from.x + shiftX} ${from.y + shiftY}`));
    this.board().context.setLineDash([0.5, 7]);
    this.stroke(path, colour, 2.4, 0.7).context.setLineDash([]);
  }
}
