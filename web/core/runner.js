// The clock: runs the world in slices of a few milliseconds a frame, and not at all while nothing moves.

import { throttled } from "./timing.js";

/** @import { App } from "./app.js" */

/** Ticks a second. */
export const SPEEDS = [2, 10, 30, 60, 120, 300, 1000, 5000, Number.POSITIVE_INFINITY];
export const USUAL_SPEED = 120;
const SLICE_MS = 8;
/** Up to this speed, frames fall between ticks. */
const GLIDING_SPEED = 30;

export class Runner {
  speed = USUAL_SPEED;
  /** @type {import("../generated/wasm.js").Halt | undefined} Why it last paused by itself. */
  halt;

  #app;
  #isOnScreen = true;
  #isHeld = false;
  #frame = 0;
  #lastTime = 0;
  #owedTicks = 0;
  #slow;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#slow = throttled(200, () => app.emit("slow"));
    app.on("shown", () => this.#restart());
    app.on("scenario", () => {
      this.halt = undefined;
    });
    app.on(["view", "frame"], () => this.#wake());
    new IntersectionObserver((entries) => {
      this.#isOnScreen = entries[entries.length - 1].isIntersecting;
      this.#wake();
    }).observe(document.documentElement);
  }

  /** Each doc remembers this, so that it is found as it was left. */
  get isRunning() {
    return this.#app.shown.isRunning;
  }

  /** Whether it has paused for a breakpoint or a fault, and so has selected somebody. */
  get hasStoppedAtCreature() {
    return this.halt?.kind === "breakpoint" || this.halt?.kind === "fault";
  }

  get isMoving() {
    return this.isRunning && !this.#isHeld;
  }

  /** How far the clock is on its way to the next tick, at speeds where that can be seen. */
  get progress() {
    return this.isMoving && this.speed <= GLIDING_SPEED ? this.#owedTicks : undefined;
  }

  /** The world waits while something is held that it would change. */
  hold(/** @type {boolean} */ isHeld) {
    this.#isHeld = isHeld;
    this.#app.emit("frame");
  }

  /** Pause also stops a long replay. */
  toggle() {
    const isBusy = this.isRunning || this.#app.status.destination !== undefined;
    this.command((session) => session.stop_seeking(), { isRunning: !isBusy });
  }

  step() {
    const { destination } = this.#app.status;
    if (destination !== undefined) this.goTo(destination + 1);
    else this.command(() => {}, { isRunning: false, ticks: 1 });
  }

  stepBack() {
    const { destination, tick } = this.#app.status;
    this.goTo(Math.max((destination ?? tick) - 1, 0));
  }

  /** @param {number} tick */
  goTo(tick) {
    this.command((session) => session.seek(tick), { isRunning: false });
  }

  reset() {
    this.#restart();
    this.command((session) => session.reset());
  }

  /**
   * Does something to the run. A short replay follows at once, so that a click's result is there when its
   * handler returns.
   * @param {(session: App["session"]) => void} action
   * @param {{ isRunning?: boolean, ticks?: number }} [then]
   */
  command(action, { isRunning, ticks = 0 } = {}) {
    this.#app.settle();
    action(this.#app.session);
    if (isRunning !== undefined) [this.#app.shown.isRunning, this.halt] = [isRunning, undefined];
    this.#advance(ticks, 2 * SLICE_MS);
    this.#app.refresh();
  }

  #restart() {
    this.halt = undefined;
    this.#owedTicks = 0;
  }

  #advance(/** @type {number} */ ticks, /** @type {number} */ milliseconds) {
    const halt = this.#app.session.advance(ticks, milliseconds);
    if (!halt) return;
    this.#app.shown.isRunning = false;
    this.#app.follow();
    this.halt = halt;
  }

  #wake() {
    const isWanted =
      (this.isMoving || this.#app.status.is_behind) && this.#isOnScreen && this.#app.view === "play";
    if (!isWanted) this.#lastTime = 0;
    else this.#frame ||= requestAnimationFrame((time) => this.#animate(time));
  }

  #animate(/** @type {number} */ time) {
    this.#frame = 0;
    // After a stall the world carries on, rather than rushing to catch up.
    const isFirst = this.#lastTime === 0;
    const seconds = isFirst ? 1 / 60 : Math.min(time - this.#lastTime, 100) / 1000;
    this.#lastTime = time;
    const due = this.isMoving ? Math.min(this.#owedTicks + this.speed * Math.max(seconds, 1e-3), 1e7) : 0;
    this.#owedTicks = due % 1;
    if (due < 1 && !this.#app.status.is_behind) {
      if (this.progress !== undefined) this.#app.emit("between");
      return this.#wake();
    }
    this.#advance(Math.floor(due), SLICE_MS);
    this.#app.follow();
    this.#app.emit("frame", "between");
    if (!this.isRunning && !this.#app.status.is_behind) this.#app.emit("slow");
    // A run's first frame need not wait for the plots.
    else if (!isFirst) this.#slow();
  }
}
