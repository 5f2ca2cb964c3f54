// The clock: runs the world in slices of a few milliseconds a frame, and not at all while nothing moves.

import { reducedMotion } from "./theme.js";
import { throttled } from "./timing.js";

/** @import { App } from "./app.js" */

/** Ticks a second. */
export const SPEEDS = [2, 10, 30, 60, 120, 300, 1000, 5000, Number.POSITIVE_INFINITY];
const SLICE_MS = 8;

export class Runner {
  isRunning = false;
  speed = 120;
  /** @type {import("../generated/wasm.js").Halt | undefined} Why it last paused by itself. */
  halt;

  #app;
  #isOnScreen = true;
  #frame = 0;
  #lastTime = 0;
  #owedTicks = 0;
  #slow;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#slow = throttled(200, () => app.emit("slow"));
    app.on("opened", () => {
      this.#restart();
      const { is_moment, faults = [] } = app.opened ?? {};
      this.setRunning(!is_moment && faults.length === 0 && !reducedMotion.matches && !app.opened?.lesson);
    });
    app.on("scenario", () => {
      if (app.status.tick === 0 || !app.status.ending) this.halt = undefined;
    });
    app.on(["view", "frame"], () => this.#wake());
    new IntersectionObserver((entries) => {
      this.#isOnScreen = entries[entries.length - 1].isIntersecting;
      this.#wake();
    }).observe(document.documentElement);
  }

  /** @param {boolean} isRunning */
  setRunning(isRunning) {
    this.#app.flush();
    if (!isRunning && this.isRunning) this.#app.session.stop_seeking();
    this.isRunning = isRunning;
    this.halt = undefined;
    this.#settle(0);
  }

  /** Pause also stops a long replay. */
  toggle() {
    const isBusy = this.isRunning || this.#app.status.goal !== undefined;
    if (isBusy) this.#app.session.stop_seeking();
    this.setRunning(!isBusy);
  }

  step() {
    const { goal } = this.#app.status;
    if (goal !== undefined) return this.goTo(goal + 1);
    this.#app.flush();
    this.isRunning = false;
    this.halt = undefined;
    this.#settle(1);
  }

  stepBack() {
    const { goal, tick } = this.#app.status;
    this.goTo(Math.max((goal ?? tick) - 1, 0));
  }

  /** @param {number} tick */
  goTo(tick) {
    this.#app.flush();
    this.isRunning = false;
    this.halt = undefined;
    this.#app.session.seek(tick);
    this.#settle(0);
  }

  reset() {
    this.#app.flush();
    this.#app.session.reset();
    this.#restart();
    this.#settle(0);
  }

  /** @param {(session: App["session"]) => void} choose */
  select(choose) {
    this.#app.flush();
    choose(this.#app.session);
    this.#settle(0);
  }

  #restart() {
    this.halt = undefined;
    this.#owedTicks = 0;
  }

  /** Does a short replay at once, so that a click's result is there when its handler returns. */
  #settle(/** @type {number} */ ticks) {
    this.#advance(ticks, 2 * SLICE_MS);
    this.#app.refresh();
  }

  #advance(/** @type {number} */ ticks, /** @type {number} */ milliseconds) {
    const { session } = this.#app;
    const halt = session.advance(ticks, milliseconds);
    if (!halt) return;
    // A breakpoint selects its creature, which takes a replay to explain.
    session.advance(0, milliseconds);
    this.isRunning = false;
    this.#app.follow();
    this.halt = halt;
  }

  #wake() {
    const isWanted =
      (this.isRunning || this.#app.status.is_behind) && this.#isOnScreen && this.#app.view === "play";
    if (!isWanted) this.#lastTime = 0;
    else this.#frame ||= requestAnimationFrame((time) => this.#animate(time));
  }

  #animate(/** @type {number} */ time) {
    this.#frame = 0;
    // After a stall the world carries on, rather than rushing to catch up.
    const seconds = this.#lastTime ? Math.min(time - this.#lastTime, 100) / 1000 : 1 / 60;
    this.#lastTime = time;
    const due = this.isRunning ? Math.min(this.#owedTicks + this.speed * Math.max(seconds, 1e-3), 1e7) : 0;
    this.#owedTicks = due % 1;
    if (due < 1 && !this.#app.status.is_behind) return this.#wake();
    this.#advance(Math.floor(due), SLICE_MS);
    this.#app.follow();
    this.#app.emit("frame");
    if (this.isRunning || this.#app.status.is_behind) this.#slow();
    else this.#app.emit("slow");
  }
}
