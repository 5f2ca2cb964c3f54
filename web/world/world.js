// The world on the page: its boards, and the hand that reaches into them.

import { followSize } from "../core/canvas.js";
import { byId, setText } from "../core/dom.js";
import { inNextFrame } from "../core/timing.js";
import { Board } from "./board.js";
import { mountBrush } from "./brush.js";
import { Hand } from "./hand.js";
import { followKeys } from "./keys.js";
import { followPointer } from "./pointer.js";
import { mountTools } from "./tools.js";

/**
 * Returns the hand.
 * @param {import("../core/app.js").App} app
 * @param {import("../core/runner.js").Runner} runner
 */
export function mountWorld(app, runner) {
  const boards = ["world-canvas", "pinned-canvas"].map(
    (id, index) => new Board(app, byId(id, "canvas"), index > 0),
  );
  const hand = new Hand(app, runner, boards);
  // The brush listens first, so that it can keep an event to itself.
  mountBrush(hand);
  for (const board of boards) {
    followPointer(hand, board);
    followKeys(hand, board);
  }
  mountTools(hand);

  const draw = inNextFrame(() => {
    // A replay from a checkpoint would make the picture jump back.
    if (app.status.destination !== undefined && app.status.tick < app.status.frontier) return;
    for (const board of boards) board.paint(runner.progress);
  });
  app.on("frame", draw.soon);
  app.on("between", draw.now);
  for (const { canvas } of boards) followSize(canvas, draw.now);
  app.on("slow", () => setText(byId("world-summary"), app.session.describe()));
  return hand;
}
