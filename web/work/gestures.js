// What Take back undoes: one whole gesture, though a drag is many touches.

/** @import { Session } from "../generated/wasm.js" */

export class Gestures {
  /** @type {string[]} The arrangement before each gesture at tick 0. */
  #arrangements = [];
  /** @type {number[]} How many touches the log held before each later one. */
  #starts = [];

  /**
   * Returns the way to record one that is about to begin, once it has had an effect.
   * @param {Session} session
   */
  begin(session) {
    const [{ tick }, arrangement] = [session.status(), session.arrangement()];
    const count = session.view().touch_ticks.filter((at) => at <= tick).length;
    return () => {
      if (tick === 0) this.#arrangements.push(arrangement);
      else this.#starts = [...this.#starts.filter((start) => start < count), count];
    };
  }

  /**
   * Neither a touch that is still to come, nor the arrangement of a run that is under way.
   * @param {number} tick
   * @param {number[]} touchTicks
   */
  canTakeBack(tick, touchTicks) {
    return tick === 0
      ? this.#arrangements.length > 0
      : (touchTicks.at(-1) ?? Number.POSITIVE_INFINITY) <= tick;
  }

  /** @param {Session} session */
  takeBack(session) {
    const count = session.view().touch_ticks.length;
    if (session.status().tick === 0)
      return session.propose("arrangement", this.#arrangements.pop() ?? session.arrangement());
    const start = this.#starts.findLast((it) => it < count) ?? count - 1;
    for (let left = count; left > start; left--) session.take_back_touch();
  }
}
