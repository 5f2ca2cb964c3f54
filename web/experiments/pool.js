// Runs trials on every core, round by round, and shows how far it has got.

import { fill, h, setText } from "../core/dom.js";
import { complaint } from "../core/engine.js";
import { nextTask, throttled } from "../core/timing.js";
import { whole } from "../core/words.js";
import { pageLane, workerLane } from "./lanes.js";

/** @import { Lane } from "./lanes.js" */
/** @typedef {Pick<import("../generated/wasm.js").Task, "job_count" | "job" | "accept" | "progress" | "next_round">} Rounds */
/** @typedef {Rounds | import("comlink").RemoteObject<Rounds>} Trials They are the page's own, or a clerk's. */

/** With a second job waiting, a worker never idles while the page draws a frame. */
const JOBS_IN_A_LANE = 2;

export class Pool {
  /** @type {Lane[]} */
  #lanes = [];
  /** @type {((outcome: string) => void) | undefined} */
  #finish;
  /** @type {Promise<unknown>} Over once nobody is reading the results. */
  pause = Promise.resolve();
  #bar = h("progress", { "aria-label": "Trials done" });
  #count = h("span", { class: "figure" });
  #outcome = h("span", { role: "status" });
  #host;
  #noun;

  /** @param {HTMLElement} host Where progress is shown. */
  constructor(host, noun = "trials") {
    this.#noun = noun;
    this.#host = host;
  }

  get isBusy() {
    return this.#finish !== undefined;
  }

  /**
   * Calls `onResults` now and then, and once more when all is done or cancelled.
   * @param {Trials} trials
   * @param {() => unknown} onResults
   */
  async run(trials, onResults) {
    this.abandon();
    fill(this.#host, [this.#bar, this.#count, this.#outcome]);
    this.#bar.removeAttribute("value");
    for (const element of [this.#count, this.#outcome]) setText(element, "");
    const show = async () => {
      const [done, all] = await trials.progress();
      Object.assign(this.#bar, { max: Math.max(all, 1), value: done });
      setText(this.#count, `${whole(done)} of ${whole(all)} ${this.#noun}`);
    };
    const finish = async (/** @type {string} */ outcome) => {
      this.abandon();
      await Promise.all([show(), onResults()]);
      if (!this.isBusy) setText(this.#outcome, outcome);
    };
    this.#finish = finish;
    const isCurrent = () => this.#finish === finish;
    const showCount = throttled(400, () => isCurrent() && show());
    // Drawing a report takes a core from the trials.
    const showResults = throttled(1500, () => isCurrent() && onResults());

    /** @type {number[]} The round's jobs that no lane has yet, last first. */
    let waiting = [];
    /** @type {Set<number>} */
    const given = new Set();
    const feed = async (/** @type {Lane} */ lane) => {
      const number = waiting.pop();
      if (number === undefined) return;
      given.add(number);
      const job = await trials.job(number);
      if (this.#lanes.includes(lane)) lane.give({ number, job });
    };
    const feedAll = () => {
      for (let round = 0; round < JOBS_IN_A_LANE; round++) this.#lanes.forEach(feed);
    };
    const beginRound = (/** @type {number} */ length) => {
      waiting = Array.from({ length }, (_, number) => number).reverse();
      feedAll();
    };
    const endRound = async () => {
      const goesOn = await trials.next_round();
      if (!isCurrent()) return;
      if (!goesOn) return finish("Done.");
      const count = await trials.job_count();
      if (isCurrent()) beginRound(count);
    };
    /** @type {(lane: Lane, number: number, numbers: Float64Array) => Promise<void>} */
    const takeIn = async (lane, number, numbers) => {
      await this.pause;
      if (!this.#lanes.includes(lane)) return;
      given.delete(number);
      trials.accept(number, numbers);
      try {
        if (waiting.length + given.size > 0) feed(lane);
        else await endRound();
      } catch (error) {
        if (isCurrent()) finish(`Stopped. ${complaint(error)}`);
      }
      showCount();
      showResults();
    };
    /** @type {(open: typeof pageLane, onFailure: (fault: string) => void) => void} */
    const addLane = (open, onFailure) => {
      /** @type {Lane} */
      const lane = open((number, numbers) => takeIn(lane, number, numbers), onFailure);
      this.#lanes.push(lane);
    };
    let hasWorkers = true;
    const doWithoutWorkers = () => {
      if (!isCurrent() || !hasWorkers) return;
      hasWorkers = false;
      this.#stopLanes();
      addLane(pageLane, (fault) => finish(`Stopped. ${fault}`));
      waiting.push(...[...given].reverse());
      given.clear();
      feedAll();
    };

    const count = await trials.job_count();
    if (!isCurrent()) return;
    if (count === 0) return finish("Done.");
    try {
      // A later round may have more jobs than this one, but seldom many more.
      while (this.#lanes.length < Math.min(navigator.hardwareConcurrency || 2, 4 * count))
        addLane(workerLane, doWithoutWorkers);
    } catch {
      doWithoutWorkers();
    }
    beginRound(count);
    showCount();
    await nextTask();
    showResults();
  }

  /**
   * Takes in no result until `reading` is over.
   * @param {Promise<unknown>} reading
   */
  pauseFor(reading) {
    this.pause = Promise.allSettled([this.pause, reading]);
  }

  cancel(outcome = "Cancelled. The finished trials are kept.") {
    this.#finish?.(outcome);
  }

  /** Stops without a last word, as when the trials are gone. */
  abandon() {
    this.#stopLanes();
    this.#finish = undefined;
  }

  #stopLanes() {
    for (const lane of this.#lanes.splice(0)) lane.stop();
  }
}
