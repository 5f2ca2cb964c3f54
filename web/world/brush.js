// Painting a field, by mouse, finger or keyboard. While a brush is in hand, the world takes no other gesture.

import { CONSTANTS } from "../core/constants.js";
import { button, byId, fill, h, styled } from "../core/dom.js";
import { announce } from "../core/notices.js";
import { SIZE } from "../drawing/pen.js";
import { onBoard } from "./hand.js";
import { ARROWS } from "./keys.js";

/** @import { Point, Touch } from "../generated/wasm.js" */
/** @import { Board } from "./board.js" */

/** Dabs this far apart still make a line, and keep the log short. */
const SPACING = CONSTANTS.brush;

/** @param {import("./hand.js").Hand} hand */
export function mountBrush(hand) {
  const { app } = hand;
  /** @type {number | undefined} */
  let field;
  let erases = false;

  const take = (/** @type {number | undefined} */ chosen, isEraser = false) => {
    [field, erases] = [chosen, isEraser];
    for (const board of hand.boards) {
      board.brushAt = board.hovered = undefined;
      board.canvas.classList.toggle("painting", field !== undefined);
    }
    for (const it of byId("brushes").querySelectorAll("button")) {
      const isEraser = it.value === "";
      it.setAttribute("aria-pressed", String(isEraser ? erases : it.value === String(field)));
      it.hidden = isEraser && field === undefined;
    }
  };
  app.on("world", () => {
    const brushes = app.world.fields.map(({ name, shading }, index) => {
      const choose = () => take(field === index ? undefined : index);
      const swatch = shading && styled(h("i", { class: "daub" }), { tone: `var(--${shading[0]})` });
      const title = `Paint ${name}: press this, then drag in the world. Or use the arrows there, and Enter.`;
      return (
        swatch &&
        button([swatch, name], choose, { class: "small", value: index, "aria-label": `Paint ${name}`, title })
      );
    });
    fill(byId("brushes"), [...brushes, button("Erase", () => take(field, !erases), { class: "small" })]);
    byId("brushes").hidden = !brushes.some(Boolean);
    take(undefined);
  });

  /**
   * @param {Board} board
   * @param {Point[]} places
   * @param {boolean} goesOn
   */
  const dab = (board, places, goesOn) => {
    const painted = field;
    const range = app.world.fields[painted ?? -1]?.shading?.[1];
    if (painted === undefined || !range) return false;
    const value = range[erases ? 0 : 1];
    /** @type {Touch[]} */
    const dabs = places.map((at) => ({ verb: "paint", field: painted, at: onBoard(at), value }));
    return Boolean(hand.touch(board, dabs, goesOn));
  };

  for (const board of hand.boards) {
    /** @type {Point | undefined} The last dab of the stroke being made. */
    let last;
    /**
     * @template {keyof HTMLElementEventMap} K
     * @param {K} type
     * @param {(event: HTMLElementEventMap[K]) => unknown} handle Returns false to let the event go on.
     */
    const intercept = (type, handle) =>
      board.canvas.addEventListener(type, (event) => {
        if (field !== undefined && handle(event) !== false) event.stopImmediatePropagation();
      });
    intercept("pointerdown", (event) => {
      if (event.button !== 0) return;
      board.canvas.setPointerCapture(event.pointerId);
      board.brushAt = onBoard(board.placeOf(event));
      last = dab(board, [board.brushAt], false) ? board.brushAt : undefined;
    });
    intercept("pointermove", (event) => {
      const to = onBoard(board.placeOf(event));
      board.brushAt = to;
      const places = [];
      while (last && Math.hypot(to.x - last.x, to.y - last.y) >= SPACING) {
        const share = SPACING / Math.hypot(to.x - last.x, to.y - last.y);
        last = { x: last.x + share * (to.x - last.x), y: last.y + share * (to.y - last.y) };
        places.push(last);
      }
      if (places.length > 0 && !dab(board, places, true)) last = undefined;
      app.emit("between");
    });
    for (const type of /** @type {const} */ (["lostpointercapture", "pointerleave"])) {
      board.canvas.addEventListener(type, () => {
        last = board.brushAt = undefined;
        if (field !== undefined) app.emit("between");
      });
    }
    intercept("keydown", (event) => {
      const { x, y } = board.brushAt ?? { x: SIZE / 2, y: SIZE / 2 };
      const arrow = ARROWS[event.key];
      if (event.key === "Escape") take(undefined);
      else if (event.key === "Enter" && dab(board, [{ x, y }], false)) announce(`Painted at ${x}, ${y}.`);
      else if (arrow) board.brushAt = onBoard({ x: x + SPACING * arrow[0], y: y + SPACING * arrow[1] });
      else return false;
      event.preventDefault();
      app.emit("between");
    });
  }
}
