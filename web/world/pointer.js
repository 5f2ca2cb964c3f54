// Selecting and dragging, by mouse or finger.

import { deferred } from "../core/timing.js";
import { keyOf } from "../drawing/sprites.js";
import { onBoard } from "./hand.js";

/** @import { Grip, Point } from "../generated/wasm.js" */

/** A press that moves less than this is a click, in CSS pixels. */
export const SLOP = 6;
/** A running world is told of a drag no more often than this, and ever less often, so that the log stays short. */
const TELL_MS = 200;

/**
 * @param {import("./hand.js").Hand} hand
 * @param {import("./board.js").Board} board
 */
export function followPointer(hand, board) {
  const [{ app, runner }, { canvas }] = [hand, board];
  /** @type {{ grips: Grip[], press: PointerEvent, from: Point, toldAt: number } | undefined} */
  let drag;

  const tell = deferred(() => {
    if (!drag || !board.held) return;
    const goesOn = drag.toldAt > 0;
    drag.toldAt = performance.now();
    if (!hand.touch(board, { verb: "move", what: board.held.handle, to: board.held.at }, goesOn)) letGo();
  });
  const letGo = () => {
    tell.cancel();
    drag = board.held = undefined;
    canvas.classList.remove("holding");
    runner.hold(false);
  };

  canvas.addEventListener("pointerdown", (press) => {
    if (press.button !== 0 || drag) return;
    drag = { grips: board.under(press), press, from: board.placeOf(press), toldAt: 0 };
    if (drag.grips.length === 0) return;
    canvas.setPointerCapture(press.pointerId);
    // A creature would walk out of the hand.
    runner.hold(hand.isCreature(drag.grips[0].handle));
  });
  // A finger that lands on nothing still scrolls the page.
  canvas.addEventListener("touchstart", (event) => drag?.grips.length && event.preventDefault(), {
    passive: false,
  });

  canvas.addEventListener("pointermove", (event) => {
    if (!drag) return hover(event.pointerType === "mouse" ? board.under(event)[0] : undefined);
    const { grips, press, from, toldAt } = drag;
    const isDrag =
      board.held || Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLOP;
    if (event.pointerId !== press.pointerId || !isDrag || !grips[0]?.is_alive) return;
    const [{ handle, at }, { x, y }] = [grips[0], board.placeOf(event)];
    board.held = { handle, at: onBoard({ x: at.x + x - from.x, y: at.y + y - from.y }) };
    canvas.classList.add("holding");
    const gap = Math.max(TELL_MS, (toldAt - press.timeStamp) / 8);
    tell.after(toldAt + gap - performance.now());
    if (runner.isMoving) app.emit("between");
    else tell.flush();
  });

  canvas.addEventListener("pointerup", ({ pointerId }) => {
    if (drag?.press.pointerId !== pointerId) return;
    const [handles, wasDragged] = [drag.grips.map(({ handle }) => handle), board.held];
    tell.flush();
    letGo();
    // A creature stays selected while its food is taken, so that its levels can be watched.
    if (wasDragged && !hand.isCreature(handles[0]) && app.status.selected !== undefined) return;
    if (wasDragged) return hand.select(board, handles[0]);
    // Another click reaches the next of several on one spot.
    const { selected } = board;
    const next = handles.findIndex((handle) => selected && keyOf(handle) === keyOf(selected)) + 1;
    hand.select(board, handles[next % handles.length]);
  });
  canvas.addEventListener("pointercancel", letGo);
  canvas.addEventListener("pointerleave", () => {
    hover(undefined);
    if (drag?.grips.length === 0) drag = undefined;
  });
  app.on(["shown", "view", "world"], () => drag && letGo());

  function hover(/** @type {Grip | undefined} */ grip) {
    const before = board.hovered;
    board.hovered = grip?.is_alive ? grip.handle : undefined;
    canvas.classList.toggle("grabbable", Boolean(board.hovered));
    if (before || board.hovered) app.emit("between");
  }
}
