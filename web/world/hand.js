// What a hand can do to the world, whichever of mouse, finger or keyboard moves it.

import { announce } from "../core/notices.js";
import { SIZE } from "../drawing/pen.js";

/** @import { Handle, Point, Touch } from "../generated/wasm.js" */
/** @import { Board } from "./board.js" */

/**
 * In whole pixels, on the board.
 * @param {Point} place
 */
export function onBoard({ x, y }) {
  const [across, down] = [x, y].map((value) => Math.min(Math.max(Math.round(value), 1), SIZE - 1));
  return { x: across, y: down };
}

export class Hand {
  /**
   * @param {import("../core/app.js").App} app
   * @param {import("../core/runner.js").Runner} runner
   * @param {Board[]} boards The only one, or B, comes first.
   */
  constructor(app, runner, boards) {
    this.app = app;
    this.runner = runner;
    this.boards = boards;
    app.on(["shown", "world"], () => {
      for (const board of boards) board.thing = board.hovered = board.held = undefined;
    });
  }

  /** What is selected, if it is there to be touched. */
  get chosen() {
    for (const board of this.boards.filter(({ isA }) => !isA || this.app.status.is_pinned)) {
      const handle = board.selected;
      const grip = handle && board.find(handle);
      if (grip?.is_alive) return { ...grip, board };
    }
    return undefined;
  }

  /** @param {Handle} handle */
  isCreature({ kind }) {
    return kind < this.app.world.species_count;
  }

  /** @param {Handle} handle */
  nameOf({ kind, number }) {
    return `${this.app.world.kinds[kind].one} ${number}`;
  }

  /**
   * @param {Board} board
   * @param {Handle | undefined} handle
   */
  select(board, handle) {
    for (const other of this.boards) other.thing = undefined;
    if (handle && !this.isCreature(handle)) board.thing = handle;
    this.runner.command((session) =>
      handle && !board.thing ? session.select(handle.number, board.isA) : session.select_nobody(),
    );
  }

  /**
   * Returns what was touched, unless the world refused.
   * @param {Pick<Board, "isA">} board
   * @param {Touch | Touch[]} touch Several are one stroke.
   * @param {boolean} [goesOn] Whether it is part of the same drag as the last.
   */
  touch({ isA }, touch, goesOn) {
    const isMade = this.app.changeOrSay({ kind: "touch", touches: [touch].flat(), isInA: isA, goesOn });
    return isMade ? this.app.shown.touched : undefined;
  }

  /**
   * @param {number} kind
   * @param {Point} at
   */
  add(kind, at = this.app.session.free_place(), board = this.boards[0]) {
    const added = this.touch(board, { verb: "add", kind, at: onBoard(at) });
    if (!added) return;
    this.select(board, added);
    announce(`${this.nameOf(added)} is added.`);
  }

  /** @param {"remove" | "interrupt"} verb */
  touchChosen(verb) {
    const { chosen } = this;
    if (!chosen || !this.touch(chosen.board, { verb, what: chosen.handle })) return;
    if (verb === "remove") this.select(chosen.board, undefined);
    announce(`${this.nameOf(chosen.handle)} is ${verb === "remove" ? "removed" : "interrupted"}.`);
  }
}
