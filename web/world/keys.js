// The world by keyboard.

import { announce } from "../core/notices.js";
import { keyOf } from "../drawing/sprites.js";
import { onBoard } from "./hand.js";

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** In pixels. */
const NUDGE = 20;

/**
 * @param {import("./hand.js").Hand} hand
 * @param {import("./board.js").Board} board
 */
export function followKeys(hand, board) {
  const { app, runner } = hand;
  const describe = () => {
    const creature = app.session.inspection();
    announce(creature ? `${creature.name}. ${creature.why.summary}` : app.session.describe());
  };

  const nudge = (/** @type {[number, number]} */ [across, down]) => {
    const { chosen } = hand;
    if (!chosen) return announce("Select something first, with an arrow key or S.");
    // A creature may be drawn a little aside from where it is.
    const { x, y } = (hand.isCreature(chosen.handle) && app.session.inspection()?.at) || chosen.at;
    const to = onBoard({ x: x + NUDGE * across, y: y + NUDGE * down });
    if (hand.touch(chosen.board, { verb: "move", what: chosen.handle, to }))
      announce(`${hand.nameOf(chosen.handle)} is at ${to.x}, ${to.y}.`);
  };

  const selectCreature = (/** @type {boolean} */ forwards) => {
    for (const other of hand.boards) other.thing = undefined;
    runner.command((session) => session.select_next(forwards, board.isA));
    describe();
  };

  const selectThing = (/** @type {number} */ step) => {
    const [things, { thing }] = [app.session.things(board.isA), board];
    const now = things.findIndex(({ handle }) => thing && keyOf(handle) === keyOf(thing));
    const next = things.at((now < 0 ? Math.min(step, 0) : now + step) % things.length);
    if (!next) return;
    hand.select(board, next.handle);
    announce(`${hand.nameOf(next.handle)}, at ${Math.round(next.at.x)}, ${Math.round(next.at.y)}.`);
  };

  board.canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [key, arrow] = [event.key.toLowerCase(), ARROWS[event.key]];
    const kind = /^[1-9]$/.test(key) ? Number(key) - 1 : -1;
    if (key === " ") {
      runner.toggle();
      describe();
    } else if (key === "escape" && (board.thing || app.status.selected !== undefined)) {
      hand.select(board, undefined);
      describe();
    } else if (arrow && event.shiftKey) nudge(arrow);
    else if (arrow) selectCreature(arrow[0] + arrow[1] > 0);
    else if (key === "s") selectThing(event.shiftKey ? -1 : 1);
    else if (key === "i") hand.touchChosen("interrupt");
    else if (key === "delete" || key === "backspace") hand.touchChosen("remove");
    else if (app.world.kinds[kind]) hand.add(kind, undefined, board);
    else return;
    event.preventDefault();
  });
}
